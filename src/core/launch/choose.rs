//! Handing the launch over to the JDK that `JLI_JDK` leads to, before this one has judged anything.

use std::path::Path;

use crate::choice::{self, Choice, Demand, Policy, Releases, needs, ranking};
use crate::command::invocation::Invocation;
use crate::installation::in_jdk::Launcher;
use crate::installation::settings::Settings;
use crate::jdks::{self, Installed};
use crate::os::thread::SingleThreaded;
use crate::os::{self, paths};
use crate::release::{Release, Version};
use crate::report::failure::Failure;
use crate::report::trace::Trace;
use crate::runtime::home::Origin;
use crate::runtime::identify;
use crate::text::Bytes;
use crate::{cat, message, trace};

/// Tells the chosen JDK why it was chosen. The value is its executable, a line end, and the reason. The
/// first keeps a stray copy from meaning anything.
pub(super) const REASON_VARIABLE: &str = "_JLI_CHOSEN";

struct HandOver {
    jdk: Installed,
    reason: Bytes,
}

/// The default JDK, and the launch that has reached it.
struct Chooser<'a> {
    invocation: &'a Invocation,
    settings: &'a Settings,
    running: Installed,
    /// As its executable states it.
    version: Version,
    tool: &'a Path,
}

pub(super) fn reason_for_child(executable: &Path, reason: &[u8]) -> Bytes {
    cat!(paths::real(executable).unwrap_or_default(), "\n", reason)
}

/// Why another JDK has handed this launch over, if one has.
pub(super) fn take_reason(origin: &Origin, only_thread: &mut SingleThreaded) -> Option<Bytes> {
    let value = os::env::get(REASON_VARIABLE)?;
    let reason = value.strip_prefix(&*reason_for_child(origin.executable.as_ref()?, b""))?;
    os::env::remove(only_thread, REASON_VARIABLE);
    Some(reason.into())
}

