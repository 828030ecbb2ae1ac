#![no_main]

use jli_core::formats::jimage::Image;
use jli_core::start::archive::Archive;
use jli_core::start::builder::profile::{self, Profile};
use jli_core::start::codec;
use jli_core::start::recipe::Recipe;
use jli_core::start::report::Report;

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    // A fuzzer cannot guess the digest that these files start with.
    let sealed = [&codec::digest(data).to_le_bytes(), data].concat();
    if let Some(recipe) = Recipe::decode(&sealed) {
        for entry in recipe.class_path_entries() {
            recipe.resolve(entry);
        }
        assert_eq!(Recipe::decode(&recipe.encode()), Some(recipe));
    }
    if let Some(archive) = Archive::decode(&sealed) {
        assert_eq!(Archive::decode(&archive.encode()), Some(archive));
    }
    if let Some(profile) = Profile::decode(&sealed) {
        assert_eq!(
            Profile::decode(&profile.encode()).map(|again| again.classes),
            Some(profile.classes)
        );
    }
    let _ = Report::decode(&sealed);

    let mut classes = Profile::default();
    profile::loads_in(data).for_each(|class| classes.add(class));
    for class in &classes.classes {
        assert!(!class.name.iter().any(u8::is_ascii_whitespace), "a name would span two words");
    }

    if let Ok(image) = Image::new(data) {
        let _ = (image.options(), image.has_module(b"java.base"));
    }
});
