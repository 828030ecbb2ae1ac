#![no_main]

use jli_core::formats::classfile::{ClassBody, ClassHead, Linkage};

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    if let Some(head) = ClassHead::parse(data) {
        assert!(head.name.len() < data.len() && head.needs_java() <= head.major_version.into());
    }
    if let Some(linkage) = Linkage::parse(data) {
        assert!(linkage.nest_members.len() < data.len());
    }
    if let Some(body) = ClassBody::parse(data) {
        assert!(body.in_code.len() < data.len());
    }
});
