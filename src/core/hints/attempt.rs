//! What was about to run, and on what.

use std::path::PathBuf;
use std::sync::Arc;

use super::wording::quoted;
use crate::command::Plan;
use crate::command::classify::{Kind, ValueOption, leading};
use crate::command::preprocess::OPTIONS_VARIABLE;
use crate::command::vm_options::{self, VmOption, VmOptions};
use crate::os::{self, locale};
use crate::release::{Release, Version};
use crate::runtime::home::Home;
use crate::text::{Bytes, BytesExt};
use crate::{cat, message};

/// How the launch has come to this JDK.
#[derive(Clone, PartialEq)]
pub enum Arrival {
    /// `JLI_JDK` is `own`.
    WithoutChoosing,
    /// `JLI_JDK` could have led to another JDK.
    Direct,
    /// With the reason, such as `/app/.java-version asks for 21`.
    HandedOver(Bytes),
}

impl Arrival {
    pub(super) fn hint(&self) -> Option<Bytes> {
        let Self::HandedOver(reason) = self else { return None };
        Some(message!(
            "{}, so this did not run on the default Java; for that, set JLI_JDK=own",
            reason
        ))
    }
}

pub struct AttemptedLaunch {
    pub plan: Arc<Plan>,
    pub options: Arc<VmOptions>,
    pub home: Home,
    pub version: Version,
    pub release: &'static Release,
    pub arrival: Arrival,
    pub is_tool: bool,
    pub executable: Option<PathBuf>,
    pub locale: Option<locale::Setting>,
    /// The arguments up to the class or jar, which is the last of them.
    pub leading_args: Vec<Bytes>,
    pub class_path_variable: Option<Bytes>,
}

impl AttemptedLaunch {
    /// Whether the VM passes over the options that it does not know.
    pub(super) fn ignores_unknown_options(&self) -> bool {
        self.options.is_on("IgnoreUnrecognizedVMOptions") == Some(true)
    }

    /// The class path as the user wrote it, and what it was given with.
    pub(super) fn stated_class_path(&self) -> Option<(&[u8], &'static str)> {
        let mut stated = self.class_path_variable.as_deref().map(|path| (path, "CLASSPATH"));
        for token in leading(&self.leading_args, &self.release.syntax) {
            if let Kind::Value { option: ValueOption::ClassPath, inline } = token.kind {
                stated = inline.or(token.next_as_value).map(|path| (path, "-cp"));
            }
        }
        stated
    }

    /// An option, and where it came from. Only for use before the VM exists.
    pub(super) fn with_origin(&self, option: VmOption) -> Bytes {
        let is_it = |arg: &[u8]| arg.after_prefix("-J").unwrap_or(arg) == option.text;
        let given = os::process::own_arguments();
        let variable = vm_options::options_in(OPTIONS_VARIABLE);
        let files: Vec<_> =
            variable.iter().chain(&given).filter(|arg| arg.starts_with(b"@")).collect();
        // The same text may have been given in several places, and the variable's comes first.
        let earlier =
            self.options.iter().take_while(|other| !std::ptr::eq(other.text, option.text));
        let repeats = earlier
            .filter(|other| other.given_by == option.given_by && other.text == option.text)
            .count();
        let reads_variable = self.release.syntax.long_options && !self.is_tool;
        let origin = match (option.variable(), files.as_slice()) {
            (Some(name), _) => name.into(),
            _ if reads_variable && variable.iter().filter(|arg| is_it(arg)).count() > repeats => {
                OPTIONS_VARIABLE.into()
            }
            _ if given.iter().any(|arg| is_it(arg)) => message!("the command line"),
            _ if self.is_tool => message!("the tool's own options"),
            (_, []) => message!("the command line"),
            (_, [file]) => cat!("the argument file ", file),
            _ => message!("an argument file"),
        };
        message!("{} from {}", quoted(option.text), origin)
    }
}
