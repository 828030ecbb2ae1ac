//! Generated launches, compared with stock on a fake libjvm with the trace on.
//!
//! `GENERATED_CASES` sets the number per JDK, and `GENERATED_SEED` the seed.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed, TestRunner};

use crate::generators::{Launch, launch};
use crate::normalise::{difference, normalised};
use crate::support::jdk::{Jdk, Side};
use crate::support::platform::Platform;
use crate::support::zip::Zip;
use crate::support::{
    fixtures, number_from_environment, remove_tree, temporary_folder, wine, write,
};

impl Launch {
    /// Whether this may be one of the listed differences, judged by the arguments that stock saw.
    fn is_listed(&self, jdk: &Jdk, stock: &str) -> bool {
        let args: Vec<_> = stock
            .lines()
            .filter_map(|line| Some(line.strip_prefix("argv[")?.split_once("] = ")?.1))
            .collect();
        let is_class_path =
            |arg: &str| ["-cp", "-classpath"].contains(&arg) || arg.starts_with("--class-path");
        let bare = args.iter().map(|arg| arg.strip_prefix("-J").unwrap_or(arg));
        let class_path_follows = |option: &str| {
            bare.clone().skip_while(|arg| !arg.starts_with(option)).any(is_class_path)
        };
        let j_option_follows_class_path =
            args.iter().skip_while(|arg| !is_class_path(arg)).any(|arg| arg.starts_with("-J"));
        let has_inline_module = args.iter().any(|arg| arg.starts_with("--module="));
        (j_option_follows_class_path && self.program == "javac")
            || (class_path_follows("-jar") && (11..25).contains(&jdk.feature))
            || ((class_path_follows("--source") || has_inline_module) && jdk.feature == 11)
    }
}

/// A copy of a JDK whose VMs and splash library are fakes.
fn faked_copy(jdk: &Jdk, side: Side, folder: &Path) -> (PathBuf, PathBuf) {
    let place = folder.join(jdk.prefix(side).file_name().unwrap());
    let home = jdk.home_in(&jdk.linked_copy(side, place));
    let (lib, splash) =
        (home.join(jdk.lib()), if jdk.feature == 8 { "splash8.so" } else { "splash.so" });
    for linked in ["jvm.cfg", "server/libjvm.so", "libsplashscreen.so"] {
        // A headless JDK has no splash library.
        remove_tree(&lib.join(linked));
    }
    for (fake, place) in [
        ("libjvm.so", "server/libjvm.so"),
        ("libjvm.so", "a/libjvm.so"),
        (splash, "libsplashscreen.so"),
    ] {
        write(lib.join(place), fs::read(folder.join("fake").join(fake)).unwrap());
    }
    (home, lib)
}

/// The same on Windows, where a runtime without javac lends its name to another tool.
fn faked_windows_copy(jdk: &Jdk, side: Side, folder: &Path) -> (PathBuf, PathBuf) {
    let home = jdk.linked_copy(side, folder.join(side.name()));
    let bin = home.join("bin");
    for (fake, place) in [
        ("jvm.dll", "server/jvm.dll"),
        ("jvm.dll", "a/jvm.dll"),
        ("splashscreen.dll", "splashscreen.dll"),
    ] {
        remove_tree(&bin.join(place));
        write(bin.join(place), fs::read(wine::HARNESS.join("fake").join(fake)).unwrap());
    }
    remove_tree(&bin.join("client"));
    remove_tree(&home.join("lib/jvm.cfg"));
    for tool in
        ["javac.exe", "jar.exe"].map(|name| bin.join(name)).iter().filter(|tool| !tool.exists())
    {
        fs::hard_link(bin.join("keytool.exe"), tool).unwrap();
    }
    (home.clone(), home.join("lib"))
}

/// With an empty environment.
fn command_for(jdk: &Jdk, program: PathBuf, emulator: Option<&[String; 3]>) -> Command {
    if jdk.platform == Platform::Windows {
        return wine::command(program.with_extension("exe"));
    }
    let mut command = Command::new(&program);
    if let Some([qemu, options @ ..]) = emulator {
        command = Command::new(qemu);
        command.args(options).arg(program);
    }
    command.env_clear();
    command
}

fn equal_stock(jdk: &Jdk) {
    compare(jdk, 1500);
}

pub fn compare(jdk: &Jdk, usual_count: u32) {
    let folder = temporary_folder();
    let work = folder.path();
    let (sides, emulator) = ([Side::Stock, Side::Ours], jdk.emulator());
    let copies = if jdk.platform == Platform::Windows {
        sides.map(|side| faked_windows_copy(jdk, side, work))
    } else {
        fixtures::compile_fakes(jdk.platform, work);
        sides.map(|side| faked_copy(jdk, side, work))
    };
    ["lib/1.jar", "lib/2.jar", "Hello.java"].iter().for_each(|name| write(work.join(name), ""));
    let cases = number_from_environment("GENERATED_CASES", usual_count);
    let seed = number_from_environment("GENERATED_SEED", 1);
    let config = Config {
        cases,
        max_global_rejects: cases,
        rng_seed: RngSeed::Fixed(seed.into()),
        failure_persistence: None,
        ..Config::default()
    };
    let result = TestRunner::new(config).run(&launch(), |launch| {
        let jar = Zip { deflated: launch.deflated, ..Zip::default() }
            .with_manifest(&*launch.manifest)
            .with("i", "image.");
        write(work.join("a.jar"), jar.bytes());
        ["f", "g"]
            .iter()
            .zip(&launch.argument_files)
            .for_each(|(name, text)| write(work.join(name), text));
        let [stock, ours] = copies.each_ref().map(|(home, lib)| {
            write(lib.join("jvm.cfg"), &launch.jvm_cfg);
            let mut command =
                command_for(jdk, home.join("bin").join(launch.program), emulator.as_ref());
            command.args(&launch.args).current_dir(work).envs(launch.variables.clone());
            normalised(
                &command.env("_JAVA_LAUNCHER_DEBUG", "1").env("JLI_HINTS", "off").output().unwrap(),
            )
        });
        let found = difference(&stock, &ours);
        prop_assume!(found.is_none() || !launch.is_listed(jdk, &stock));
        found.map_or(Ok(()), |difference| Err(TestCaseError::fail(format!("\n{difference}"))))
    });
    result.unwrap_or_else(|error| panic!("{}", error));
}

on_jdks! {
    equal_stock: JDK_8, JDK_11, JDK_17, JDK_21, JDK_25;
}
