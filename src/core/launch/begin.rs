//! The first stage: the settings, the release and the final arguments.

use super::Launch;
use super::choose;
use crate::choice::JdkSetting;
use crate::command::invocation::Invocation;
use crate::command::preprocess::{OPTIONS_VARIABLE, Preprocessor};
use crate::hints::Arrival;
use crate::installation::identity;
use crate::installation::sources::Sources;
use crate::message;
use crate::os::exec_message::ExecMessage;
use crate::os::thread::SingleThreaded;
use crate::os::{self, jdk_files, re_exec};
use crate::release::Release;
use crate::report::failure::Failure;
use crate::report::trace::Trace;
use crate::runtime::home::Origin;
use crate::runtime::identify;
use crate::runtime::other_jre::SELECTED_VARIABLE;
use crate::splash::Splash;
use crate::text::Bytes;

impl Launch {
    pub(super) fn begin(
        mut invocation: Invocation,
        trace: Trace,
        only_thread: &mut SingleThreaded,
    ) -> Result<Self, Failure> {
        let received = ExecMessage::take(only_thread);
        let re_executed = received.is_re_exec;
        if let Some(change) = received.loader_change {
            os::carrying::restore_loader_variable(change, only_thread);
        }
        if let Some(args) = received.arguments_file.and_then(re_exec::take_arguments) {
            invocation.args = args;
        }
        let origin = Origin::of_this_process(&invocation.program);
        if os::env::is_set(identity::QUESTION_VARIABLE) {
            os::stdio::error_line(std::hint::black_box(identity::MARK).as_bytes());
        }
        let sources = Sources::read(origin.library.as_deref())?;
        let settings = sources.settings();
        let arrival = match received.hand_over_reason {
            Some(reason) => Arrival::HandedOver(reason),
            None if settings.jdk == JdkSetting::Own => Arrival::WithoutChoosing,
            None => Arrival::Direct,
        };
        if !re_executed {
            let stays = match arrival {
                Arrival::Direct => choose::hand_over_if_due(&invocation, &origin, &settings, trace),
                Arrival::WithoutChoosing | Arrival::HandedOver(_) => Ok(()),
            };
            invocation.typed.note.iter().for_each(|note| os::stdio::error_line(note));
            stays?;
            sources.warnings().iter().for_each(|warning| os::stdio::error_line(warning));
        }
        let version = identify::version_of_launch(&invocation, &origin);
        let mut release = Release::of(version).ok_or_else(|| {
            Failure::new(message!(
                "Error: this {} serves JDK 8, and 11 or later, but this is JDK {}.",
                jdk_files::LIBJLI,
                version.feature
            ))
        })?;
        if settings.modern_syntax
            && let Some(modern) = release.modernised()
        {
            release = modern;
            if invocation.tool.is_none() && !re_executed {
                invocation.args = preprocess(&invocation.args, release)?;
            }
        }
        Ok(Self {
            invocation,
            origin,
            settings,
            version,
            release,
            trace,
            arrival,
            started_over: received.has_started_over,
            splash: Splash::inherited(),
            selected_jre: os::env::get(SELECTED_VARIABLE),
            attempt: None,
        })
    }
}

/// What the executables of later releases do before `JLI_Launch`, for JDK 8's that do not.
fn preprocess(args: &[Bytes], release: &'static Release) -> Result<Vec<Bytes>, Failure> {
    let mut preprocessor = Preprocessor::new(&release.syntax);
    let mut expanded = Vec::new();
    if let Some(value) = os::env::get(OPTIONS_VARIABLE) {
        let name = OPTIONS_VARIABLE.as_bytes();
        if let Some(note) = preprocessor.note_for(name, &value) {
            os::stdio::error_line(&note);
        }
        expanded = preprocessor.variable(name, &value, &|| release)?;
    }
    for arg in args {
        match preprocessor.argument(arg, false, &|| release)? {
            Some(replacement) => expanded.extend(replacement),
            None => expanded.push(arg.clone()),
        }
    }
    Ok(expanded)
}
