#![no_main]

use jli_core::choice::pin_formats::{self, PinFormat, Value};

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    use PinFormat::*;
    pin_formats::redefines_java(data);
    for format in [JavaVersion, Sdkmanrc, Mise, ToolVersions] {
        for value in format.parse(data).unwrap_or_default() {
            let Value::Jdk(wish) = value else { continue };
            let has_separator = wish.text.iter().any(|byte| b"/\\ \r\n".contains(byte));
            assert!(!has_separator && !wish.text.starts_with(b"."), "it could be a path");
        }
    }
});
