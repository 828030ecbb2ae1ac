//! Finding the installed JDK that meets a pin.

use std::path::Path;

use super::pin::{Pin, Source};
use super::pin_formats::Value;
use super::{Wish, ranking};
use crate::jdks::places::{self, Manager};
use crate::jdks::{self, Installed};
use crate::os::{ToPath, jdk_files};
use crate::text::Bytes;
use crate::{cat, message};

pub enum Choice {
    Running,
    Other(Installed),
}

impl Pin {
    /// The JDK on which `tool` is to run. The error says why there is none.
    pub fn meet(&self, running: Option<&Installed>, tool: &Path) -> Result<Choice, Bytes> {
        if let Some(choice) = self.first_met(running, tool) {
            return Ok(choice);
        }
        // A JDK with a compiler is whole, so its release never had this tool.
        let has_whole_jdk = || self.first_met(running, Path::new(jdk_files::JAVAC)).is_some();
        if self.source != Source::Setting && has_whole_jdk() {
            return Ok(Choice::Running);
        }
        Err(self.complaint(tool))
    }

    fn first_met(&self, running: Option<&Installed>, tool: &Path) -> Option<Choice> {
        for value in &self.values {
            let choice = match value {
                Value::System => Some(Choice::Running),
                Value::Jdk(wish) => self.meet_wish(wish, running, tool),
                // The pin's own tool might stop here, so a later value would be a guess.
                Value::Unreadable { .. } => return None,
            };
            if choice.is_some() {
                return choice;
            }
        }
        None
    }

    /// The machine is searched only where neither the running JDK nor a name settles it.
    fn meet_wish(&self, wish: &Wish, running: Option<&Installed>, tool: &Path) -> Option<Choice> {
        let name = wish.text.to_path();
        let managers = self.source.managers();
        let fitting = running.filter(|running| ranking::fits(wish, running));
        let is_ideal = fitting.is_some_and(|running| ranking::is_ideal(wish, running));
        let mise_has_its_own =
            || managers.contains(&Manager::Mise) && Manager::Mise.jdk_named(&name).is_some();
        if is_ideal && wish.is_bare_release() && !mise_has_its_own() {
            return Some(Choice::Running);
        }
        let named = places::named(&name, managers);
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
        let advice = self.advice_to_install().map(|line| cat!("\n", line)).unwrap_or_default();
        message!(
            "{}, and no installed JDK fits. {}{}{}",
            self.description(),
            heading,
            found,
            advice
        )
    }
}
