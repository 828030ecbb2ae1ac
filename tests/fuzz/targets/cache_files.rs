#![no_main]

use jli_core::formats::jar::RegularManifest;
use jli_core::formats::jimage::Image;
use jli_core::hotspot::class_list::Directive;
use jli_core::hotspot::load_log;
use jli_core::start::builder::loaded::LoadedClasses;
use jli_core::start::stored::{Index, Notes, Report, Run, store};
use jli_core::text::collections::digest;

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    // A fuzzer cannot guess the digest that these files start with.
    let sealed = [&digest(data).to_le_bytes(), data].concat();
    if let Some(Index { archive: Some(archive), .. }) = store::decode(&sealed) {
        let _ = (archive.fit(&[]), archive.names.has_class(data));
    }
    if let Some(report) = store::decode::<Report>(&sealed) {
        report.detail();
    }
    store::decode::<LoadedClasses>(&sealed);
    store::decode::<Notes>(&sealed);
    store::decode::<Run>(&sealed);

    for load in load_log::loads_in(data) {
        assert!(!load.name.contains(&b'\n'), "a name would span two lines");
    }
    Directive::parse(data);
    RegularManifest::may_draw_early_warning(data);
    if let Some(manifest) = RegularManifest::parse(data) {
        let of_packages = manifest.of_packages();
        assert!(RegularManifest::parse(&of_packages).is_some_and(|again| !again.seals()));
    }
    if let Ok(image) = Image::new(data) {
        let _ = (image.options(), image.has_module(b"java.base"), image.has_only_jdk_modules());
    }
});
