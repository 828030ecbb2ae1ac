//! Why the VM has refused an option: it is too old, too new, misplaced, or was mangled on its way.

mod values;

use bstr::ByteSlice;

use crate::command::Mode;
use crate::command::classify::{Kind, ValueOption, classify};
use crate::command::preprocess::OPTIONS_VARIABLE;
use crate::command::vm_options;
use crate::hints::flaws::{self, Flaw};
use crate::hints::output::MOST_HINTS;
use crate::hints::wording::{quoted, shell_word};
use crate::hints::{AttemptedLaunch, commands, other_java};
use crate::release::option_history;
use crate::text::{Bytes, BytesExt};
use crate::{cat, message};
use values::SIZE_OPTIONS;

/// The VM refuses a flawed one of these even when it ignores unknown options.
const NEVER_IGNORED: &[&str] = &["-Xbootclasspath", "-Djava.ext.dirs", "-Djava.endorsed.dirs"];

/// The VM takes any value for these. Agents fail later, which `foresight` explains.
const FREE_TEXT: &[&str] =
    &["-D", "-agent", "-javaagent", "-Xrun", "-Xloggc", "-Xbootclasspath", "-verbose"];

/// How the options with two dashes begin that a VM knows.
const LONG_VM_OPTIONS: &[&str] = &[
    "--add-",
    "--enable-",
    "--finalization",
    "--illegal-",
    "--limit-",
    "--module",
    "--patch-",
    "--sun-",
    "--upgrade-",
];

/// For each option, the first that applies is the hint.
const RULES: [fn(&Suspect) -> Option<Bytes>; 9] = [
    removed,
    several_in_one,
    too_new,
    for_mac_os,
    for_the_launcher,
    mangled,
    bad_value,
    one_dash_too_many,
    for_the_program,
];

#[derive(Clone, Copy)]
struct Suspect<'a> {
    option: &'a [u8],
    variable: Option<&'static str>,
    /// The option that the VM reads after it.
    next: &'a [u8],
    attempt: &'a AttemptedLaunch,
}

pub fn explain(attempt: &AttemptedLaunch) -> Vec<Bytes> {
    let built_in = vm_options::built_into_runtime(&attempt.home.root).unwrap_or_default();
    let ignores_unknown = attempt.ignores_unknown_options()
        || built_in.iter().any(|option| option == b"-XX:+IgnoreUnrecognizedVMOptions");
    let options = Vec::from_iter(attempt.options.iter());
    let mut hints = Vec::new();
    for (index, given) in options.iter().enumerate() {
        let option = given.text;
        let variable = given.variable();
        let next = options
            .get(index + 1)
            .filter(|next| next.given_by == given.given_by)
            .map_or(&[][..], |next| next.text);
        let suspect = Suspect { option, variable, next, attempt };
        let hint = if !ignores_unknown
            || option.starts_with_any(NEVER_IGNORED)
            || option.starts_with_any(SIZE_OPTIONS)
        {
            RULES.iter().find_map(|rule| rule(&suspect))
        } else if attempt.version.feature > 8 {
            // Only on 8 does a flag with a bad value count as an unknown one.
            bad_value(&suspect)
        } else {
            None
        };
        hints.extend(hint.map(|hint| match variable {
            Some(variable) => message!("in {}, {}", variable, hint),
            None => hint,
        }));
    }
    if !hints.is_empty()
        && !ignores_unknown
        && !other_java::fits(attempt.version.feature, None, attempt)
    {
        hints.truncate(MOST_HINTS - 1);
        hints.extend(other_java::for_options_and(
            other_java::main_class_of(attempt).as_ref(),
            attempt,
        ));
    }
    hints
}

fn removed(&Suspect { option, attempt, .. }: &Suspect) -> Option<Bytes> {
    if option.starts_with_any(&["-agentlib:", "-Xrun"]) {
        return None;
    }
    explain_removal(option, attempt)
}

pub fn explain_removal(option: &[u8], attempt: &AttemptedLaunch) -> Option<Bytes> {
    let this = attempt.version.feature;
    let gone = option_history::too_old(option, this)?;
    Some(message!(
        "{} was removed, and Java {} refuses it; {}",
        quoted(option.before("=")),
        this,
        gone.cure
    ))
}

fn too_new(&Suspect { option, variable, attempt, .. }: &Suspect) -> Option<Bytes> {
    let this = attempt.version.feature;
    let added = option_history::too_new(option, this)?;
    let needs = message!("{} needs Java {} or later", quoted(option.before("=")), added.since);
    let is_modern = attempt.release.syntax.long_options;
    Some(match variable {
        None if added.is_modern_syntax
            && !is_modern
            && other_java::fits_with_modern_syntax(attempt) =>
        {
            message!("{}, or JLI_SYNTAX=modern; this is Java {}", needs, this)
        }
        Some(_) if this == 8 && (added.is_modern_syntax || !is_modern) => {
            message!(
                "{}, and this is Java 8; move it to {}, where it does Java 8 no harm",
                needs,
                OPTIONS_VARIABLE
            )
        }
        _ if other_java::main_class_of(attempt).is_some_and(|head| head.needs_java() > this) => {
            message!("{}, and the main class needs a newer one than this Java {} too", needs, this)
        }
        _ => message!("{}, and this is Java {}; leave it out", needs, this),
    })
}

