//! Compiles the variadic shims and gives the library its SONAME, symbol version and RPATH.

fn main() {
    let root = std::env::var("CARGO_MANIFEST_DIR").expect("cargo sets CARGO_MANIFEST_DIR");
    println!("cargo::rerun-if-changed=src/abi/report.c");
    println!("cargo::rerun-if-changed=src/abi/versions.map");
    cc::Build::new().file("src/abi/report.c").warnings(true).extra_warnings(true).compile("report");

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
        // Merges equal functions and strings.
        "-Wl,--icf=all",
        "-Wl,-O2",
    ] {
        println!("cargo::rustc-cdylib-link-arg={argument}");
    }
}
