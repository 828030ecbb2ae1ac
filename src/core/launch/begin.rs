//! The first stage: the settings, the release and the final arguments.

use std::path::Path;

use super::Launch;
use super::re_exec::STARTED_OVER_VARIABLE;
use crate::command::invocation::Invocation;
use crate::command::preprocess::{OPTIONS_VARIABLE, Preprocessor};
use crate::installation::settings::Settings;
use crate::release::Release;
use crate::report::failure::Failure;
use crate::report::trace::Trace;
use crate::runtime::home::Origin;
use crate::runtime::{handover, identify};
use crate::text::Bytes;
use crate::{message, os};

impl Launch {
    pub(super) fn begin(mut invocation: Invocation, trace: Trace) -> Result<Self, Failure> {
        let re_executed = handover::is_pending();
        if let Some(args) = handover::finish() {
            invocation.args = args;
        }
        let started_over = re_executed && os::env::is_set(STARTED_OVER_VARIABLE);
        if started_over {
            os::env::remove(STARTED_OVER_VARIABLE);
        }
        let origin = Origin::of_this_process(&invocation.program);
        let (settings, warnings) =
            Settings::load(origin.library.as_deref().and_then(Path::parent))?;
        if !re_executed {
            warnings.iter().for_each(|warning| os::stdio::error_line(warning));
        }
        let feature = identify::feature_of_launch(&invocation, &origin);
        let mut release = Release::of(feature).ok_or_else(|| {
            Failure::new(message!(
                "Error: this libjli.so serves JDK 8, and 11 or later, but this is JDK {}.",
                feature
            ))
        })?;
        if let Some(modern) = release.modernised().filter(|_| settings.modern_syntax) {
            release = modern;
            if invocation.tool.is_none() && !re_executed {
                invocation.args = preprocess(&invocation.args, release)?;
            }
        }
        Ok(Self {
            invocation,
            origin,
            settings,
            feature,
            release,
            trace,
            started_over,
            scene: None,
        })
    }
}

/// What the executables of later releases do before `JLI_Launch`, for JDK 8's that do not.
fn preprocess(args: &[Bytes], release: &'static Release) -> Result<Vec<Bytes>, Failure> {
    let mut preprocessor = Preprocessor::new(&release.syntax);
    let mut expanded = Vec::new();
    if let Some(value) = os::env::get(OPTIONS_VARIABLE) {
        let name = OPTIONS_VARIABLE.as_bytes();
        preprocessor.note_for(name, &value).iter().for_each(|note| os::stdio::error_line(note));
        expanded = preprocessor.variable(name, &value, &|| release)?;
    }
    for arg in args {
        expanded.extend(
            preprocessor.argument(arg, false, &|| release)?.unwrap_or_else(|| vec![arg.clone()]),
        );
    }
    Ok(expanded)
}
