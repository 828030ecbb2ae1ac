//! Failing outside the stages of a launch.

use crate::installation::sources::Sources;
use crate::report::errors::ErrorDisplay;
use crate::report::failure::Failure;
use crate::{hints, os};

/// Ends the process with a failure from before the settings were read, as in preprocessing.
pub fn exit_early(failure: &Failure, errors: ErrorDisplay) -> ! {
    errors.show_failure(failure, &|| match Sources::read(os::library::own_path().as_deref()) {
        Ok(sources) if sources.settings().hints => hints::for_failure(failure, &[], None),
        _ => Vec::new(),
    });
    os::process::exit(failure.status)
}
