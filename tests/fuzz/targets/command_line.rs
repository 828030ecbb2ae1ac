#![no_main]

use jli_core::text::command_line::{IsLeadByte, Word, characters, quoted, split};

/// Code pages 1252 and 932.
const CODE_PAGES: [IsLeadByte; 2] = [|_| false, |byte| matches!(byte, 0x81..=0x9f | 0xe0..=0xfc)];

libfuzzer_sys::fuzz_target!(|line: &[u8]| {
    for is_lead_byte in CODE_PAGES {
        for (word, spelling) in split(line, is_lead_byte) {
            assert_eq!(split(spelling, is_lead_byte), [(word.clone(), spelling)]);
            // Half a character would swallow the closing quote.
            let last = characters(&word.text, is_lead_byte).last();
            if !matches!(last, Some(&[byte]) if is_lead_byte(byte)) {
                let again = quoted(&word.text, is_lead_byte);
                assert_eq!(split(&again, is_lead_byte), [(Word::literal(word.text), &again[..])]);
            }
        }
    }
});
