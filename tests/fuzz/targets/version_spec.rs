#![no_main]

use bstr::ByteSlice;
use jli_core::runtime::version_spec::{VersionSpec, compare};

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let (spec, release) = data.split_once_str("\n").unwrap_or((data, b"1.8.0"));
    VersionSpec::parse(spec).map(|spec| spec.accepts(release));
    assert_eq!(compare(spec, release), compare(release, spec).reverse());
    jli_core::release::Version::parse(release);
});
