#![no_main]

use jli_core::formats::class_path;
use jli_core::formats::jar::{Manifest, ZipFile};

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let in_archive = ZipFile::new(data).ok().and_then(|archive| {
        if let Ok(Some(entry)) = archive.find(b"s.gif") {
            assert!(archive.read(entry, 4096).unwrap_or_default().len() <= 4096);
        }
        archive.manifest().ok()
    });
    for manifest in in_archive.into_iter().chain(Manifest::new(data.to_vec()).ok()) {
        for attribute in manifest.attributes().flatten() {
            assert!(
                !attribute.name.iter().chain(&attribute.value).any(|byte| b"\0\r\n".contains(byte))
            );
        }
        for url in class_path::urls_in(&manifest.class_path()) {
            class_path::referenced_path(url, "/a.jar".as_ref());
        }
    }
});
