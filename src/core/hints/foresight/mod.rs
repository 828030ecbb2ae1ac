//! Failures in which the VM ends the process as it is created, and runs no exit handler.
//!
//! Their hints must come first, so these rules run at every launch. Each has to be cheap where all is
//! well, and may speak only if the failure is certain.

mod agents;
mod heap;
mod modules;
mod runtime;

use std::path::Path;

use super::AttemptedLaunch;
use super::search_path::SearchPath;
use crate::command::vm_options;
use crate::message;
use crate::text::{Bytes, BytesExt};

const RULES: [fn(&AttemptedLaunch) -> Option<Bytes>; 10] = [
    agents::unusable_agent,
    agents::debugger_twice,
    heap::two_collectors,
    heap::size_without_unit,
    heap::initial_above_largest,
    heap::beyond_address_space,
    modules::missing_module,
    runtime::deleted_working_directory,
    runtime::system_class_loader,
    security_manager,
];

/// With these the VM may choose sizes of its own, or finish before it gets to the failure.
const UNFORESEEABLE: &[&str] = &[
    "-XX:+AggressiveHeap",
    "-XX:+PrintFlags",
    "-XX:+PrintSharedArchive",
    "-XX:+JVMCIPrint",
    "-XX:+DumpSharedSpaces",
    "-XX:AOTMode=",
    "-Xshare:dump",
    "-Xinternalversion",
    "-Djdk.module.validation",
    "-Djdk.module.minimumBoot",
];

pub fn certain_failures(attempt: &AttemptedLaunch, libjvm: &Path) -> Vec<Bytes> {
    // No option that is built into such a runtime could make up for its classes.
    if let Some(hint) = runtime::damaged_classes(attempt, libjvm) {
        return Vec::from_iter(is_foreseeable(attempt).then_some(hint));
    }
    let hints: Vec<_> = RULES.iter().filter_map(|rule| rule(attempt)).collect();
    let has_no_built_in_options = || {
        vm_options::built_into_runtime(&attempt.home.root).is_ok_and(|options| options.is_empty())
    };
    if hints.is_empty() || is_foreseeable(attempt) && has_no_built_in_options() {
        hints
    } else {
        Vec::new()
    }
}

fn is_foreseeable(attempt: &AttemptedLaunch) -> bool {
    let asks_for_help =
        |option: &[u8]| option.starts_with_any(&["-X", "-agent"]) && option.ends_with(b"help");
    !attempt.options.has(vm_options::HIDING)
        && !attempt.options.has(UNFORESEEABLE)
        && !attempt.options.iter().any(|option| asks_for_help(option.text))
}

fn security_manager(attempt: &AttemptedLaunch) -> Option<Bytes> {
    let (option, rest) = attempt.options.last(&["-Djava.security.manager"])?;
    let value = if rest.is_empty() { rest } else { rest.after_prefix("=")? };
    let problem = match attempt.version.feature {
        24.. if value != b"disallow" => "asks for the security manager, which Java 24 removed",
        11 if value.is_any(&["allow", "disallow"]) && !may_be_a_class(value, attempt) => {
            "needs Java 12 or later; this is Java 11"
        }
        _ => return None,
    };
    Some(message!("{} {}; leave it out", attempt.with_origin(option), problem))
}

/// Ant has had a class named `allow` for this very reason.
fn may_be_a_class(name: &[u8], attempt: &AttemptedLaunch) -> bool {
    let class_path = attempt.options.class_path().unwrap_or(b".");
    attempt.options.has(&["-Xbootclasspath", "-javaagent", "-Djava.system.class.loader"])
        || SearchPath::new(class_path).has(name)
}
