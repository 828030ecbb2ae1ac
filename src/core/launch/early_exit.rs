//! Failing outside the stages of a launch.

use crate::installation::settings::Settings;
use crate::report::errors::ErrorDisplay;
use crate::report::failure::Failure;
use crate::{hints, os};

/// Ends the process with a failure from before the settings were read, as in preprocessing.
pub fn exit_early(failure: &Failure, errors: ErrorDisplay) -> ! {
    errors.show_failure(failure, &|| match Settings::load(os::library::own_path().as_deref()) {
        Ok((settings, _)) if settings.hints => hints::for_failure(failure, &[], None),
        _ => Vec::new(),
    });
    os::process::exit(failure.status)
}
