//! Generated deployments, on which `auto`, `cached` and `quick` must give what stock gives.
//!
//! Each is learnt from one run, then changed, and run again. Links, jars and the cache also change
//! while the program runs. `DEPLOYMENTS` sets the number per JDK,
//! and `DEPLOYMENT_SEED` the seed of the first.

mod launch;
mod layout;

use std::fs;
use std::os::unix::fs::symlink;
use std::path::Path;

use bstr::ByteSlice;
use fastrand::Rng;

use crate::normalise::{difference, normalised};
use crate::site::{Run, Site, write_dated};
use crate::support::jdk::{Jdk, Side};
use crate::support::{cache, deployed, image, number_from_environment, remove_tree, write};
use launch::Launch;
use layout::{Edition, Layout, Node, Tree, one_in};

const BUILT_IN_OPTIONS: &str = "-XX:+UseParallelGC";

#[derive(Clone, Copy, Debug)]
enum Change {
    /// Files keep their size, mtime and inode.
    FilesInPlace,
    FilesByRename,
    /// The link `current` leads to another release.
    ReleaseLink,
    WorkingDirectory,
    UserDir,
    Options,
    Actions,
    Patch,
    Order,
}

const CHANGES: [Change; 12] = [
    Change::FilesInPlace,
    Change::FilesByRename,
    Change::ReleaseLink,
    Change::ReleaseLink,
    Change::WorkingDirectory,
    Change::UserDir,
    Change::Options,
    Change::Options,
    Change::Actions,
    Change::Patch,
    Change::Order,
    Change::Order,
];

struct Deployment {
    site: Site,
    random: Rng,
    layout: Layout,
    launch: Launch,
    is_on_image: bool,
    /// What has been done so far, for the report of a difference.
    history: String,
}

/// How many runs had one of our archives mapped.
#[derive(Debug, Default)]
struct Uses {
    unchanged: u32,
    changed: u32,
}

impl Deployment {
    fn generate(jdk: &'static Jdk, seed: u32) -> Self {
        let site = Site::new(jdk);
        let mut random = Rng::with_seed(seed.into());
        let layout = Layout::generate(&mut random, jdk);
        let launch = Launch::generate(&mut random, jdk, &layout, site.name());
        let is_on_image = one_in(8, &mut random) && image::can_be_made_from(jdk);
        write(site.path("agent.jar"), deployed::agent().bytes());
        put(&layout.tree(&Edition::default(), &site.path("effects")), &site.path("releases/1"));
        symlink("releases/1", site.path("current")).unwrap();
        let history = format!("DEPLOYMENT_SEED={seed}, on an image: {is_on_image}\n{layout:?}");
        Self { site, random, layout, launch, is_on_image, history }
    }

    fn check(mut self, uses: &mut Uses) -> Result<(), String> {
        let learning = self.random.choice(["auto", "cached", "quick"]).unwrap();
        let stock = self.run(Side::Stock, "stock");
        // The first record must survive.
        let disturbance = std::mem::take(&mut self.launch.disturbance);
        let undisturbed = self.run(Side::Stock, "stock");
        self.compare(&undisturbed, learning)?;
        self.launch.disturbance = disturbance;
        self.site.settle();
        // A further build is worth its time only now and then.
        let blocked = cache::block_daemon(&self.site.cache());
        uses.unchanged += u32::from(self.compare(&stock, "auto")?);

        for _ in 0..self.random.u8(1..3) {
            let change = self.random.choice(CHANGES).unwrap();
            self.apply(change);
        }
        let stock = self.run(Side::Stock, "stock");
        uses.changed += u32::from(self.compare(&stock, "auto")?);
        self.compare(&stock, "quick")?;
        if one_in(4, &mut self.random) {
            drop(blocked);
            self.site.words("jli cache wait").output().unwrap();
            self.launch.disturbance = ["", ""];
            let stock = self.run(Side::Stock, "stock");
            self.compare(&stock, "cached")?;
            self.site.settle();
            self.compare(&stock, "quick")?;
        } else {
            remove_tree(&self.site.cache());
        }
        Ok(())
    }