fn for_mac_os(&Suspect { option, .. }: &Suspect) -> Option<Bytes> {
    option_history::is_named(option, option_history::FOR_MAC_OS)
        .then(|| message!("{} is only for macOS; leave it out", quoted(option.before("="))))
}

fn several_in_one(&Suspect { option, variable, .. }: &Suspect) -> Option<Bytes> {
    let first = option.get(..option.find_byteset(" \t\n")?)?;
    let rest = option.get(first.len()..)?.trim_ascii();
    let is_complete = match first.split_once_str("=") {
        // Another flag's value may be a command.
        Some((name, value)) => {
            name.starts_with(b"-XX:") && value.first().is_some_and(u8::is_ascii_digit)
        }
        None => !first.starts_with_any(FREE_TEXT),
    };
    let is_spaced_size = first.starts_with_any(SIZE_OPTIONS) && !rest.starts_with(b"-");
    if !is_complete || rest.is_empty() || is_spaced_size {
        return None;
    }
    let problem = message!("{} is several arguments in one", quoted(option));
    Some(match variable {
        Some(_) => message!("{}; remove the quotes around them", problem),
        None => Flaw::new(problem, option).hint(),
    })
}

/// The VM reads its variables itself, and knows none of the launcher's options and spellings.
fn for_the_launcher(&Suspect { option, variable, next, attempt }: &Suspect) -> Option<Bytes> {
    use ValueOption::{ModuleAccess, ModulePath, ModuleSelection};
    variable?;
    match classify(option, &attempt.release.syntax) {
        Kind::Value {
            option: ModuleAccess(name) | ModulePath(name) | ModuleSelection(name),
            inline,
        } => {
            let problem =
                message!("{} needs '=' for its blank there", quoted(&cat!(option, " ", next)));
            (inline.is_none() && !next.is_empty())
                .then(|| Flaw::new(problem, cat!(name, "=", next)).hint())
        }
        Kind::Operand | Kind::Other => None,
        _ => Some(message!(
            "{} is the launcher's, and the VM does not know it; put it on the command line",
            quoted(option.before("="))
        )),
    }
}

fn mangled(&Suspect { option, .. }: &Suspect) -> Option<Bytes> {
    let has_free_value = match option.split_once_str("=") {
        Some((name, _)) => {
            name.starts_with(b"--") || name.starts_with(b"-XX:") && !values::takes_number(option)
        }
        None => false,
    };
    if has_free_value || option.starts_with_any(FREE_TEXT) {
        return None;
    }
    flaws::in_name(option).map(Flaw::hint)
}

fn bad_value(&Suspect { option, attempt, .. }: &Suspect) -> Option<Bytes> {
    let flaw = values::bad_size(option, attempt)
        .or_else(|| values::bad_percentage(option, attempt))
        .or_else(|| values::bad_switch(option));
    flaw.map(Flaw::hint)
}

fn one_dash_too_many(&Suspect { option, .. }: &Suspect) -> Option<Bytes> {
    let meant = option.after_prefix("-")?;
    let is_short = meant.starts_with_any(&["-Xm", "-Xss", "-XX:"])
        || meant.is_any(&["-jar", "-cp", "-classpath"]);
    is_short.then(|| Flaw::new(message!("{} has one dash too many", quoted(option)), meant).hint())
}

/// As in `-jar --server.port=1 app.jar`.
fn for_the_program(&Suspect { option, variable, attempt, .. }: &Suspect) -> Option<Bytes> {
    let name = option.before("=");
    let target = attempt.plan.target.as_ref()?;
    if !name.starts_with(b"--")
        || name.starts_with_any(LONG_VM_OPTIONS)
        || variable.is_some()
        || attempt.is_tool
    {
        return None;
    }
    let mut from_jar = attempt.leading_args.iter().skip_while(|arg| *arg != b"-jar");
    if !name.contains(&b'.') && !from_jar.any(|arg| arg == option) {
        return None;
    }
    let problem = message!(
        "{} is no option of Java; if it is the program's, it must follow {}",
        quoted(name),
        quoted(&target.name)
    );
    if target.mode != Mode::Jar {
        return Some(problem);
    }
    let value = if name == option { "" } else { "=..." };
    let run = commands::for_jar(&target.name, &[]);
    Some(message!(
        "{}, so {} {}{}{}",
        problem,
        run,
        shell_word(name),
        value,
        commands::elided(&target.args)
    ))
}
