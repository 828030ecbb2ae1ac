#![no_main]

use jli_core::choice::pin::FORMATS;

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    for (_, format) in FORMATS {
        for wish in format.parse(data).unwrap_or_default().into_iter().flatten() {
            assert!(!wish.text.iter().any(|byte| b"/\\ \r\n".contains(byte)), "it could be a path");
            assert!(wish.allows(wish.feature) && wish.feature < 100);
        }
    }
});
