//! Tests that need no JDK: each is a table of inputs and what must come of them.

mod archives;
mod cache_decision;
mod cache_files;
mod command;
mod header;
mod home;
mod hotspot;
mod layers;
mod options;
mod preprocessing;
mod seam;
mod wildcards;
#[path = "../support/zip.rs"]
mod zip;

use std::fs;
use std::path::Path;

const ROOT: &str = env!("CARGO_MANIFEST_DIR");

fn words(line: &str) -> Vec<Vec<u8>> {
    line.split_whitespace().map(Vec::from).collect()
}

fn joined(words: &[Vec<u8>]) -> String {
    String::from_utf8(words.join(&b' ')).unwrap()
}

fn write(path: &Path, content: impl AsRef<[u8]>) {
    fs::create_dir_all(path.parent().unwrap()).unwrap();
    fs::write(path, content).unwrap();
}

/// A temporary folder with these empty files.
fn folder_with(files: &str) -> tempfile::TempDir {
    let folder = tempfile::tempdir_in(std::env::temp_dir().canonicalize().unwrap()).unwrap();
    files.split_whitespace().for_each(|name| write(&folder.path().join(name), ""));
    folder
}
