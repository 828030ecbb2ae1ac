//! Imports flow one way: a folder names only those that stand before it in its list.

use std::fs;
use std::path::Path;

use regex::Regex;

use crate::{ROOT, folder_with, write};

const CORE: &str = "text release os report formats command runtime vm splash jdks choice installation \
                    late_profiling own_vms hotspot hints start launch";
const START: &str = "thresholds stored look_up running builder";

fn source_of(path: &Path) -> String {
    match fs::read_dir(path) {
        Ok(entries) => entries.map(|entry| source_of(&entry.unwrap().path())).collect(),
        Err(_) => fs::read_to_string(path.with_extension("rs")).unwrap_or_default(),
    }
}

/// `parent` is the path of the module that has the `layers`, as a regular expression.
fn upward_imports(folder: &Path, parent: &str, layers: &str) -> Vec<String> {
    let layers = Vec::from_iter(layers.split_whitespace());
    for entry in
        fs::read_dir(folder).unwrap().map(Result::unwrap).filter(|entry| entry.path().is_dir())
    {
        assert!(
            layers.contains(&entry.file_name().to_str().unwrap()),
            "{entry:?} has no place in the list"
        );
    }
    let mut found = Vec::new();
    for (index, layer) in layers.iter().enumerate() {
        let source = source_of(&folder.join(layer));
        let code =
            String::from_iter(source.lines().filter(|line| !line.trim_start().starts_with("//")));
        for later in &layers[index + 1..] {
            if Regex::new(&format!(r"{parent}::(\{{[^;]*)?\b{later}\b")).unwrap().is_match(&code) {
                found.push(format!("{layer} -> {later}"));
            }
        }
    }
    found
}

#[test]
fn the_folders_import_only_downwards() {
    let core = Path::new(ROOT).join("src/core");
    assert_eq!(upward_imports(&core, "crate", CORE), [""; 0]);
    assert_eq!(upward_imports(&core.join("start"), "(crate::start|super::super)", START), [""; 0]);
}

#[test]
fn an_upward_import_is_found() {
    for (code, is_upward) in [
        ("use crate::b::B;", true),
        ("use crate::{\ncat, b};", true),
        ("// crate::b\nuse crate::bb;", false),
    ] {
        let folder = folder_with("b/mod.rs");
        write(&folder.path().join("a/inner/mod.rs"), code);
        assert_eq!(
            upward_imports(folder.path(), "crate", "a b").len(),
            usize::from(is_upward),
            "{code}"
        );
    }
}
