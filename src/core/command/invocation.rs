//! What the executable passes to `JLI_Launch`, as Rust values.

use super::typed::Typed;
use crate::release::Release;
use crate::report::errors::ErrorDisplay;
use crate::report::trace::Trace;
use crate::text::Bytes;
use crate::text::command_line::Word;
use crate::trace;

#[derive(Clone, Debug, Default)]
pub struct Invocation {
    /// `argv[0]`.
    pub program: Bytes,
    /// The rest of `argv`.
    pub args: Vec<Bytes>,
    /// `None` for `java` itself.
    pub tool: Option<Tool>,
    pub full_version: Bytes,
    pub dot_version: Bytes,
    pub program_name: Bytes,
    pub launcher_name: Bytes,
    pub machine_class: MachineClassPolicy,
    /// What `JLI_GetAppArgIndex` answers.
    pub app_arg_index: i32,
    /// What `JLI_GetStdArgs` answers, on a platform where the launcher splits its own command line.
    pub words: Option<Vec<Word>>,
    pub typed: Typed,
    pub errors: ErrorDisplay,
}

/// What is built into `javac`, `jar` and the other tools.
#[derive(Clone, Debug, Default)]
pub struct Tool {
    pub built_in_args: Vec<Bytes>,
    /// Entries relative to the JDK's home.
    pub class_path: Vec<Bytes>,
    pub expands_wildcards: bool,
}

impl Tool {
    pub fn is_javac(&self) -> bool {
        self.built_in_args.iter().any(|arg| arg == b"com.sun.tools.javac.Main")
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum MachineClassPolicy {
    #[default]
    Probe,
    NeverServer,
    AlwaysServer,
}

impl Invocation {
    pub fn argv(&self) -> impl Iterator<Item = &Bytes> {
        std::iter::once(&self.program).chain(&self.args)
    }

    /// Writes the opening of the trace.
    pub fn describe(&self, release: &Release, selected_by_other_jre: bool, trace: Trace) {
        if !trace.on {
            return;
        }
        let style = &release.trace;
        trace!(trace, "Launcher state:");
        if style.shows_preprocessing {
            trace!(trace, "\tFirst application arg index: {}", self.app_arg_index);
        }
        trace!(trace, "\tdebug:on\n\tjavargs:{}", if self.tool.is_some() { "on" } else { "off" });
        trace!(trace, "\tprogram name:{}", self.program_name);
        trace!(trace, "\tlauncher name:{}", self.launcher_name);
        trace!(trace, "\tjavaw:{}", if self.errors.has_boxes() { "on" } else { "off" });
        trace!(trace, "\tfullversion:{}", self.full_version);
        if release.has_machine_classes {
            let policy = match self.machine_class {
                MachineClassPolicy::Probe => "DEFAULT_ERGONOMICS_POLICY",
                MachineClassPolicy::NeverServer => "NEVER_ACT_AS_A_SERVER_CLASS_MACHINE",
                MachineClassPolicy::AlwaysServer => "ALWAYS_ACT_AS_A_SERVER_CLASS_MACHINE",
            };
            trace!(trace, "\tdotversion:{}\n\tergo_policy:{}", self.dot_version, policy);
        }
        if style.mentions_jre_selection && selected_by_other_jre {
            trace!(trace, "Launched through Multiple JRE (mJRE) support");
        }
        if style.shows_preprocessing {
            trace!(trace, "Java args:");
            for (index, arg) in self.tool.iter().flat_map(|tool| &tool.built_in_args).enumerate() {
                trace!(trace, "jargv[{}] = {}", index, arg);
            }
        }
        trace!(trace, "Command line args:");
        for (index, arg) in self.argv().enumerate() {
            trace!(trace, "argv[{}] = {}", index, arg);
        }
    }
}