    fn apply(&mut self, change: Change) {
        let Self { site, random, layout, launch, history, .. } = self;
        let edition = Edition {
            changed_percent: random.choice([0, 30, 30, 100]).unwrap(),
            has_grown: one_in(3, random),
            removed: one_in(8, random).then(|| random.usize(1..layout.places.len())),
            seed: random.u64(..),
        };
        *history += &format!("\n{change:?} with {edition:?}");
        let tree = layout.tree(&edition, &site.path("effects"));
        let (first, second) = (site.path("releases/1"), site.path("releases/2"));
        remove_tree(&site.path("fresh"));
        put(&tree, &second);
        match change {
            Change::FilesInPlace => put(&tree, &first),
            Change::FilesByRename => {
                put(&tree, &site.path("fresh"));
                remove_tree(&first);
                fs::rename(site.path("fresh"), first).unwrap();
            }
            Change::ReleaseLink => site.link("current", "releases/2"),
            Change::WorkingDirectory => (launch.folder, launch.base) = ("releases/2", ".".into()),
            Change::UserDir => launch.options.push(format!("-Duser.dir={}", second.display())),
            Change::Options => launch.choose_options(random, site.jdk),
            Change::Actions => launch.choose_actions(random),
            Change::Order => launch.reorder(random),
            Change::Patch => launch.patch_a_used_class(),
        }
    }

    /// Tells whether an archive was in use.
    fn compare(&mut self, stock: &str, mode: &str) -> Result<bool, String> {
        let ours = self.run(Side::Ours, mode);
        if let Some(difference) = difference(stock, &ours) {
            return Err(format!("{}\n{difference}", self.history));
        }
        Ok(fs::read_to_string(self.site.path("maps")).unwrap().contains(".jli-start"))
    }

    /// The status, the streams, and all side effects since the last run.
    fn run(&mut self, side: Side, mode: &str) -> String {
        let Self { site, layout, launch, is_on_image, history, .. } = self;
        let home = if *is_on_image {
            image::home(site.jdk, side, BUILT_IN_OPTIONS)
        } else {
            site.jdk.home(side)
        };
        let args = launch.args(site.jdk, layout, site.name());
        *history += &format!("\n{mode} in ./{}: java {}", launch.folder, args.join(" "));
        write(site.path("maps"), "");
        let mut java = site.command(home.join("bin/java"));
        java.args(args).current_dir(site.path(launch.folder));
        let [change, undo] = launch.disturbance.map(|code| format!("cd {}; {code}", site.name()));
        *history += &format!(" with {:?} and {change}", launch.variable(site.name()));
        java.envs(launch.variable(site.name()).map(|options| ("JAVA_TOOL_OPTIONS", options)));
        let output = java
            .env("CHANGE", change)
            .env("JLI_START", mode)
            .env("MAPS_FILE", site.path("maps"))
            .env("JLI_HINTS", "off")
            .output();
        // The program may have failed before it came to the change.
        if output.as_ref().is_ok_and(|output| output.stdout.contains_str("change: ")) {
            site.shell(&undo).prints();
        }
        let effects = fs::read_to_string(site.path("effects")).unwrap_or_default();
        write(site.path("effects"), "");
        format!("{}[effects]\n{effects}", normalised(&output.unwrap()))
    }
}

/// Files that are as they should be stay untouched.
fn put(tree: &Tree, folder: &Path) {
    for (name, node) in tree {
        let path = folder.join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        match node {
            Node::File(content) if fs::read(&path).ok().as_ref() != Some(content) => {
                write_dated(&path, content);
            }
            Node::Link(target) if !path.is_symlink() => symlink(target, path).unwrap(),
            Node::File(_) | Node::Link(_) => {}
        }
    }
}

pub fn equal_stock(jdk: &'static Jdk) {
    let first = number_from_environment("DEPLOYMENT_SEED", 1000 * jdk.feature);
    let count = number_from_environment("DEPLOYMENTS", 8);
    let mut uses = Uses::default();
    let failures: Vec<_> = (first..first + count)
        .filter_map(|seed| Deployment::generate(jdk, seed).check(&mut uses).err())
        .collect();
    println!("JDK {}: {count} deployments, {} differ; {uses:?}", jdk.name, failures.len());
    assert!(failures.is_empty(), "{}", failures.join("\n\n"));
    // Those with an agent have none, and most changes cost theirs.
    assert!(3 * uses.unchanged > count && 10 * uses.changed > count, "too few ran with an archive");
}

on_jdks! {
    equal_stock: JDK_11, JDK_17, JDK_21, JDK_25;
}
