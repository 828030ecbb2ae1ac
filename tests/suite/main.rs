//! Everything that is tested on real JDKs. docs/testing.md describes the parts.

#[path = "../support/mod.rs"]
mod support;

/// Makes a module of tests from each function that takes a JDK, one test for each JDK.
macro_rules! on_jdks {
    ($($test:ident: $($jdk:ident),+;)+) => {$(
        #[allow(non_snake_case)]
        mod $test {$(
            #[test]
            fn $jdk() {
                super::$test(&crate::support::jdk::$jdk);
            }
        )+}
    )+};
}

mod case_file;
mod cases;
mod choosing;
mod deployments;
mod exports;
mod generated;
mod generators;
mod installing;
mod near_misses;
mod normalise;
mod option_history;
mod other_platforms;
mod own_root;
mod package_managers;
mod packages;
mod ports;
mod programs;
mod proposals;
mod real_code;
mod site;
mod start;
mod windows;
