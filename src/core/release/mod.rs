//! Everything that differs between JDK releases, as data.
//!
//! `columns.rs` says what can differ, and `rows.rs` has each release's values.

mod columns;
mod old_options;
pub mod option_history;
mod rows;
mod version;

pub use columns::{
    EarlyScan, JarQueue, Layout, MainQuery, MainThread, Messages, Modules, Release, SplashProtocol,
    StartUp, Syntax, TraceStyle, VersionClass,
};
pub use old_options::{OldOption, Rewrite, Warning};
pub use rows::{JDK_8, JDK_11, JDK_25};
use rows::{JDK_8_MODERN, RELEASES};
pub use version::Version;

pub const NEWEST: &Release = {
    let [.., newest] = RELEASES;
    newest
};

impl Release {
    /// The row for a version. There is none for 9, 10, or anything before 8.
    pub fn of(version: Version) -> Option<&'static Self> {
        let nearest = RELEASES.into_iter().rfind(|release| release.first <= version)?;
        let fits = nearest.layout == Layout::Modular || nearest.first.feature == version.feature;
        fits.then_some(nearest)
    }

    pub fn is_tested(feature: u32) -> bool {
        RELEASES.iter().any(|release| release.tested && release.first.feature == feature)
    }

    /// This release with today's command line, unless it has that already.
    pub fn modernised(&self) -> Option<&'static Self> {
        (!self.syntax.long_options).then_some(&JDK_8_MODERN)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_row_may_begin_at_an_update() {
        let needs_variable = [(17, 3), (17, 8), (18, 0)].map(|(feature, update)| {
            Release::of(Version::new(feature, update)).unwrap().needs_nmt_variable
        });
        assert_eq!(needs_variable, [true, false, false]);
    }

    #[test]
    fn a_release_behaves_as_the_nearest_earlier_one() {
        let rows = [7, 8, 9, 10, 11, 16, 20, 24, 29]
            .map(|n| Release::of(Version::latest(n)).map(|row| row.first.feature));
        assert_eq!(
            rows,
            [None, Some(8), None, None, Some(11), Some(11), Some(17), Some(22), Some(28)]
        );
        assert_eq!(
            (1..40).filter(|&n| Release::is_tested(n)).collect::<Vec<_>>(),
            [8, 11, 17, 21, 25, 26, 27, 28]
        );
    }
}
