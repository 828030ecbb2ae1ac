//! The files of the start-up cache, and whether an archive fits a class path.

use std::path::Path;

use jli_core::start::builder::jars::Jars;
use jli_core::start::stored::names::Names;
use jli_core::start::stored::{
    Archive, ClassPathEntry, Exclusion, FileMemo, KnownJar, Miss, class_path, store,
};
use jli_core::text::Bytes;
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use crate::zip::Zip;
use crate::{folder_with, write};

const CLASSES: [&str; 5] = ["a/A", "a/B", "a/b/C", "d/D", "Top"];

/// A name that ends in `/` is a folder's. Jars of one name and the same classes are equal.
fn put(folder: &Path, name: &str, classes: &[&str]) {
    if name.ends_with('/') {
        write(&folder.join(name).join("notes"), "");
        return classes
            .iter()
            .for_each(|class| write(&folder.join(format!("{name}{class}.class")), ""));
    }
    let mut jar =
        classes.iter().fold(Zip::default(), |jar, class| jar.with(&format!("{class}.class"), name));
    if name == "sealed" {
        jar = jar.with_manifest("Sealed: true\n");
    }
    if name == "warning" {
        jar = jar.with_manifest("A: b\nA: c\nClass-Path: absent\n");
    }
    write(&folder.join(name), jar.bytes());
}

fn resolve(folder: &Path, names: &str) -> Vec<ClassPathEntry> {
    class_path::resolve(names.as_bytes(), folder, &mut FileMemo::default()).unwrap().entries
}

/// `archived` has each class with the number of its jar.
fn archive_of(jars: &[ClassPathEntry], archived: &[(&str, usize)]) -> Archive {
    let known = |(number, jar): (usize, &ClassPathEntry)| KnownJar {
        content: jar.content().unwrap(),
        file_name: jar.file_name(),
        stand_in: archived.iter().any(|&(_, own)| own == number).then_some(1),
    };
    let names = Names::of(archived.iter().map(|&(class, jar)| (class.as_bytes(), jar)));
    Archive { jars: jars.iter().enumerate().map(known).collect(), names, ..Archive::default() }
}

#[test]
fn an_archive_fits_if_java_would_find_its_classes() {
    let folder = folder_with("");
    let root = folder.path();
    for (name, classes) in [
        ("one", &["a/A"][..]),
        ("idle", &["d/D"]),
        ("two", &["a/b/C", "Top"]),
        ("new/two", &["a/b/C"]),
        ("rival", &["a/b/C"]),
        ("sealed", &["a/B"]),
        ("warning", &[]),
        ("hiding/", &["Top"]),
        ("harmless/", &["a/A", "a/b/D", "a/C", "x/a/b/C"]),
    ] {
        put(root, name, classes);
    }
    let archive =
        archive_of(&resolve(root, "one:idle:two"), &[("a/A", 0), ("a/b/C", 2), ("Top", 2)]);
    let path = |name: &str| Bytes::from(root.join(name).to_str().unwrap());
    for (class_path, expected) in [
        ("one:idle:two", Ok([0, 2])),
        ("one:two", Ok([0, 1])),
        ("idle:one:absent:harmless:one:two:rival:hiding", Ok([1, 3])),
        ("one:two:warning", Ok([0, 1])),
        (
            "one:warning:two",
            Err(Miss::Conflict(path("warning"), Exclusion::BehindRepeatedAttribute)),
        ),
        ("two:one", Err(Miss::Lacks("two".into()))),
        ("one:new/two", Err(Miss::Changed(path("new/two")))),
        ("one:rival:two", Err(Miss::Conflict(path("rival"), Exclusion::Hidden))),
        ("one:hiding:two", Err(Miss::Conflict(path("hiding/Top.class"), Exclusion::Hidden))),
        ("harmless:one:two", Err(Miss::Conflict(path("harmless/a/A.class"), Exclusion::Hidden))),
        ("one:two:sealed", Err(Miss::Conflict(path("sealed"), Exclusion::Sealed))),
    ] {
        let fit = archive.fit(&resolve(root, class_path));
        let positions =
            fit.map(|stand_ins| Vec::from_iter(stand_ins.iter().map(|one| one.position)));
        assert_eq!(positions, expected.map(Vec::from), "{class_path}");
    }
}

proptest! {
    #![proptest_config(Config { cases: 1000, rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..Config::default() })]

    /// The archive is made from the first three jars. Those without archived classes may go.
    #[test]
    fn fitting_agrees_with_a_naive_search(
        contents in prop::collection::vec(prop::sample::subsequence(CLASSES.to_vec(), 1..3), 6),
        loaded in prop::sample::subsequence(CLASSES.to_vec(), 1..4),
        order in prop_oneof![Just(vec![0, 1, 2]), Just(vec![0, 1, 2]).prop_shuffle()],
        insertions in prop::collection::vec((0..6usize, 0..4usize), 0..3),
        gap in 0..12usize,
    ) {
        let (folder, names) = (folder_with(""), ["0", "1", "2", "3", "4/", "5/"]);
        for (name, classes) in names.iter().zip(&contents) {
            put(folder.path(), name, classes);
        }
        let first_with = |class, order: &[usize]| order.iter().copied().find(|&one| contents[one].contains(&class));
        let archived = Vec::from_iter(loaded.iter().filter_map(|&class| Some((class, first_with(class, &[0, 1, 2])?))));
        let archive = archive_of(&resolve(folder.path(), "0:1:2"), &archived);

        let mut order: Vec<usize> = order;
        insertions.iter().for_each(|&(one, position)| order.insert(position, one));
        order.retain(|&one| one != gap);
        let class_path = Vec::from_iter(order.iter().map(|&one| names[one])).join(":");
        let finds_the_same = archived.iter().all(|&(class, jar)| first_with(class, &order) == Some(jar));
        let positions = (0..3).filter(|&jar| archive.jars[jar].stand_in.is_some()).map(|jar| order.iter().position(|&one| one == jar));
        let fits = archive.fit(&resolve(folder.path(), &class_path)).is_ok();
        prop_assert_eq!(fits, finds_the_same && positions.is_sorted(), "{}", class_path);
    }
}

#[test]
fn a_jar_that_changes_under_the_builder_gives_no_class() {
    let folder = folder_with("");
    put(folder.path(), "jar", &["a/A"]);
    let class_path = resolve(folder.path(), "jar");
    let wanted = [class_path[0].content().unwrap()];
    let jars = Jars::open(&class_path, &wanted);
    assert_eq!(jars.read(0, &[b"a/A"]).unwrap().0[&b"a/A"[..]], b"jar");
    put(folder.path(), "jar", &["a/A", "a/B"]);
    assert!(jars.read(0, &[b"a/A"]).is_none());
    assert!(Jars::open(&class_path, &wanted).all.is_empty());
}

#[test]
fn what_was_written_is_read_and_any_damage_is_seen() {
    let texts = vec![Bytes::new(), b"a\0\xff".to_vec()];
    let encoded = store::encode(&texts);
    assert_eq!(store::decode(&encoded), Some(texts));
    for index in 0..encoded.len() {
        let mut damaged = encoded.clone();
        damaged[index] ^= 1;
        assert_eq!([&damaged, &encoded[..index]].map(store::decode::<Vec<Bytes>>), [None, None]);
    }
}
