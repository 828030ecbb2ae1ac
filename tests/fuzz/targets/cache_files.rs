#![no_main]

use jli_core::formats::jar::RegularManifest;
use jli_core::formats::jimage::Image;
use jli_core::hotspot::load_log;
use jli_core::start::builder::profile::Profile;
use jli_core::start::entry::Index;
use jli_core::start::notes::Notes;
use jli_core::start::record::Request;
use jli_core::start::report::Report;
use jli_core::start::store;

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    // A fuzzer cannot guess the digest that these files start with.
    let sealed = [&store::digest_of(data).to_le_bytes(), data].concat();
    if let Some(Index { built: Ok(archive), .. }) = store::decode(&sealed) {
        let _ = (archive.fit(&[]), archive.names.has_class(data));
    }
    if let Some(report) = store::decode::<Report>(&sealed) {
        report.detail();
    }
    store::decode::<Profile>(&sealed);
    store::decode::<Notes>(&sealed);
    store::decode::<Request>(&sealed);

    for load in load_log::loads_in(data) {
        assert!(!load.name.contains(&b'\n'), "a name would span two lines");
    }
    if let Some(manifest) = RegularManifest::parse(data) {
        let of_packages = manifest.of_packages();
        assert!(RegularManifest::parse(&of_packages).is_some_and(|again| !again.seals()));
    }
    if let Ok(image) = Image::new(data) {
        let _ = (image.options(), image.has_module(b"java.base"));
    }
});
