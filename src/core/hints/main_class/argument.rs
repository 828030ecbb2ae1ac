//! Arguments that were taken for the main class, but were never meant as one.

use bstr::ByteSlice;

use super::sought::Sought;
use crate::formats::classfile::ClassHead;
use crate::hints::flaws::{self, Flaw};
use crate::hints::search_path::SearchPath;
use crate::hints::wording::quoted;
use crate::hints::{commands, jars, other_java};
use crate::os::{ToPath, paths, shell};
use crate::release::Modules;
use crate::text::{Bytes, BytesExt};
use crate::{cat, message};

/// The first that applies is the hint.
const RULES: [fn(&Sought) -> Option<Bytes>; 11] = [
    empty_argument,
    utf16_file,
    argument_file,
    quoted_options,
    mangled_name,
    split_class_path,
    expanded_wildcard,
    split_value,
    source_file,
    jar_file,
    class_file,
];

pub fn explain(sought: &Sought) -> Option<Bytes> {
    RULES.iter().find_map(|rule| rule(sought))
}

fn empty_argument(&Sought { name, args, .. }: &Sought) -> Option<Bytes> {
    if !name.trim_ascii().is_empty() || name.ends_with(b"\r") {
        return None;
    }
    let place = match args.first() {
        Some(next) => message!("the argument before {}", quoted(next.before("="))),
        None => message!("the last argument"),
    };
    Some(message!(
        "{} is empty and was taken for the main class; if it is an unset variable, remove its quotes",
        place
    ))
}

fn utf16_file(&Sought { name, .. }: &Sought) -> Option<Bytes> {
    (name.starts_with(b"\xff\xfe") || name.starts_with(b"\xfe\xff")).then(|| {
        message!(
            "{} begins with a UTF-16 byte order mark; save the argument file as {}",
            quoted(name),
            shell::ENCODING_OF_ARGUMENT_FILES
        )
    })
}

fn argument_file(&Sought { name, attempt, .. }: &Sought) -> Option<Bytes> {
    (name.starts_with(b"@") && !attempt.release.syntax.long_options).then(|| {
        let helps = other_java::fits_with_modern_syntax(attempt);
        message!(
            "an argument file such as {} needs Java 9 or later{}; this is Java {}",
            quoted(name),
            if helps { ", or JLI_SYNTAX=modern" } else { "" },
            attempt.version.feature
        )
    })
}

/// Something has split them at their blanks, and has left the quotes around them.
fn quoted_options(&Sought { name, args, .. }: &Sought) -> Option<Bytes> {
    let [quote @ (b'"' | b'\''), b'-', ..] = *name else { return None };
    if name.ends_with(&[quote]) {
        return None;
    }
    let further = args.get(..=args.iter().position(|arg| arg.ends_with(&[quote]))?)?.join(&b' ');
    if further.contains(&b'=') {
        // Java has not shown these values, which may be secrets.
        return Some(message!(
            "{} opens quotes that no shell has removed; leave them out",
            quoted(name)
        ));
    }
    flaws::in_name(&cat!(name, " ", further)).map(Flaw::hint)
}

fn mangled_name(&Sought { name, search_path, .. }: &Sought) -> Option<Bytes> {
    let flaw = flaws::typographic_dash(name).or_else(|| flaws::in_name(name))?;
    Some(flaw.hint_if(|meant| meant.starts_with(b"-") || search_path.has(meant)))
}

fn split_class_path(&Sought { name, args, attempt, .. }: &Sought) -> Option<Bytes> {
    let (class_path, _) = attempt.stated_class_path()?;
    let words: Vec<Bytes> =
        [name.to_vec()].into_iter().chain(args.iter().take(8).cloned()).collect();
    let is_whole = |whole: &[u8]| {
        let blanks = whole.find_iter(" ").count() - class_path.find_iter(" ").count();
        let next = words.get(blanks);
        !name.contains(&b' ')
            && next.is_some_and(|next| {
                SearchPath::new(whole).has(next) || next.starts_with(b"-") && flaws::exists(whole)
            })
    };
    flaws::split_at_blank(class_path, &words, &is_whole).map(Flaw::hint)
}

