#![no_main]

use jli_core::installation::settings::{NAMES, Settings};

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let mut warnings = Vec::new();
    Settings::combine(data, "jli.conf".as_ref(), |_| None, &mut warnings);
    assert!(warnings.len() <= NAMES.len() + 1);
    assert!(!warnings.concat().contains(&b'\n'));
});