/// Returns if this JDK is to run, or on failure.
pub(super) fn hand_over_if_due(
    invocation: &Invocation,
    origin: &Origin,
    settings: &Settings,
    trace: Trace,
) -> Result<(), Failure> {
    if os::process::is_secure_execution() {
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
    let mut warnings = Vec::new();
    let chosen = Chooser { invocation, settings, running, version, tool }.choose(&mut warnings);
    // Asked last, since it costs the most. A build tool has made its own choice, as with a toolchain.
    let changes_launch = !matches!(chosen, Ok(None)) || !warnings.is_empty();
    let program = &invocation.program;
    if changes_launch && paths::has_separator(program) && os::parent::is_jvm_that_started(program) {
        trace!(trace, "Not choosing a JDK: a JVM has started this one by its path");
        return Ok(());
    }
    trace.elapsed(began, "choose a JDK");
    warnings.iter().for_each(|warning| os::stdio::error_line(warning));
    match chosen {
        Ok(None) => Ok(()),
        Ok(Some(hand_over)) => Err(hand_over.exec(invocation, tool, &settings.jdk, trace)),
        Err(problem) => Err(Failure::new(message!("Error: {}", problem))),
    }
}

impl HandOver {
    /// Returns only on failure.
    fn exec(&self, invocation: &Invocation, tool: &Path, policy: &Policy, trace: Trace) -> Failure {
        let Self { jdk, reason } = self;
        let next = jdk.home().join("bin").join(tool);
        trace!(trace, "Handing over to {}", next);
        let expands = Release::of(jdk.version)
            .map_or(jdk.version.feature > 8, |release| release.knows_first_app_arg);
        let args = invocation.typed.for_other_launcher(&invocation.args, expands);

        let mut variables = choice::variables_for(jdk);
        // The other JDK may have stored another policy.
        variables.push((choice::SETTING, policy.text().into()));
        let launcher = Launcher::of(jdk, tool);
        let preload =
            (launcher == Launcher::ReplaceableStock).then(|| os::carrying::into(&next)).flatten();
        // Any other library would leave the reason in the program's environment.
        if launcher == Launcher::ThisVersion || preload.is_some() {
            variables.push((REASON_VARIABLE, reason_for_child(&next, reason)));
        }
        variables.extend(preload.into_iter().flatten());
        let variables =
            Vec::from_iter(variables.iter().map(|(name, value)| (*name, value.as_slice())));
        let error = os::process::exec(
            &next,
            [&paths::to_bytes(&next)].into_iter().chain(&args),
            &variables,
        );
        Failure::new(message!("Error: cannot run {}: {}", next, os::describe(&error)))
    }
}

impl Chooser<'_> {
    /// `None` if the running JDK is to go on.
    fn choose(&self, warnings: &mut Vec<Bytes>) -> Result<Option<HandOver>, Bytes> {
        let Some(demand) = self.settings.jdk.demand(warnings)? else {
            return Ok(self.for_class_that_is_too_new());
        };
        let demanded = demand.meet(Some(&self.running), self.tool);
        let feature = match &demanded {
            Ok(Choice::Running) => Some(self.running.version.feature),
            Ok(Choice::Other(jdk)) => Some(jdk.version.feature),
            Err(_) => demand.wishes().find_map(|wish| match wish.releases {
                Releases::Exactly(feature) => Some(feature),
                _ => None,
            }),
        };
        match feature.and_then(|feature| self.for_outside_tool(&demand, feature)) {
            Some(Choice::Running) => return Ok(None),
            Some(Choice::Other(jdk)) => {
                let reason = message!("{}, on which this program cannot run", demand.description());
                return Ok(Some(HandOver { jdk, reason }));
            }
            None => {}
        }
        match demanded? {
            Choice::Other(jdk) => Ok(Some(HandOver { jdk, reason: demand.description() })),
            // Every JDK goes by what the files state, or two could hand over to each other.
            Choice::Running if self.running.version.feature != self.version.feature => {
                Err(message!(
                    "{}, and {} is in fact Java {}",
                    demand.description(),
                    self.running.description(),
                    self.version.feature
                ))
            }
            Choice::Running => Ok(None),
        }
    }

    fn main_class(&self) -> Option<needs::MainClass> {
        self.invocation.tool.is_none().then(|| needs::main_class(&self.invocation.args))?
    }

    /// If nothing fits, Java says itself that the class is too new.
    fn for_class_that_is_too_new(&self) -> Option<HandOver> {
        let head = self.main_class()?.head;
        if head.needs_java() <= self.running.version.feature {
            return None;
        }
        let jdk = self.oldest_that(|feature| needs::are_met(feature, Some(&head), &[]))?;
        Some(HandOver { jdk, reason: message!("the main class needs Java {}", head.needs_java()) })
    }

    /// A JDK for a program from outside the project, such as a language server, that the `pinned` release
    /// would refuse.
    fn for_outside_tool(&self, demand: &Demand, pinned: u32) -> Option<Choice> {
        let (pin, class) = (demand.pin.as_ref()?, self.main_class()?);
        // JDK 8 would not read those of `JDK_JAVA_OPTIONS`.
        let typed = self.invocation.typed.for_other_launcher(&self.invocation.args, false);
        let options = needs::decisive_options(&typed, self.settings.modern_syntax);
        let fits = |feature| needs::are_met(feature, Some(&class.head), &options);
        if fits(pinned) || pin.covers(&class.place) {
            return None;
        }
        if fits(self.running.version.feature) {
            return Some(Choice::Running);
        }
        self.oldest_that(fits).map(Choice::Other)
    }

    fn oldest_that(&self, fits: impl Fn(u32) -> bool) -> Option<Installed> {
        let mut installed = jdks::candidates();
        installed.retain(|jdk| fits(jdk.version.feature));
        ranking::sort_oldest_release_first(&mut installed);
        installed.into_iter().find(|jdk| jdk.can_run(self.tool))
    }
}