fn expanded_wildcard(&Sought { name, args, class_path, .. }: &Sought) -> Option<Bytes> {
    let folder = paths::folder_of(name);
    if !flaws::exists(name) || !flaws::exists(class_path) || paths::folder_of(class_path) != folder
    {
        return None;
    }
    let position = args.iter().position(|arg| !flaws::exists(arg))?;
    let (class, own_args) = args.get(position..)?.split_first()?;
    let wildcard = cat!(folder, "*");
    SearchPath::new(&wildcard).has(class).then(|| {
        message!(
            "{} follows its neighbour {} as if the shell had expanded a wildcard; quote that, and {}",
            quoted(name),
            quoted(class_path),
            commands::for_class(&wildcard, class, own_args)
        )
    })
}

/// As in `-Dname=my app -jar h.jar`.
fn split_value(&Sought { name, args, attempt, search_path, .. }: &Sought) -> Option<Bytes> {
    let [.., option, _] = attempt.leading_args.as_slice() else { return None };
    let is_meant_for_java =
        |arg: &Bytes| arg.is_any(&["-jar", "-cp", "-classpath"]) || search_path.has(arg);
    let has_value = option.starts_with(b"-") && option.contains(&b'=');
    (has_value && args.iter().take(50).any(is_meant_for_java)).then(|| {
        message!(
            "{} was taken for the main class; if it belongs to the value of {}, that was split at a \
             blank and needs quotes",
            quoted(name),
            quoted(option.before("="))
        )
    })
}

fn source_file(&Sought { name, attempt, .. }: &Sought) -> Option<Bytes> {
    if !name.ends_with_ignoring_case(".java") {
        return None;
    }
    if flaws::exists(name) && attempt.release.syntax.modules != Modules::Supported {
        return Some(message!(
            "running a source file needs Java 11 or later; this is Java {}, so compile it with javac first",
            attempt.version.feature
        ));
    }
    Some(message!("there is no source file {}", quoted(name)))
}

fn jar_file(&Sought { name, args, .. }: &Sought) -> Option<Bytes> {
    if ![".jar", ".war"].iter().any(|suffix| name.ends_with_ignoring_case(suffix)) {
        return None;
    }
    let shown = quoted(name);
    Some(if jars::runnable::is_runnable(name) {
        message!("{} is a jar, not a class; {}", shown, commands::for_jar(name, args))
    } else if !name.to_path().is_file() {
        message!(
            "{} was taken for a class; a jar needs -jar, but there is no such file either",
            shown
        )
    } else if let Some(problem) = jars::file::explain(name) {
        message!("{} was taken for a class, and {}", shown, problem)
    } else if jars::runnable::main_class_of(name).is_none() {
        message!(
            "{} is no class, and {}",
            shown,
            jars::runnable::explain_lack_of_main_class(name, args)
        )
    } else {
        message!("{} is no class, and lacks the Main-Class that it names", shown)
    })
}

fn class_file(sought: &Sought) -> Option<Bytes> {
    let Sought { name, args, search_path, .. } = *sought;
    let Some(stem) = name.strip_suffix(b".class") else {
        let run = commands::for_class_file(&cat!(name, ".class"), args)
            .filter(|_| paths::has_separator(name))?;
        return Some(message!("name the class, not its path; {}", run));
    };
    let is_named_right = |head: ClassHead| head.name == stem.replace(".", "/");
    let run = if search_path.find(stem).and_then(|found| found.head()).is_some_and(is_named_right) {
        Some(sought.command_for(stem))
    } else {
        commands::for_class_file(name, args)
    };
    Some(match run {
        Some(run) => message!("name the class, not its file: drop '.class' and {}", run),
        None => message!("name the class, not its file: drop '.class'"),
    })
}
