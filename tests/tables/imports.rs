//! The lint that keeps imports flowing one way: no file of `src` may depend on itself through others.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use regex::Regex;

use crate::{ROOT, folder_with, write};

static COMMENT_OR_TEXT: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r#"'\\?"'|//.*|"(\\(?s:.)|[^"\\])*""#).unwrap());
static USE: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"\buse (\w[^;]+);").unwrap());
static INNERMOST_GROUP: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"([\w:]+)\{([^{}]*)\}").unwrap());
static PATH: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"\w+(::\w+)+").unwrap());

/// A module is known by its file's path without `.rs`, or by its folder.
type Modules = BTreeMap<PathBuf, Module>;

struct Module {
    is_crate: bool,
    /// Each name that a `use` brings in, with its path.
    uses: Vec<(String, String)>,
    /// The paths in the rest of its code.
    paths: Vec<String>,
}

fn read_modules(folder: &Path, modules: &mut Modules) {
    for path in fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
        let name = path.file_name().unwrap().to_str().unwrap();
        if path.is_dir() {
            read_modules(&path, modules);
        } else if name.ends_with(".rs") {
            let is_crate = ["lib.rs", "main.rs"].contains(&name);
            let key =
                if is_crate || name == "mod.rs" { folder.into() } else { path.with_extension("") };
            modules.insert(key, parse(&fs::read_to_string(&path).unwrap(), is_crate));
        }
    }
}

fn parse(source: &str, is_crate: bool) -> Module {
    let code = COMMENT_OR_TEXT.replace_all(source.split("\nmod tests {").next().unwrap(), "");
    let uses = USE.captures_iter(&code).flat_map(|found| flatten(&found[1])).collect();
    let rest = USE.replace_all(&code, "");
    Module {
        is_crate,
        uses,
        paths: PATH.find_iter(&rest).map(|path| path.as_str().into()).collect(),
    }
}

/// Makes `a::{self, b as c}` into the names `a` and `c`, with the paths `a` and `a::b`.
fn flatten(tree: &str) -> Vec<(String, String)> {
    let mut list = tree.to_owned();
    while let Some(group) = INNERMOST_GROUP.captures(&list) {
        let items = group[2].split(',').map(str::trim).filter(|item| !item.is_empty());
        let flat = Vec::from_iter(items.map(|item| format!("{}{item}", &group[1]))).join(",");
        list = list.replacen(&group[0], &flat, 1);
    }
    let named = |item: &str| {
        let item = item.trim_end_matches("::self");
        let (path, name) =
            item.split_once(" as ").unwrap_or((item, item.rsplit(':').next().unwrap()));
        (name.into(), path.into())
    };
    list.split(',').map(named).collect()
}

/// The modules that define what `path` means in `module`. A name may stand for one on each platform.
fn definers(modules: &Modules, module: &Path, path: &str) -> Vec<PathBuf> {
    let (first, rest) = path.split_once("::").unwrap_or((path, ""));
    let is_crate = |place: &&Path| modules.get(*place).is_some_and(|found| found.is_crate);
    let next = match first {
        "" => return Vec::new(),
        "crate" => module.ancestors().find(is_crate).unwrap().into(),
        "super" => module.parent().unwrap().into(),
        "self" => module.into(),
        child => module.join(child),
    };
    if modules.contains_key(&next) {
        return definers(modules, &next, rest);
    }
    let imported =
        modules[module].uses.iter().filter(|(name, path)| name == first && path != first);
    let origins = Vec::from_iter(imported.map(|(_, origin)| format!("{origin}::{rest}")));
    if origins.is_empty() {
        return vec![module.into()];
    }
    let foreign = format!("{first}::");
    let own = origins.iter().filter(|origin| !origin.starts_with(&foreign));
    own.flat_map(|origin| definers(modules, module, origin)).collect()
}

fn imports_in(folder: &Path) -> BTreeMap<PathBuf, BTreeSet<PathBuf>> {
    let mut modules = Modules::new();
    read_modules(folder, &mut modules);
    let mut imports = BTreeMap::new();
    for (key, module) in &modules {
        let paths = module.uses.iter().map(|(_, path)| path).chain(&module.paths);
        let others = paths.flat_map(|path| definers(&modules, key, path));
        imports.insert(key.clone(), BTreeSet::from_iter(others.filter(|other| other != key)));
    }
    imports
}

/// The imports that lie on a cycle.
fn cycles_in(folder: &Path) -> Vec<String> {
    let imports = imports_in(folder);
    let leads_to = |from: &PathBuf, goal: &PathBuf| {
        let (mut waiting, mut seen) = (vec![from], BTreeSet::new());
        while let Some(next) = waiting.pop() {
            waiting.extend(imports[next].iter().filter(|&other| seen.insert(other)));
        }
        seen.contains(goal)
    };
    let name = |key: &Path| key.strip_prefix(folder).unwrap().display().to_string();
    let pairs =
        imports.iter().flat_map(|(key, others)| others.iter().map(move |other| (key, other)));
    let on_cycle = pairs.filter(|(key, other)| leads_to(other, key));
    on_cycle.map(|(key, other)| format!("{} -> {}", name(key), name(other))).collect()
}

#[test]
fn src_has_no_import_cycle() {
    let cycles = cycles_in(&Path::new(ROOT).join("src"));
    assert!(cycles.is_empty(), "these imports lie on a cycle:\n{}", cycles.join("\n"));
}

#[test]
fn the_folders_of_the_cache_import_only_downwards() {
    let start = Path::new(ROOT).join("src/core/start");
    let layer = |module: &Path| {
        ["stored", "look_up", "running", "builder"]
            .iter()
            .position(|name| module.starts_with(start.join(name)))
    };
    let imports = imports_in(&Path::new(ROOT).join("src"));
    assert_eq!(BTreeSet::from_iter(imports.keys().filter_map(|module| layer(module))).len(), 4);
    for (module, others) in imports.iter().filter(|(module, _)| layer(module).is_some()) {
        let higher = others.iter().find(|other| layer(other) > layer(module));
        assert_eq!(higher, None, "{module:?}");
    }
}

#[test]
fn a_cycle_is_found_however_it_is_spelled() {
    for (inner, is_cycle) in [
        ("use crate::a::A;", true),
        ("use crate::{a::{self, Other}, b};", true),
        ("use crate::a as renamed; fn f() { renamed::g() }", true),
        ("fn f() { super::super::a::g() }", true),
        ("use crate::Exported;", true),
        ("// crate::a::A\nconst C: &str = \"crate::a::A\";", false),
        ("use std::fs;", false),
    ] {
        let folder = folder_with("");
        write(&folder.path().join("lib.rs"), "pub use a::Exported;");
        write(&folder.path().join("a.rs"), "use crate::b::B;");
        write(&folder.path().join("b/mod.rs"), "pub use inner::B;");
        write(&folder.path().join("b/inner.rs"), inner);
        let expected: &[&str] = if is_cycle { &["a -> b/inner", "b/inner -> a"] } else { &[] };
        assert_eq!(cycles_in(folder.path()), expected, "{inner}");
    }
}
