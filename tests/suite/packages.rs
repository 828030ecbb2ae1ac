//! Each way of getting the product works outside the checkout.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;

use crate::package_managers::{self, Manager};
use crate::support::jdk::{JDK_8, Side, loads_our_library};
use crate::support::{ROOT, fetch, fixtures, succeed, temporary_folder};

static DIST: LazyLock<PathBuf> = LazyLock::new(|| {
    succeed(Command::new("make").args(["-C", ROOT, "dist"]));
    Path::new(ROOT).join("target/dist")
});

fn package(suffix: &str) -> PathBuf {
    let files = fs::read_dir(&*DIST).unwrap().map(|file| file.unwrap().path());
    let found: Vec<_> = files.filter(|file| file.to_str().unwrap().ends_with(suffix)).collect();
    <[PathBuf; 1]>::try_from(found).map(|[only]| only).unwrap()
}

fn unpack_tarball(into: &Path) {
    fs::create_dir_all(into).unwrap();
    succeed(
        Command::new("tar")
            .arg("-xf")
            .arg(package(".tar.gz"))
            .args(["--strip-components=1", "-C"])
            .arg(into),
    );
}

fn copy_of_jdk(folder: &Path) -> PathBuf {
    JDK_8.linked_copy(Side::Stock, folder.join("jdk"))
}

/// The command keeps its list of installations in `folder`, and not on the machine.
fn jli_below(prefix: &Path, folder: &Path) -> Command {
    let mut jli = Command::new(prefix.join("bin/jli"));
    jli.env("JLI_STATE_DIR", folder.join("state"));
    jli
}

/// Tries, installs and uninstalls with the files below `prefix`.
pub fn round_trip(prefix: &Path) {
    for file in [
        "include/jli.h",
        "lib/pkgconfig/jli.pc",
        "share/man/man1",
        "share/bash-completion/completions/jli.bash",
    ] {
        assert!(prefix.join(file).exists(), "{file}");
    }
    let folder = temporary_folder();
    let jdk = copy_of_jdk(folder.path());
    let jli = || jli_below(prefix, folder.path());
    let java = jdk.join("bin/java");
    assert!(loads_our_library(jli().args(["run", "--"]).arg(&java)));
    assert!(!loads_our_library(&mut Command::new(&java)));
    succeed(jli().arg("install").arg(&jdk));
    assert!(loads_our_library(&mut Command::new(&java)));
    succeed(jli().arg("uninstall").arg(&jdk));
    succeed(
        Command::new("diff")
            .args(["-r", "--no-dereference"])
            .arg(JDK_8.prefix(Side::Stock))
            .arg(&jdk),
    );
}

#[test]
fn the_tarball_works_wherever_it_is_unpacked() {
    let folder = temporary_folder();
    let prefix = folder.path().join("a b:c");
    unpack_tarball(&prefix);
    round_trip(&prefix);
    succeed(
        Command::new(format!("{ROOT}/c-tests/check-file.sh")).arg(prefix.join("lib/jli/libjli.so")),
    );
    let notices = fs::read_to_string(prefix.join("share/doc/jli/THIRD-PARTY-NOTICES")).unwrap();
    assert!(
        notices.contains("==== miniz_oxide") && notices.contains("Permission is hereby granted")
    );
}

#[test]
fn the_deb() {
    package_managers::an_installation_lasts(Manager::Dpkg, &package(".deb"));
}

#[test]
fn a_fresh_clone_and_make_install() {
    let folder = temporary_folder();
    let clone = folder.path().join("clone");
    succeed(Command::new("git").args(["clone", "--quiet", &format!("file://{ROOT}")]).arg(&clone));
    let mut make = Command::new("make");
    make.args(["install", "PREFIX=/opt/jli", &format!("DESTDIR={}", folder.path().display())]);
    succeed(make.current_dir(&clone).env_remove("CARGO_TARGET_DIR"));
    let demo = succeed(Command::new("make").args(["run", "ARGS='a b' $(c);"]).current_dir(&clone));
    assert!(
        demo.contains("[a b, $(c);]") && demo.contains("clone/target/release/libjli.so"),
        "{demo}"
    );
    fs::remove_dir_all(&clone).unwrap();
    round_trip(&folder.path().join("opt/jli"));
}

#[test]
fn a_launcher_builds_with_pkg_config() {
    let folder = temporary_folder();
    let (prefix, jdk) = (folder.path().join("jli"), copy_of_jdk(folder.path()));
    unpack_tarball(&prefix);
    let flags = succeed(
        Command::new("pkg-config")
            .args(["--cflags", "--libs", "jli"])
            .env("PKG_CONFIG_PATH", prefix.join("lib/pkgconfig")),
    );
    let launcher = jdk.join("bin/launcher");
    succeed(
        Command::new("cc")
            .arg(format!("{ROOT}/docs/examples/launcher.c"))
            .args(flags.split_whitespace())
            .arg("-o")
            .arg(&launcher),
    );
    assert!(loads_our_library(&mut Command::new(launcher)));
}

#[test]
fn glibc_2_17_is_enough() {
    let folder = temporary_folder();
    let (prefix, jdk) = (folder.path().join("jli"), copy_of_jdk(folder.path()));
    unpack_tarball(&prefix);
    let old = fetch("sysroot").join("x86_64-conda-linux-gnu/sysroot/lib64");
    let under_old_glibc = |program: PathBuf| {
        let mut loader = Command::new(old.join("ld-2.17.so"));
        loader
            .arg("--library-path")
            .arg(format!("{}:{}/lib", old.display(), jdk.display()))
            .arg(program)
            .env_clear();
        loader
    };
    for binary in ["bin/jli", "lib/jli/libjli.so"] {
        assert!(
            !succeed(Command::new("readelf").arg("-d").arg(prefix.join(binary)))
                .contains("libgcc_s")
        );
    }
    succeed(jli_below(&prefix, folder.path()).arg("install").arg(&jdk));
    assert!(
        succeed(under_old_glibc(prefix.join("bin/jli")).arg("status").arg(&jdk)).contains(": jli ")
    );
    assert!(loads_our_library(&mut under_old_glibc(jdk.join("bin/java"))));
    let mut java = under_old_glibc(jdk.join("bin/java"));
    let output = java
        .env("LD_DEBUG", "files")
        .arg("-jar")
        .arg(fixtures::FOLDER.join("jars/hello.jar"))
        .output()
        .unwrap();
    assert!(
        output.stdout == b"hello 0\n"
            && String::from_utf8_lossy(&output.stderr).contains("sysroot/lib64/libc.so.6")
    );
}
