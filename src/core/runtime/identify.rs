//! Telling which release a launch belongs to.

use std::fs::{self, File};
use std::path::Path;

use super::home::{Home, Origin};
use crate::command::invocation::Invocation;
use crate::formats::limits;
use crate::installation::settings;
use crate::release::{self, Layout};
use crate::report::trace::Trace;
use crate::text::{self, BytesExt};

/// The feature release of a launch. A JDK's own executable states it. Any other caller may pass
/// no version, as jpackage does, or one of its own, so then the runtime on disk decides.
pub fn feature_of_launch(invocation: &Invocation, origin: &Origin) -> u32 {
    let stated = feature_in(&invocation.full_version);
    let from_jdk = stated.filter(|&feature| match invocation.dot_version.as_slice() {
        b"0.0" => feature > release::JDK_8.first,
        old_style => feature == release::JDK_8.first && feature_in(old_style) == stated,
    });
    from_jdk.or_else(|| feature_on_disk(origin)).unwrap_or(release::JDK_8.first)
}

pub fn feature_on_disk(origin: &Origin) -> Option<u32> {
    let executable_only = Origin { library: None, ..origin.clone() };
    [&executable_only, origin].into_iter().find_map(|origin| {
        [&release::JDK_11, &release::JDK_8].into_iter().find_map(|release| {
            let home = Home::find(origin, release, Trace::OFF).ok()?;
            Some(feature_of_runtime(&home.root, &home.libraries, release.layout))
        })
    })
}

/// Asks the `release` file, then the VM's file, and at last assumes the oldest that fits.
pub fn feature_of_runtime(root: &Path, libraries: &Path, layout: Layout) -> u32 {
    let (jdk, oldest) = match layout {
        Layout::PerArchitecture => {
            (root.parent().filter(|_| root.ends_with("jre")), release::JDK_8.first)
        }
        Layout::Modular => (None, release::JDK_11.first),
    };
    let stated = [Some(root), jdk].into_iter().flatten().find_map(|folder| {
        let text = limits::CONFIGURATION.read(File::open(folder.join("release")).ok()?).ok()??;
        feature_in(settings::value_in(&text, "JAVA_VERSION")?)
    });
    stated.or_else(|| feature_in_libjvm(&libraries.join("server/libjvm.so"))).unwrap_or(oldest)
}

/// HotSpot holds a line such as `… VM (…) for linux-amd64 JRE (vendor) (11.0.30+7), built on …`.
fn feature_in_libjvm(path: &Path) -> Option<u32> {
    let content = fs::read(path).ok()?;
    let line = text::lines(content.cut(") for linux-")?.1.before("\0")).next()?;
    feature_in(line.cut(", built on")?.0.cut_last("(")?.1)
}

/// 8 for `1.8.0_472-b08`, 25 for `25.0.2+10`.
pub fn feature_in(version: &[u8]) -> Option<u32> {
    let version = version.after_prefix("1.").unwrap_or(version);
    version.split(|byte| !byte.is_ascii_digit()).next()?.decimal()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn both_styles_of_version() {
        let features = ["1.8.0_472-b08", "17.0.15+6-Debian", "22", "25-ea", "", "x1"]
            .map(|v| feature_in(v.as_bytes()));
        assert_eq!(features, [Some(8), Some(17), Some(22), Some(25), None, None]);
    }
}
