//! Corrected commands. The user's other options and arguments are left out, since they may hold secrets.

use super::wording::{dotted, shell_word};
use crate::formats::classfile::{self, ClassHead};
use crate::os::{ToPath, paths};
use crate::text::Bytes;
use crate::{cat, message};

const LONGEST_CLASS_PATH_SHOWN: usize = 300;

pub fn for_class(class_path: &[u8], class: &[u8], args: &[Bytes]) -> Bytes {
    let option = match class_path {
        b"" | b"." => Bytes::new(),
        long if long.len() > LONGEST_CLASS_PATH_SHOWN => message!("-cp ... "),
        path => message!("-cp {} ", shell_word(path)),
    };
    message!("run: java {}{}{}", option, shell_word(&dotted(class)), elided(args))
}

pub fn for_jar(jar: &[u8], args: &[Bytes]) -> Bytes {
    message!("run: java -jar {}{}", shell_word(jar), elided(args))
}

/// For the class in the file at `path`, if that lies in its package's folder.
pub fn for_class_file(path: &[u8], args: &[Bytes]) -> Option<Bytes> {
    let head = ClassHead::parse(&classfile::read(path)?)?;
    let file = cat!(head.name, ".class");
    let real = paths::to_bytes(paths::real(&path.to_path()).ok()?);
    let root = [path, &real].into_iter().find_map(|path| {
        let root = path.get(..paths::with_slashes(path).strip_suffix(file.as_slice())?.len())?;
        (root.is_empty() || paths::ends_with_separator(root)).then_some(root)
    })?;
    let root = match root.split_at_checked(2) {
        Some((start, rest)) if paths::with_slashes(start) == b"./" => rest,
        _ => root,
    };
    let is_topmost = root.to_path().parent().is_none();
    let root = if is_topmost { root } else { paths::without_final_separator(root) };
    Some(for_class(root, &head.name, args))
}

pub fn elided(args: &[Bytes]) -> &'static str {
    if args.is_empty() { "" } else { " ..." }
}
