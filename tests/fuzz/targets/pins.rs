#![no_main]

use jli_core::choice::pin_formats::{PinFormat, Request};

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    use PinFormat::*;
    for format in [JavaVersion, Sdkmanrc, Mise, ToolVersions] {
        for request in format.parse(data).unwrap_or_default() {
            let Request::Jdk(wish) = request else { continue };
            let has_separator = wish.text.iter().any(|byte| b"/\\ \r\n".contains(byte));
            assert!(!has_separator && !wish.text.starts_with(b"."), "it could be a path");
        }
    }
});
