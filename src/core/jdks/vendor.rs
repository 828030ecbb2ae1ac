//! The names that vendors go by, in `release` files and in version managers.

use crate::text::BytesExt;

const NAMES: [&[&str]; 13] = [
    &["temurin", "tem", "adoptium", "adoptopenjdk", "adpt"],
    &["corretto", "amzn", "amazon"],
    &["zulu", "azul"],
    &["liberica", "librca", "bellsoft", "nik"],
    &["microsoft", "ms"],
    &["oracle"],
    &["sapmachine", "sapmchn", "sap"],
    &["semeru", "sem", "ibm", "openj"],
    &["graalvm", "graal", "graalce", "grl", "mandrel"],
    &["jetbrains", "jbr"],
    &["dragonwell", "albba", "alibaba"],
    &["kona", "tencent"],
    &["bisheng", "bsg", "huawei"],
];

/// The vendors that the words of `text` name, each by its first name. Plain OpenJDK is none.
pub fn named_in(text: &[u8]) -> Vec<&'static str> {
    let text = text.to_ascii_lowercase();
    let is_named = |names: &&[&str]| {
        text.split(|byte| !byte.is_ascii_alphabetic()).any(|word| word.is_any(names))
    };
    NAMES.into_iter().filter(is_named).filter_map(|names| names.first().copied()).collect()
}

/// `word` is in lower case.
pub fn is_named_by(word: &[u8]) -> bool {
    NAMES.iter().any(|names| word.is_any(names))
}
