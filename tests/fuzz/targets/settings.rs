#![no_main]

use jli_core::installation::sources::{Source, Sources};

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let files = vec![(Source::Machine("jli.conf".into()), data.into())];
    let sources = Sources { files, ..Sources::default() };
    sources.settings();
    let warnings = sources.warnings();
    assert!(warnings.len() <= 1 && !warnings.concat().contains(&b'\n'));
});
