//! Handing the launch over to the JDK that `JLI_JDK` leads to, before this one has judged anything.

use std::io::IsTerminal;
use std::path::Path;

use crate::choice::precedence::{self, Facts, Rule};
use crate::choice::search::{self, Answer};
use crate::choice::{self, Choice, JdkSetting, Pin, Releases, needs, ranking};
use crate::command::invocation::Invocation;
use crate::installation::in_jdk::Launcher;
use crate::installation::settings::Settings;
use crate::jdks::{self, Installed, places};
use crate::os::exec_message::ExecMessage;
use crate::os::{self, ToPath, paths};
use crate::release::{Release, Version};
use crate::report::failure::Failure;
use crate::report::trace::Trace;
use crate::runtime::home::Origin;
use crate::runtime::identify;
use crate::text::Bytes;
use crate::{hints, message, trace};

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

/// Returns if this JDK is to run, or on failure.
pub(super) fn hand_over_if_due(
    invocation: &Invocation,
    origin: &Origin,
    settings: &Settings,
    trace: Trace,
) -> Result<(), Failure> {
    let began = std::time::Instant::now();
    let (Some(executable), Some(version)) =
        (&origin.executable, identify::stated_by_jdk(invocation))
    else {
        return Ok(());
    };
    // A host has done work of its own, and another JDK has no executable like it.
    let running = Installed::at(executable).filter(|jdk| jdk.folders.has_executable(executable));
    let Some(running) = running else { return Ok(()) };
    let facts = Facts {
        is_privileged: os::process::is_secure_execution(),
        is_named_by_path: !choice::is_default(&running.folders),
        is_started_by_jvm: false,
        manager: os::process::started_as().and_then(|path| places::manager_on_the_way(&path)),
        has_variable: search::has_variable(),
    };
    let stays = |facts| {
        let Rule::Stay(chosen) = precedence::rule(&settings.jdk, facts) else { return false };
        trace!(trace, "Keeping this JDK, because {}", chosen.text());
        true
    };
    if stays(facts) {
        return Ok(());
    }
    let tool = Path::new(executable.file_name().unwrap_or_default());
    let mut warnings = Vec::new();
    let answer = precedence::rule(&settings.jdk, facts).read(&mut warnings);
    let chosen = Chooser { invocation, settings, running, version, tool }.choose(answer);
    // This fact costs the most, so it is learnt only if it would make a difference.
    let changes_launch = !matches!(chosen, Ok(None)) || !warnings.is_empty();
    let program = &invocation.program;
    let is_started_by_jvm =
        changes_launch && paths::has_separator(program) && os::parent::is_jvm_that_started(program);
    if stays(Facts { is_started_by_jvm, ..facts }) {
        return Ok(());
    }
    trace.elapsed(began, "choose a JDK");
    warnings.iter().for_each(|warning| os::stdio::error_line(warning));
    match chosen {
        Ok(None) => Ok(()),
        Ok(Some(hand_over)) => Err(hand_over.exec(invocation, tool, settings, trace)),
        Err(problem) => Err(Failure::new(message!("Error: {}", problem))),
    }
}

impl HandOver {
    /// Returns only on failure.
    fn exec(
        &self,
        invocation: &Invocation,
        tool: &Path,
        settings: &Settings,
        trace: Trace,
    ) -> Failure {
        let Self { jdk, reason } = self;
        let next = jdk.home().join("bin").join(tool);
        trace!(trace, "Handing over to {}", next);
        if settings.hints && std::io::stderr().is_terminal() {
            os::stdio::error_line(&hints::for_hand_over(&jdk.description(), reason));
        }
        let expands = Release::of(jdk.version)
            .map_or(jdk.version.feature > 8, |release| release.knows_first_app_arg);
        let args = invocation.typed.for_other_launcher(&invocation.args, expands);

        let launcher = Launcher::of(jdk, tool);
        // The other JDK may have stored another setting, and another version would choose by its own rules.
        let setting =
            if launcher == Launcher::AnotherVersion { &JdkSetting::Own } else { &settings.jdk };
        let mut own_variables = vec![(choice::SETTING, setting.text().to_vec())];
        let carrier = (launcher == Launcher::ReplaceableStock)
            .then(|| os::carrying::variable_for_other_jdk(&next));
        let (loader_variable, loader_change) = carrier.flatten().unzip();
        // Any other library would leave the message in the program's environment.
        if launcher == Launcher::ThisVersion || loader_change.is_some() {
            let message = ExecMessage {
                loader_change,
                hand_over_reason: Some(reason.clone()),
                ..ExecMessage::default()
            };
            own_variables.push(message.to_variable());
        }
        own_variables.extend(loader_variable);
        let mut variables = choice::variables_for(jdk);
        variables.extend(own_variables.iter().map(|(name, value)| (*name, value.to_path().into())));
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
    fn choose(&self, answer: Answer) -> Result<Option<HandOver>, Bytes> {
        let pin = match answer {
            Answer::Pin(pin) => pin,
            Answer::Nothing => return Ok(self.for_class_that_is_too_new()),
            Answer::Stay(_) => return Ok(None),
            Answer::Error(problem) => return Err(problem),
        };
        let pinned = pin.meet(Some(&self.running), self.tool);
        let feature = match &pinned {
            Ok(Choice::Running) => Some(self.running.version.feature),
            Ok(Choice::Other(jdk)) => Some(jdk.version.feature),
            Err(_) => pin.wishes().find_map(|wish| match wish.releases {
                Releases::Exactly(feature) => Some(feature),
                _ => None,
            }),
        };
        match feature.and_then(|feature| self.for_outside_tool(&pin, feature)) {
            Some(Choice::Running) => return Ok(None),
            Some(Choice::Other(jdk)) => {
                let reason = message!("{}, on which this program cannot run", pin.description());
                return Ok(Some(HandOver { jdk, reason }));
            }
            None => {}
        }
        match pinned? {
            Choice::Other(jdk) => Ok(Some(HandOver { jdk, reason: pin.description() })),
            // Every JDK goes by what the files state, or two could hand over to each other.
            Choice::Running if self.running.version.feature != self.version.feature => {
                Err(message!(
                    "{}, and {} is in fact Java {}",
                    pin.description(),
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

    /// A JDK for a program from outside the project that the `pinned` release would refuse.
    fn for_outside_tool(&self, pin: &Pin, pinned: u32) -> Option<Choice> {
        let project = pin.source.project()?;
        let class = self.main_class()?;
        // JDK 8 would not read those of `JDK_JAVA_OPTIONS`.
        let typed = self.invocation.typed.for_other_launcher(&self.invocation.args, false);
        let options = needs::decisive_options(&typed, self.settings.modern_syntax);
        let fits = |feature| needs::are_met(feature, Some(&class.head), &options);
        if fits(pinned) || is_part_of(project, &class.place) {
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

/// Whether the program in this jar or folder is the project's own. In a user's home, hidden folders hold tools.
fn is_part_of(project: &Path, place: &Path) -> bool {
    let real = paths::real(place).unwrap_or_else(|_| place.into());
    let Ok(inside) = real.strip_prefix(project) else { return false };
    !(paths::to_bytes(inside).starts_with(b".") && places::is_home_of_user(project))
}
