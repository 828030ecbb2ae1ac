//! `JLI_JDK`, `jli which`, `jli env` and `jli run --jdk`, on real JDKs.

mod commands;
mod discovery;
mod handing_over;
mod managers;
mod mise;
mod pins;
mod tools;

use std::os::unix::fs::symlink;

use crate::site::{Run, Site};
use crate::support::jdk::{JDK_17, Jdk, Side};
use crate::support::write;

/// The default Java is 17 on our library, the user's home is the site, and `JLI_JDK` is `auto`.
struct Machine(Site);

impl Machine {
    fn new() -> Self {
        let mut site = Site::new(&JDK_17);
        site.start = "";
        Self(site)
    }

    /// Stock JDKs where IntelliJ puts them.
    fn with(jdks: &[&Jdk]) -> Self {
        let machine = Self::new();
        for jdk in jdks {
            machine.link(&format!(".jdks/{}", jdk.name), jdk, Side::Stock);
        }
        machine
    }

    fn link(&self, place: &str, jdk: &Jdk, side: Side) {
        let place = self.0.path(place);
        std::fs::create_dir_all(place.parent().unwrap()).unwrap();
        symlink(jdk.home(side), place).unwrap();
    }

    fn pin(&self, file: &str, text: &str) {
        write(self.0.path(file), text);
    }

    fn shell(&self, script: &str) -> std::process::Command {
        let mut shell = self.0.shell(script);
        shell.env("HOME", self.0.name()).env("JLI_JDK", "auto");
        shell
    }

    fn outcome(&self, script: &str) -> String {
        self.shell(script).outcome()
    }

    /// Requires that `script`, which ends with a `java`, runs `jdk`: it prints what that one's stock does.
    #[track_caller]
    fn assert_runs(&self, script: &str, jdk: &Jdk) {
        let stock = jdk.command(Side::Stock, "java").arg("-version").outcome();
        assert_eq!(self.outcome(&format!("{script} -version")), stock, "{script}");
    }
}
