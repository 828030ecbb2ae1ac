//! `make test-upgrades`: installations that the real earlier releases have made.

use std::path::PathBuf;

use super::beside::moves_beside;
use crate::site::{Run, Site, assert_has};
use crate::support::fetch;
use crate::support::jdk::{JDK_8, JDK_11, JDK_25, Jdk};

struct Release {
    version: &'static str,
    commit: &'static str,
}

const FIRST: Release = Release { version: "0.1.0", commit: "b8012a9" };
const RELEASE_0_1: Release = Release { version: "0.1.0", commit: "681cfe4" };
const RELEASE_0_2: Release = Release { version: "0.2.0", commit: "4e37eca" };
const RELEASE_0_3: Release = Release { version: "0.3.0", commit: "abf6110" };

impl Release {
    fn jli(&self) -> PathBuf {
        fetch(&format!("release-{}", self.commit)).join("jli")
    }

    fn install(&self, site: &Site, options: &str) {
        let said = site
            .command(self.jli())
            .args(["install", "jdk"])
            .args(options.split_whitespace())
            .prints();
        assert_has(&said, &format!("installed libjli {} ", self.version));
    }

    /// Today's command refreshes it, and undoes it with and without that.
    fn is_taken_over(&self, jdk: &'static Jdk, prepare: fn(&Site), options: &str) {
        for refreshes in [false, true] {
            let site = Site::for_installing(jdk);
            prepare(&site);
            let before = site.files();
            self.install(&site, &format!("--set JLI_HINTS=off {options}"));
            assert_has(&site.jli("status --check jdk"), &format!("jli {}, ", self.version));
            if refreshes {
                assert_has(&site.jli("refresh jdk"), "installed libjli");
                assert!(site.is_on_ours(site.home.join("bin/java")));
            }
            assert_has(&site.jli("status --check jdk"), "\n    JLI_HINTS=off");
            site.jli("uninstall jdk");
            assert!(site.files() == before);
        }
    }

    fn is_taken_over_in_each_shape(&self) {
        for jdk in [&JDK_8, &JDK_11, &JDK_25] {
            self.is_taken_over(jdk, |site| site.replace("lib/jli.conf", "# mine\n"), "");
        }
        self.is_taken_over(
            &JDK_25,
            |site| site.replace("release", "JAVA_VERSION=\"99\""),
            "--allow-untested",
        );
    }

    fn moves_beside(&self) {
        for command in ["install jdk", "refresh jdk"] {
            let site = Site::for_installing(&JDK_25);
            moves_beside(&site, || self.install(&site, "--set JLI_HINTS=off"), command);
        }
    }
}

#[test]
#[ignore = "run by make test-upgrades"]
fn release_0_1_0() {
    FIRST.is_taken_over_in_each_shape();
    RELEASE_0_1.is_taken_over_in_each_shape();
    RELEASE_0_1.moves_beside();
}

#[test]
#[ignore = "run by make test-upgrades"]
fn release_0_2_0() {
    RELEASE_0_2.is_taken_over_in_each_shape();
    RELEASE_0_2.moves_beside();
}

#[test]
#[ignore = "run by make test-upgrades"]
fn release_0_3_0() {
    RELEASE_0_3.is_taken_over_in_each_shape();

    // It gave the added library the mode of stock, and kept a jli.conf under a second name.
    let site = Site::for_installing(&JDK_25);
    site.replace("lib/jli.conf", "# mine\n");
    site.shell("cd $JAVA_HOME/lib; cp libjli.so new; chmod 755 new; mv new libjli.so").prints();
    let before = site.files();
    RELEASE_0_3.install(&site, "");
    site.shell(
        "jli refresh jdk; cd $JAVA_HOME; test ! -x bin/libjli.so; echo '# more' >>lib/jli.conf",
    )
    .prints();
    site.jli("uninstall jdk");
    assert!(site.files() == before);
}
