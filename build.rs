//! Compiles the variadic shims and gives Linux's library its SONAME, symbol version and RPATH.

use std::env;
use std::path::Path;
use std::process::Command;

fn main() {
    let root = env::var("CARGO_MANIFEST_DIR").expect("cargo sets CARGO_MANIFEST_DIR");
    for file in ["report.c", "versions.map", "no-unwinding.ld", "exports.def"] {
        println!("cargo::rerun-if-changed=src/abi/{file}");
    }
    cc::Build::new().file("src/abi/report.c").warnings(true).extra_warnings(true).compile("report");

    println!("cargo::rustc-check-cfg=cfg(can_preload)");
    if env::var_os("CARGO_CFG_WINDOWS").is_some() {
        println!("cargo::rustc-cdylib-link-arg={root}/src/abi/exports.def");
        return;
    }
    // `jli run` and `jli cache` need a loader that takes a library from a variable.
    println!("cargo::rustc-cfg=can_preload");
    choose_lld();
    for argument in [
        "-Wl,-soname,libjli.so",
        // Only declares the version. rustc's own script decides what is exported, and
        // `.symver` in src/abi assigns it. Two scripts need lld; GNU ld refuses them.
        &format!("-Wl,--version-script={root}/src/abi/versions.map"),
        // Exit handlers and the VM's threads outlive a host's `dlclose`.
        "-Wl,-z,nodelete",
        // As in stock: native libraries of a jpackage application find the JDK's through it.
        "-Wl,--disable-new-dtags",
        "-Wl,-rpath,$ORIGIN",
        // A tenth of the library's size.
        &format!("-Wl,-T,{root}/src/abi/no-unwinding.ld"),
    ] {
        println!("cargo::rustc-cdylib-link-arg={argument}");
    }
}

/// Only on x86-64 with glibc does Rust choose it by itself. zig always links with it.
fn choose_lld() {
    if env::var("RUSTC_LINKER").is_ok_and(|linker| linker.contains("zig")) {
        return;
    }
    let variable = |name| env::var(name).expect("cargo sets this variable");
    let asked = Command::new(variable("RUSTC")).args(["--print", "sysroot"]).output();
    let sysroot = String::from_utf8(asked.expect("rustc runs").stdout).expect("its path is UTF-8");
    // A distribution's Rust has no such folder, and then the system's lld is used.
    let wrappers =
        Path::new(sysroot.trim_end()).join("lib/rustlib").join(variable("HOST")).join("bin/gcc-ld");
    println!("cargo::rustc-cdylib-link-arg=-B{}", wrappers.display());
    println!("cargo::rustc-cdylib-link-arg=-fuse-ld=lld");
}
