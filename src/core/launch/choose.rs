//! Handing the launch over to the JDK that `JLI_JDK` leads to, before this one has judged anything.

use std::path::Path;

use crate::choice::{self, Policy, Wish, main_class};
use crate::command::invocation::Invocation;
use crate::jdks::{self, Installed};
use crate::os::{self, paths};
use crate::release::{Release, Version};
use crate::report::failure::Failure;
use crate::report::trace::Trace;
use crate::runtime::home::Origin;
use crate::runtime::identify;
use crate::text::Bytes;
use crate::{message, trace};

/// Returns if this JDK is to run, or on failure.
pub(super) fn hand_over_if_due(
    invocation: &Invocation,
    origin: &Origin,
    policy: &Policy,
    trace: Trace,
) -> Result<(), Failure> {
    if *policy == Policy::Own || os::process::is_secure_execution() {
        return Ok(());
    }
    let began = std::time::Instant::now();
    let (Some(executable), Some(version)) =
        (&origin.executable, identify::stated_by_jdk(invocation))
    else {
        return Ok(());
    };
    // A host has done work of its own, and another JDK has no executable like it.
    let running = Installed::at(executable).filter(|jdk| jdk.folders.has_executable(executable));
    let Some(running) = running.filter(|jdk| choice::is_default(&jdk.folders)) else {
        return Ok(());
    };
    let tool = Path::new(executable.file_name().unwrap_or_default());
    let chosen = choose(invocation, policy, &running, version, tool)
        .map_err(|problem| Failure::new(message!("Error: {}", problem)))?;
    trace.elapsed(began, "choose a JDK");
    let Some(jdk) = chosen else { return Ok(()) };

    let next = jdk.home().join("bin").join(tool);
    trace!(trace, "Handing over to {}", next);
    let expands = Release::of(jdk.version)
        .map_or(jdk.version.feature > 8, |release| release.knows_first_app_arg);
    let args = invocation.typed.for_other_launcher(&invocation.args, expands);
    let variables = choice::variables_for(&jdk, policy);
    let variables = variables.each_ref().map(|(name, value)| (*name, value.as_slice()));
    let error =
        os::process::exec(&next, [&paths::to_bytes(&next)].into_iter().chain(&args), &variables);
    Err(Failure::new(message!("Error: cannot run {}: {}", next, os::describe(&error))))
}

fn choose(
    invocation: &Invocation,
    policy: &Policy,
    running: &Installed,
    version: Version,
    tool: &Path,
) -> Result<Option<Installed>, Bytes> {
    let stated = running.version.feature;
    let Some(demand) = policy.demand()? else {
        // If nothing fits, Java says itself that the class is too new.
        let head =
            invocation.tool.is_none().then(|| main_class::head_of(&invocation.args)).flatten();
        let wish = head
            .filter(|head| head.needs_java() > stated)
            .map(|head| Wish::exactly(head.needs_java(), !head.uses_preview));
        return Ok(wish.and_then(|wish| {
            choice::choose(&wish, None, jdks::candidates(), |jdk| jdk.can_run(tool))
        }));
    };
    // Every JDK goes by what the files state, or two could hand over to each other.
    let chosen = demand.meet(Some(running), tool)?;
    if chosen.is_none() && stated != version.feature {
        return Err(message!(
            "{}, and {} is in fact Java {}",
            demand.description(),
            running.description(),
            version.feature
        ));
    }
    Ok(chosen)
}
