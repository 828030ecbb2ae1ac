//! The cache shares its folder with other programs' files, and with other versions of this library.

use std::fs;

use jli_core::installation::identity::{MARK, VERSION};
use jli_core::os::files;

use crate::site::{APP, Run, Site};
use crate::support::jdk::{Jdk, Side};
use crate::support::{RELEASE, write};

/// They are named like entries, like notes, and like a version's folder.
const STRANGERS: [&str; 6] = [
    "d41d8cd98f00b204e9800998ecf8427e/data/results.csv",
    "d41d8cd98f00b204e9800998ecf8427e/index",
    "0123456789abcdef.jpg",
    "2024010112000000.log",
    "jli-0.0.1/data",
    "jli-0.0.2/CACHEDIR.TAG",
];
const AGE_ALL: &str = "find cache -exec touch -d '40 days ago' {} +";

fn files_of_others_stay(jdk: &'static Jdk) {
    let site = Site::new(jdk);
    let content = "Signature: 8a477f597d28d172789f06886806bc55\n";
    STRANGERS.iter().for_each(|name| write(site.cache().join(name), content));
    site.shell(AGE_ALL).prints();
    site.learn(APP);
    site.warm(APP);
    site.clear_cache();
    for name in STRANGERS {
        assert_eq!(fs::read_to_string(site.cache().join(name)).expect(name), content);
    }
}

/// The mark would let other versions remove the whole folder.
fn a_folder_of_our_name_with_files_of_others_gets_no_mark(jdk: &'static Jdk) {
    let site = Site::new(jdk);
    write(site.own_cache().join(STRANGERS[0]), "");
    site.learn(APP);
    site.clear_cache();
    let found = site.shell("cd cache/*; find . -type f -not -name .builder").prints();
    assert_eq!(found, format!("./{}\n", STRANGERS[0]));
}

fn another_version_keeps_its_archives_until_they_are_old(jdk: &'static Jdk) {
    let mut site = Site::with_own_jdk(jdk, Side::Ours);
    let other_version = VERSION.replacen('0', "9", 1);
    let library = fs::read(RELEASE.join("libjli.so")).unwrap();
    let relabelled = bstr::ByteSlice::replace(&library[..], VERSION, &other_version);
    assert!(MARK.contains(VERSION) && relabelled != library);
    fs::remove_file(site.library()).unwrap();
    write(site.library(), relabelled);
    let (other_home, other_folder) =
        (site.home.clone(), site.path(&format!("cache/jli-{other_version}")));
    site.java(APP).prints();
    crate::support::wait_until(|| {
        site.java(APP).env("_JAVA_LAUNCHER_DEBUG", "1").outcome().contains("cache: using")
    });

    site.home = jdk.home(Side::Ours);
    site.learn(APP);
    site.words(&format!("{}/bin/java {APP}", other_home.display())).says("using");

    // The lock is that of the other version's builder.
    let in_use = files::lock(&other_folder).unwrap();
    site.shell(AGE_ALL).prints();
    site.warm(APP);
    assert!(other_folder.exists());
    drop(in_use);
    crate::support::wait_until(|| {
        site.shell(AGE_ALL).output().unwrap();
        site.warm(APP);
        !other_folder.exists()
    });
}

on_jdks! {
    files_of_others_stay: JDK_21;
    a_folder_of_our_name_with_files_of_others_gets_no_mark: JDK_21;
    another_version_keeps_its_archives_until_they_are_old: JDK_21;
}
