#![no_main]

use jli_core::start::recipe::Recipe;
use jli_core::start::{class_list, inputs};

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    if let Some(recipe) = Recipe::decode(data) {
        for entry in recipe.class_path_entries().chain(recipe.module_path_entries()) {
            recipe.resolve(entry);
        }
        assert_eq!(Recipe::decode(&recipe.encode()), Some(recipe));
    }

    // A fuzzer cannot guess the digest that the file starts with.
    let sealed = [&inputs::digest(data).to_le_bytes(), data].concat();
    if let Some(decoded) = inputs::decode(&sealed) {
        assert_eq!(inputs::encode(&decoded), sealed);
    }

    let list = class_list::from_load_log(data, |_, _, _| true);
    for line in list.split_inclusive(|&byte| byte == b'\n') {
        assert!(line.windows(5).any(|word| word == b" id: "), "a class spans two lines");
    }
});
