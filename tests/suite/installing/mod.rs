//! `jli install`, `uninstall`, `status` and `run`, on real JDKs.

mod beside;
mod earlier_releases;
mod every_jdk;
mod failures;
mod images;
mod layouts;
mod one_view;
mod policy;
mod upgrades;

use std::fs;
use std::path::Path;

use crate::site::{Run, Site};
use crate::support::jdk::{self, Jdk, Side};
use crate::support::{RELEASE, transcript, write};

impl Site {
    /// With a stock JDK in `jdk`.
    fn for_installing(jdk: &'static Jdk) -> Self {
        let mut site = Self::with_own_jdk(jdk, Side::Stock);
        site.start = "";
        site
    }

    /// What a `jli` that must succeed prints on both streams.
    #[track_caller]
    fn jli(&self, args: &str) -> String {
        let output = self.words(&format!("jli {args}")).output().unwrap();
        assert!(output.status.success(), "jli {args}: {}", transcript(&output));
        transcript(&output)
    }

    /// Describes every file of the JDK.
    fn files(&self) -> String {
        let script =
            r"(find jdk -not -type d -printf '%p %i %m %U %s %T@ %l\n'; find jdk -type d) | sort";
        self.shell(script).prints()
    }

    fn is_on_ours(&self, java: impl AsRef<Path>) -> bool {
        jdk::loads_our_library(&mut self.command(self.path("").join(java)))
    }

    /// Replaces a file below the home, which may be a hard link into another copy.
    fn replace(&self, name: &str, content: impl AsRef<[u8]>) {
        let _ = fs::remove_file(self.home.join(name));
        write(self.home.join(name), content);
    }

    /// Gives the JDK an executable that sets its group, which rules out a library beside it.
    fn force_replacing(&self) {
        self.shell("cd $JAVA_HOME/bin; cp java privileged; chmod g+s privileged").prints();
    }

    /// Puts a `jli` into `other`, whose library claims this version.
    fn make_other_package(&self, version: &str) {
        let mark = format!("libjli-rs {}", env!("CARGO_PKG_VERSION"));
        let library = fs::read(RELEASE.join("libjli.so")).unwrap();
        let changed = bstr::ByteSlice::replace(&*library, mark, format!("libjli-rs {version}"));
        write(self.path("other/libjli.so"), changed);
        self.words("cp").arg(RELEASE.join("jli")).arg("other").prints();
    }
}
