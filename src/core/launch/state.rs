//! What the stages of a launch share.

use std::sync::Arc;

use crate::command::invocation::Invocation;
use crate::hints::{Arrival, AttemptedLaunch};
use crate::installation::settings::Settings;
use crate::release::{Release, Version};
use crate::report::trace::Trace;
use crate::runtime::home::Origin;
use crate::splash::Splash;
use crate::text::Bytes;

pub struct Launch {
    pub invocation: Invocation,
    pub origin: Origin,
    pub settings: Settings,
    pub version: Version,
    pub release: &'static Release,
    pub trace: Trace,
    pub arrival: Arrival,
    /// An earlier image of this process has given up its VM.
    pub started_over: bool,
    pub splash: Splash,
    /// Once a JRE has been selected, the value that tells the next image not to select again.
    pub selected_jre: Option<Bytes>,
    /// What is about to run, once that is known.
    pub attempt: Option<Arc<AttemptedLaunch>>,
}
