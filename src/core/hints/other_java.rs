//! Naming an installed JDK that fits, where a class or an option needs another Java.

use std::fs::File;

use bstr::ByteSlice;

use super::attempt::{Arrival, AttemptedLaunch};
use super::wording::{quoted, shell_word};
use crate::choice::search::{self, Answer};
use crate::choice::{self, Pin, needs};
use crate::command::argfile;
use crate::command::classify::{Kind, leading};
use crate::formats::classfile::{self, ClassHead};
use crate::formats::jar::Source;
use crate::formats::limits;
use crate::jdks::{self, Installed};
use crate::message;
use crate::os::{self, ToPath, paths, shell};
use crate::release::{NEWEST, option_history};
use crate::text::{Bytes, BytesExt};

/// Whether a release takes the launch's options, and loads `class`.
pub fn fits(feature: u32, class: Option<&ClassHead>, attempt: &AttemptedLaunch) -> bool {
    needs::are_met(feature, class, &options_of(attempt))
}

/// Whether `JLI_SYNTAX=modern` is all that this JDK lacks, as far as the options and the main class tell.
pub fn fits_with_modern_syntax(attempt: &AttemptedLaunch) -> bool {
    let this = attempt.version.feature;
    let takes = |option: &Bytes| {
        option_history::too_new(option, this).is_none_or(|added| added.is_modern_syntax)
    };
    options_of(attempt).iter().all(takes)
        && main_class_of(attempt).is_none_or(|head| head.needs_java() <= this)
}

/// The launch's main class, as a launcher that knows all options would find it.
pub fn main_class_of(attempt: &AttemptedLaunch) -> Option<ClassHead> {
    Some(needs::main_class(&modern_args(attempt))?.head)
}

/// With those that JDK 8 has taken for the program's, since they follow a value or lie in a file.
fn options_of(attempt: &AttemptedLaunch) -> Vec<Bytes> {
    let mut options = Vec::from_iter(attempt.options.iter().map(|option| option.text.to_vec()));
    if !attempt.release.syntax.long_options {
        let args = modern_args(attempt);
        let tokens =
            leading(&args, &NEWEST.syntax).filter(|token| !matches!(token.kind, Kind::Operand));
        options.extend(tokens.map(|token| token.text.to_vec()));
    }
    options
}

/// The arguments of `java`, with the argument files that this launcher has not expanded.
fn modern_args(attempt: &AttemptedLaunch) -> Vec<Bytes> {
    let words_in = |arg: &Bytes| {
        let path =
            arg.after_prefix("@").filter(|_| !attempt.release.syntax.long_options)?.to_path();
        let size = path.metadata().ok().filter(|file| file.is_file())?.len();
        let content =
            File::open(path).ok()?.bytes_at(0, size.min(limits::ARGUMENT_FILE.bytes()) as usize);
        Some(argfile::split_file(&content.ok()?))
    };
    let own_args = attempt.plan.target.iter().flat_map(|target| &target.args);
    let args = attempt.leading_args.iter().chain(own_args).filter(|_| !attempt.is_tool);
    args.flat_map(|arg| words_in(arg).unwrap_or_else(|| vec![arg.clone()])).collect()
}

/// Nothing if this JDK fits, as far as `class` and the options tell.
pub fn for_options_and(class: Option<&ClassHead>, attempt: &AttemptedLaunch) -> Vec<Bytes> {
    that_has(|feature| fits(feature, class, attempt), attempt)
}

/// For the message of an `UnsupportedClassVersionError`.
pub fn for_version_error(message: &[u8], attempt: &AttemptedLaunch) -> Vec<Bytes> {
    let Some((needed, uses_preview)) = java_named_in(message) else { return Vec::new() };
    let main_class = main_class_of(attempt);
    let loads = |feature| feature == needed || feature > needed && !uses_preview;
    that_has(|feature| loads(feature) && fits(feature, main_class.as_ref(), attempt), attempt)
}

/// The release that a class was compiled for, and whether with preview features.
fn java_named_in(message: &[u8]) -> Option<(u32, bool)> {
    let (_, rest) = message.split_once_str("(class file version ")?;
    let (major, minor) = rest.before(")").split_once_str(".")?;
    Some((
        major.decimal::<u32>()?.checked_sub(classfile::MAJOR_OF_JAVA_0.into())?,
        minor == b"65535",
    ))
}

/// Names the nearest release that `fits`, and a pin that asks for one.
pub fn that_has(fits: impl Fn(u32) -> bool, attempt: &AttemptedLaunch) -> Vec<Bytes> {
    let this = attempt.version.feature;
    if fits(this) || os::process::is_secure_execution() {
        return Vec::new();
    }
    let is_handed_over = matches!(attempt.arrival, Arrival::HandedOver(_));
    let allows = |pin: &Pin, feature| pin.wishes().any(|wish| wish.allows(feature));
    let pin = match search::first_of(search::in_files(), &mut Vec::new()) {
        Answer::Pin(pin) => Some(pin),
        Answer::Nothing | Answer::Stay(_) | Answer::Error(_) => None,
    };
    let pin = pin.filter(|pin| !allows(pin, this) && !is_handed_over);
    let is_pinned = |jdk: &Installed| pin.iter().any(|pin| allows(pin, jdk.version.feature));
    let mut installed = jdks::candidates();
    installed.retain(|jdk| fits(jdk.version.feature));
    installed.sort_by_key(|jdk| (!is_pinned(jdk), jdk.version.feature.abs_diff(this)));
    let tool = attempt
        .executable
        .as_deref()
        .and_then(|path| path.file_name())
        .unwrap_or(os::jdk_files::JAVA.as_ref());
    let found = installed
        .iter()
        .filter(|jdk| jdk.can_run(tool.as_ref()))
        .find_map(|jdk| Some((jdk, jdk.folders.tool(tool.as_ref())?)));
    let ran = Installed::at(&attempt.home.root).map_or(attempt.home.root.clone(), |jdk| {
        jdk.folders.surrounding_jdk().unwrap_or(jdk.folders).home
    });
    let ran = message!("this ran on Java {} in {}", this, quoted(&paths::to_bytes(ran)));
    let mut hints = vec![match found {
        Some((jdk, tool)) => {
            let mut command = shell_word(&paths::to_bytes(tool));
            // The default Java would hand the launch over again.
            if is_handed_over
                || attempt.arrival != Arrival::WithoutChoosing && choice::is_default(&jdk.folders)
            {
                command = shell::with_variable("JLI_JDK=own", &command);
            }
            message!("{}, and Java {} fits: {}", ran, jdk.version.feature, command)
        }
        None => message!("{}, and no installed JDK was found that fits", ran),
    }];
    hints.extend(pin.filter(|pin| pin.wishes().count() == pin.values.len()).map(|pin| {
        message!(
            "{}, which was not followed; the default Java follows it under JLI_JDK=auto",
            pin.description()
        )
    }));
    hints
}
