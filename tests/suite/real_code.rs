//! Real libraries, of which a random part is left out of the archive, must give what stock gives.
//!
//! `REAL_CODE` sets the number of trials per JDK, and `REAL_CODE_SEED` the seed of the first.

use std::fs;

use fastrand::Rng;
use jli_core::formats::jar;

use crate::normalise::{difference, normalised};
use crate::site::{Run, Site, assert_has};
use crate::support::jdk::{Jdk, Side};
use crate::support::libraries::{LIBRARIES, Library};
use crate::support::{number_from_environment, remove_tree, write};

/// The folder that stands first on the class path.
const PATCHES: &str = "patches";

/// The ways in which classes of a jar stay out of the next archive.
#[derive(Clone, Copy, Debug)]
enum Change {
    Rebuild,
    Seal,
    Unpack,
    /// Some of its classes are copied into [`PATCHES`].
    UnpackInPart,
}

struct Trial {
    site: Site,
    random: Rng,
    library: &'static Library,
    class_path: Vec<String>,
    /// What has been done so far, for the report of a difference.
    history: String,
}

impl Trial {
    fn new(jdk: &'static Jdk, seed: u32) -> Self {
        let site = Site::new(jdk);
        let suited =
            Vec::from_iter(LIBRARIES.iter().filter(|one| one.oldest_jdk.feature <= jdk.feature));
        let library = suited[seed as usize % suited.len()];
        let class_path = library.deploy(&site.path(""));
        fs::create_dir(site.path(PATCHES)).unwrap();
        let history = format!("REAL_CODE_SEED={seed} on {}: {}", jdk.name, library.name);
        Self { site, random: Rng::with_seed(seed.into()), library, class_path, history }
    }

    fn args(&self) -> String {
        let Self { site, class_path, library, .. } = self;
        let class_path = class_path.join(":");
        format!(
            "-Duser.home={} -cp {PATCHES}:{class_path} demo.Run {}",
            site.name(),
            library.command
        )
    }

    fn check(mut self) -> Result<(), String> {
        self.site.warm(&self.args());
        // The driver's jar comes first, and stays as it is.
        let certain =
            if self.has_one_large_jar() { 1 } else { self.random.usize(1..self.class_path.len()) };
        for index in 1..self.class_path.len() {
            if index == certain || self.random.u8(..4) == 0 {
                self.change(index);
            }
        }
        let stock = self.run(Side::Stock, "stock");
        assert_has(&stock, self.library.prints);
        for mode in ["auto", "auto", "quick"] {
            self.site.settle();
            if let Some(difference) = difference(&stock, &self.run(Side::Ours, mode)) {
                return Err(format!("{}\n{difference}", self.history));
            }
        }
        assert_has(&fs::read_to_string(self.site.path("maps")).unwrap(), ".jli-start");
        self.site.settle();
        Ok(())
    }

    /// Beside it stand the driver's jar, and perhaps one with annotations.
    fn has_one_large_jar(&self) -> bool {
        self.class_path.len() <= 3
    }

    fn change(&mut self, index: usize) {
        let all = [Change::UnpackInPart, Change::Rebuild, Change::Seal, Change::Unpack];
        // Any other change to its only large jar would leave next to nothing of a library.
        let change =
            if self.has_one_large_jar() { all[0] } else { self.random.choice(all).unwrap() };
        let name = self.class_path[index].clone();
        self.history += &format!(", {change:?} {name}");
        let script = match change {
            Change::Rebuild => format!("touch stamp; jar uf {name} stamp"),
            Change::Seal => format!("echo 'Sealed: true' >sealed; jar ufm {name} sealed"),
            Change::Unpack => {
                self.class_path[index] = format!("{name}.d");
                format!("mkdir {name}.d; cd {name}.d; jar xf ../{name}")
            }
            Change::UnpackInPart => return self.unpack_some_classes(&name),
        };
        self.site.shell(&script).env("JLI_START", "stock").prints();
    }

    fn unpack_some_classes(&mut self, name: &str) {
        let archive = jar::open(self.site.path(name).to_str().unwrap().as_bytes()).unwrap();
        let one_in = self.random.choice([10, 30, 100]).unwrap();
        let listed = archive.for_each(|record| {
            let name = str::from_utf8(record.name).unwrap();
            if name.ends_with(".class") && self.random.u8(..one_in) == 0 {
                let content = archive.read(record.entry(), u64::MAX).unwrap();
                write(self.site.path(PATCHES).join(name), content);
            }
        });
        listed.unwrap();
    }

    fn run(&self, side: Side, mode: &str) -> String {
        remove_tree(&self.site.path("target"));
        let args = self.args();
        let mut java =
            if side == Side::Stock { self.site.stock(&args) } else { self.site.java(&args) };
        normalised(&java.env("JLI_START", mode).output().unwrap())
    }
}

pub fn equals_stock(jdk: &'static Jdk) {
    let first = number_from_environment("REAL_CODE_SEED", 1000 * jdk.feature);
    let count = number_from_environment("REAL_CODE", 2);
    let failures: Vec<_> =
        (first..first + count).filter_map(|seed| Trial::new(jdk, seed).check().err()).collect();
    println!("JDK {}: {count} trials, {} differ", jdk.name, failures.len());
    assert!(failures.is_empty(), "{}", failures.join("\n\n"));
}

on_jdks! {
    equals_stock: JDK_11, JDK_17, JDK_21, JDK_25;
}
