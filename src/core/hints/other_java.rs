//! Naming an installed JDK that fits, where a class or an option needs another Java.

use super::wording::{quoted, shell_word};
use super::{AttemptedLaunch, option_history};
use crate::choice::{Policy, main_class};
use crate::formats::classfile::ClassHead;
use crate::jdks::{self, Installed};
use crate::message;
use crate::os::{self, paths};
use crate::text::Bytes;

/// Whether a release takes the launch's options, and loads `class`.
pub fn fits(feature: u32, class: Option<&ClassHead>, attempt: &AttemptedLaunch) -> bool {
    let loads = |head: &ClassHead| {
        head.needs_java() == feature || head.needs_java() < feature && !head.uses_preview
    };
    let takes = |option: &[u8]| {
        option_history::too_old(option, feature).is_none()
            && option_history::too_new(option, feature).is_none()
    };
    class.is_none_or(loads) && attempt.options.iter().all(|option| takes(option.text))
}

/// The launch's main class, as a launcher that knows all options would find it.
pub fn main_class_of(attempt: &AttemptedLaunch) -> Option<ClassHead> {
    let own_args = attempt.plan.target.iter().flat_map(|target| &target.args);
    main_class::head_of(&Vec::from_iter(attempt.leading_args.iter().chain(own_args).cloned()))
        .filter(|_| !attempt.is_tool)
}

/// Nothing if this JDK fits, as far as `class` and the options tell.
pub fn for_options_and(class: Option<&ClassHead>, attempt: &AttemptedLaunch) -> Vec<Bytes> {
    that_has(|feature| fits(feature, class, attempt), attempt)
}

/// Names the nearest release that `fits`, and a pin that asks for one.
pub fn that_has(fits: impl Fn(u32) -> bool, attempt: &AttemptedLaunch) -> Vec<Bytes> {
    let this = attempt.version.feature;
    if fits(this) || os::process::is_secure_execution() {
        return Vec::new();
    }
    let pin = Policy::Auto
        .demand()
        .ok()
        .flatten()
        .filter(|pin| !pin.wishes.iter().flatten().any(|wish| wish.allows(this)));
    let is_pinned = |jdk: &Installed| {
        pin.iter()
            .flat_map(|pin| &pin.wishes)
            .flatten()
            .any(|wish| wish.allows(jdk.version.feature))
    };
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
        .filter(|jdk| jdk.is_usable())
        .find_map(|jdk| Some((jdk, jdk.tool(tool.as_ref())?)));
    let ran = Installed::at(&attempt.home.root).map_or(attempt.home.root.clone(), |jdk| {
        jdk.folders.surrounding_jdk().unwrap_or(jdk.folders).home
    });
    let ran = message!("this ran on Java {} in {}", this, quoted(&paths::to_bytes(ran)));
    let mut hints = vec![match found {
        Some((jdk, tool)) => message!(
            "{}, and Java {} fits: {}",
            ran,
            jdk.version.feature,
            shell_word(&paths::to_bytes(tool))
        ),
        None => message!("{}, and no installed JDK was found that fits", ran),
    }];
    hints.extend(pin.filter(|pin| pin.wishes.iter().all(Option::is_some)).map(|pin| {
        message!(
            "{}, which was not followed; the default Java follows it under JLI_JDK=auto",
            pin.description()
        )
    }));
    hints
}
