//! Arguments that were taken for the main class, but were never meant as one.

use bstr::ByteSlice;

use super::AttemptedLaunch;
use super::class_path::read_class_file;
use super::wording::{self, quoted, shell_word};
use crate::command::Target;
use crate::formats::classfile::ClassHead;
use crate::os::ToPath;
use crate::os::paths::{self, folder_of};
use crate::release::Modules;
use crate::text::{Bytes, BytesExt};
use crate::{cat, message};

pub fn explain(target: &Target, class_path: &[u8], attempt: &AttemptedLaunch) -> Option<Bytes> {
    let (name, syntax) = (target.name.as_slice(), &attempt.release.syntax);
    let shown = quoted(name);
    if name.trim_ascii().is_empty() && !name.ends_with(b"\r") {
        let place = target.args.first().map_or_else(
            || message!("the last argument"),
            |next| message!("the argument before {}", quoted(next)),
        );
        return Some(message!(
            "{} is empty and was taken for the main class; \
             if it is an unset variable, remove its quotes",
            place
        ));
    }
    if let Some(meant) = wording::with_plain_dash(name) {
        return Some(message!(
            "{} begins with a typographic dash, so it was taken for the main class; write {}",
            shown,
            shell_word(&meant)
        ));
    }
    if name.starts_with(b"\xff\xfe") || name.starts_with(b"\xfe\xff") {
        return Some(message!(
            "{} begins with a UTF-16 byte order mark; save the argument file as UTF-8",
            shown
        ));
    }
    if name.starts_with(b"@") && !syntax.long_options {
        return Some(message!(
            "an argument file such as {} needs Java 9 or later, or JLI_SYNTAX=modern; \
             this is Java {}",
            shown,
            attempt.feature
        ));
    }
    if name.ends_with_ignoring_case(".java") {
        return Some(match name.to_path().exists() {
            true if syntax.modules != Modules::Supported => {
                message!(
                    "running a source file needs Java 11 or later; \
                     this is Java {}, so compile it with javac first",
                    attempt.feature
                )
            }
            _ => message!("there is no source file {}", shown),
        });
    }
    if [".jar", ".war"].iter().any(|suffix| name.ends_with_ignoring_case(suffix)) {
        return Some(jar_as_class(target, class_path));
    }
    if let Some(stem) = name.strip_suffix(b".class") {
        let run = class_at(name, target)
            .unwrap_or_else(|| command(class_path, &stem.replace("/", "."), target));
        return Some(message!("name the class, not its file: drop '.class' and run: {}", run));
    }
    wording::flaw_in_name(name)
}

fn jar_as_class(target: &Target, class_path: &[u8]) -> Bytes {
    let name = target.name.as_slice();
    if !name.to_path().is_file() {
        return message!(
            "{} was taken for a class; a jar needs -jar, but there is no such file either",
            quoted(name)
        );
    }
    if class_path.ends_with_ignoring_case(".jar")
        && class_path != name
        && folder_of(class_path) == folder_of(name)
    {
        return message!(
            "{} follows its neighbour {} as if the shell had expanded a wildcard; quote it: -cp {}",
            quoted(name),
            quoted(class_path),
            shell_word(&cat!(folder_of(name), "*"))
        );
    }
    message!(
        "{} is a jar, not a class; run: java -jar {}{}",
        quoted(name),
        shell_word(name),
        elided_args(target)
    )
}

/// The command that runs the class in the file at `path`, if it lies in its package's folder.
pub fn class_at(path: &[u8], target: &Target) -> Option<Bytes> {
    let head = ClassHead::parse(&read_class_file(path)?)?;
    let file = cat!(head.name, ".class");
    let real = paths::to_bytes(path.to_path().canonicalize().ok()?);
    let root = [path, &real].into_iter().find_map(|path| {
        path.strip_suffix(file.as_slice()).filter(|root| root.is_empty() || root.ends_with(b"/"))
    })?;
    let root = root.after_prefix("./").unwrap_or(root);
    let root = root.strip_suffix(b"/").filter(|root| !root.is_empty()).unwrap_or(root);
    Some(command(root, &head.name.replace("/", "."), target))
}

/// A corrected command. The user's other arguments are left out, since they may hold secrets.
pub fn command(class_path: &[u8], class: &[u8], target: &Target) -> Bytes {
    let option = match class_path {
        b"" | b"." => Bytes::new(),
        long if long.len() > 200 => message!("-cp ... "),
        path => message!("-cp {} ", shell_word(path)),
    };
    message!("java {}{}{}", option, shell_word(class), elided_args(target))
}

fn elided_args(target: &Target) -> &'static str {
    if target.args.is_empty() { "" } else { " ..." }
}
