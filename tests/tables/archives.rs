//! Finding the manifest in the archives that real tools write, and in damaged ones.

use jli_core::formats::jar::ZipFile;

use crate::zip::Zip;

fn main_class(content: &[u8]) -> String {
    match ZipFile::new(content).and_then(|archive| archive.checked_manifest()) {
        Ok(manifest) => String::from_utf8(manifest.get("main-class").unwrap()).unwrap(),
        Err(error) => format!("{error:?}").split(' ').next().unwrap().into(),
    }
}

#[test]
fn manifests() {
    let jar = Zip::default().with("a", "text").with_manifest("Main-Class: A\n");
    let zip64 = Zip { zip64: Some(0), ..jar.clone() };
    for (kind, content, expected) in [
        ("stored", jar.bytes(), "A"),
        ("deflated", Zip { deflated: true, ..jar.clone() }.bytes(), "A"),
        (
            "false end record",
            Zip { comment: b"PK\x05\x06 in a comment of some length".into(), ..jar.clone() }
                .bytes(),
            "A",
        ),
        ("behind a script", [b"#!/bin/sh\n".to_vec(), jar.bytes()].concat(), "A"),
        ("padded", [jar.bytes(), vec![0; 9]].concat(), "A"),
        ("zip64", zip64.bytes(), "A"),
        ("zip64 entries", Zip { wide_entries: true, ..zip64 }.bytes(), "A"),
        ("65,535 entries", jar.clone().with_fillers(0xffff - 2).bytes(), "A"),
        ("two manifests", jar.clone().with_manifest("Main-Class: B\n").bytes(), "B"),
        ("lower case", Zip::default().with("meta-inf/manifest.mf", "Main-Class: C\n").bytes(), "C"),
        ("no manifest", Zip::default().with("a", "").bytes(), "NoManifest"),
        ("bad line", Zip::default().with_manifest("Main-Class:A\n").bytes(), "BadManifestLine"),
        ("cut off", jar.bytes()[..90].to_vec(), "NoEndRecord"),
        ("empty", Vec::new(), "NoEndRecord"),
    ] {
        assert_eq!(main_class(&content), expected, "{kind}");
    }
}
