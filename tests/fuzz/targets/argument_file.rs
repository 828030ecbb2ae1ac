#![no_main]

use jli_core::command::argfile::{quoted, split_file, split_variable};

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    split_variable(data);
    // Whatever was read can be written back, quoted, and read again.
    let args = split_file(data);
    assert_eq!(split_file(&args.iter().flat_map(|arg| quoted(arg)).collect::<Vec<_>>()), args);
});
