//! `make test-ports`: short-lived releases, aarch64 on a fake VM, and other platforms' packages.

use std::path::Path;
use std::process::Command;

use crate::support::jdk::{
    ARM_8, ARM_25, JDK_20, JDK_22, JDK_23, JDK_24, JDK_26, JDK_27, JDK_28, Jdk,
};
use crate::support::{ROOT, succeed, temporary_folder};
use crate::{
    cases, deployments, exports, generated, option_history, package_managers, start, windows,
};

fn equals_stock(jdk: &'static Jdk) {
    exports::the_table_has_the_callers(jdk);
    generated::compare(jdk, 1500);
    for file in ["options", "runtime", "running", "modular", "settings", "portable"] {
        cases::run_file(file, jdk);
    }
    option_history::an_option_gets_a_hint_just_where_it_is_refused(jdk);
    start::flags::each_flag_has_been_judged(jdk);
    start::auto::a_method_reaches_c2_later(jdk);
    start::auto::the_work_at_exit_is_done_as_on_stock(jdk);
    start::hotspot::all_facts_hold(jdk);
    deployments::equal_stock(jdk);
}

#[test]
#[ignore = "run by make test-ports"]
fn jdk_26() {
    equals_stock(&JDK_26);
}

#[test]
#[ignore = "run by make test-ports"]
fn jdk_27() {
    equals_stock(&JDK_27);
}

#[test]
#[ignore = "run by make test-ports"]
fn jdk_28() {
    equals_stock(&JDK_28);
}

#[test]
#[ignore = "run by make test-ports"]
fn the_options_of_20_to_24() {
    for jdk in [&JDK_20, &JDK_22, &JDK_23, &JDK_24] {
        option_history::an_option_gets_a_hint_just_where_it_is_refused(jdk);
    }
}

#[test]
#[ignore = "run by make test-ports"]
fn generated_launches_on_aarch64() {
    generated::compare(&ARM_8, 200);
    generated::compare(&ARM_25, 200);
}

#[test]
#[ignore = "run by make test-ports"]
fn all_packages() {
    succeed(Command::new("make").args(["-C", ROOT, "dist-all"]));
    let (dist, version) = (Path::new(ROOT).join("target/dist"), env!("CARGO_PKG_VERSION"));
    let checked = succeed(Command::new("sha256sum").args(["-c", "SHA256SUMS"]).current_dir(&dist));
    assert_eq!(checked.lines().count(), 9, "{checked}");

    let machine_in = |unpacking: String| {
        let folder = temporary_folder();
        let script = format!("{unpacking}; readelf -hl $(find . -path '*/bin/jli')");
        succeed(
            Command::new("sh").args(["-ec", &script]).env("DIST", &dist).current_dir(folder.path()),
        )
    };
    for (platform, loader) in [
        ("x86_64", "ld-linux-x86-64"),
        ("aarch64", "ld-linux-aarch64"),
        ("musl-x86_64", "ld-musl-x86_64"),
        ("musl-aarch64", "ld-musl-aarch64"),
    ] {
        assert!(
            machine_in(format!("tar xf \"$DIST/jli-{version}-linux-{platform}.tar.gz\""))
                .contains(loader)
        );
    }
    assert!(
        machine_in(format!("dpkg-deb -x \"$DIST/jli_{version}_arm64.deb\" .")).contains("AArch64")
    );
    assert!(
        machine_in(format!("rpm2archive - <\"$DIST/jli-{version}-1.aarch64.rpm\" | tar xz"))
            .contains("AArch64")
    );

    windows::installs_from(&dist.join(format!("jli-{version}-windows-x86_64.zip")));

    let rpm = dist.join(format!("jli-{version}-1.x86_64.rpm"));
    package_managers::an_installation_lasts(package_managers::Manager::Rpm, &rpm);
}
