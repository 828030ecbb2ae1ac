#![no_main]

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    if let Some(head) = jli_core::formats::classfile::ClassHead::parse(data) {
        assert!(head.name.len() < data.len() && head.needs_java() <= head.major_version.into());
    }
});
