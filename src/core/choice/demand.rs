//! Meeting what a pin or the setting asks for.

use std::path::Path;

use super::pin::Pin;
use super::pin_formats::Request;
use super::{Wish, ranking};
use crate::jdks::{self, Installed, places};
use crate::os::{ToPath, paths};
use crate::text::Bytes;
use crate::{cat, message};

pub const SETTING: &str = "JLI_JDK";

/// What is asked for, and by whom.
pub struct Demand {
    pub requests: Vec<Request>,
    /// `None` for the setting.
    pub pin: Option<Pin>,
}

pub enum Choice {
    Running,
    Other(Installed),
}

impl Demand {
    pub fn wishes(&self) -> impl Iterator<Item = &Wish> {
        self.requests.iter().filter_map(|request| match request {
            Request::Jdk(wish) => Some(wish),
            Request::System | Request::Unreadable { .. } => None,
        })
    }

    /// The JDK on which `tool` is to run. The error says why there is none.
    pub fn meet(&self, running: Option<&Installed>, tool: &Path) -> Result<Choice, Bytes> {
        for (index, request) in self.requests.iter().enumerate() {
            let choice = match request {
                Request::System => Some(Choice::Running),
                Request::Jdk(wish) => self.meet_wish(wish, running, tool),
                Request::Unreadable { line, text } if index == 0 => {
                    return Err(self.complaint_about_text(*line, text));
                }
                // The file's own tool might stop here, so a later value would be a guess.
                Request::Unreadable { .. } => break,
            };
            if let Some(choice) = choice {
                return Ok(choice);
            }
        }
        Err(self.complaint(tool))
    }

    /// The machine is searched only where neither the running JDK nor a name settles it.
    fn meet_wish(&self, wish: &Wish, running: Option<&Installed>, tool: &Path) -> Option<Choice> {
        let fitting = running.filter(|running| ranking::fits(wish, running));
        let is_ideal = fitting.is_some_and(|running| ranking::is_ideal(wish, running));
        if is_ideal && wish.is_bare_release() {
            return Some(Choice::Running);
        }
        let managers = self.pin.as_ref().map_or(&[][..], Pin::managers);
        let named = places::named(&wish.text.to_path(), managers);
        let named = named.iter().filter_map(|place| Installed::at(place));
        // A folder's number may be a mere count.
        for jdk in named.filter(|jdk| !wish.is_bare_release() || ranking::fits(wish, jdk)) {
            if running.is_some_and(|running| running.folders.libraries == jdk.folders.libraries) {
                return Some(Choice::Running);
            }
            if jdk.can_run(tool) {
                return Some(Choice::Other(jdk));
            }
        }
        if is_ideal {
            return Some(Choice::Running);
        }
        let better = ranking::best(wish, fitting, jdks::candidates(), |jdk| jdk.can_run(tool));
        better.map(Choice::Other).or(fitting.map(|_| Choice::Running))
    }

    fn asker(&self) -> Bytes {
        self.pin.as_ref().map_or(SETTING.into(), |pin| paths::to_bytes(&pin.file))
    }

    /// As in `/app/.java-version asks for 21`.
    pub fn description(&self) -> Bytes {
        let names = self.requests.iter().map_while(|request| match request {
            Request::Jdk(wish) => Some(wish.text.as_slice()),
            Request::System => Some(b"system"),
            Request::Unreadable { .. } => None,
        });
        message!("{} asks for {}", self.asker(), Vec::from_iter(names).join(&b" or "[..]))
    }

    fn complaint_about_text(&self, line: usize, text: &[u8]) -> Bytes {
        message!(
            "line {} of {}: '{}' names no Java version; write one such as 21, 17+ or temurin-21",
            line,
            self.asker(),
            text.get(..80).unwrap_or(text).escape_ascii().to_string()
        )
    }

    fn complaint(&self, tool: &Path) -> Bytes {
        let (fit, passed_over) = jdks::survey(&places::all());
        let describe = |jdk: &Installed| match (jdk.folders.tool(tool), jdk.check(tool)) {
            (None, _) => cat!(jdk.description(), ", without ", tool),
            (_, Err(reason)) => cat!(jdk.description(), ", but ", reason.text()),
            (Some(_), Ok(())) => jdk.description(),
        };
        let found = fit.iter().map(describe).chain(passed_over.iter().map(|jdk| jdk.description()));
        let found = Bytes::from_iter(found.flat_map(|line| cat!("\n  ", line)));
        let heading = if found.is_empty() { "No JDK was found." } else { "These were found:" };
        let advice =
            self.pin.iter().zip(self.wishes()).map(|(pin, wish)| pin.advice_to_install(wish));
        let advice = Bytes::from_iter(advice.flat_map(|line| cat!("\n", line)));
        message!(
            "{}, and no installed JDK fits. {}{}{}",
            self.description(),
            heading,
            found,
            advice
        )
    }
}
