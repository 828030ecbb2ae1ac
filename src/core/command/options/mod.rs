//! Reading the options, in order, into a [`Plan`].

mod implied;

use std::ops::ControlFlow;

use super::classify::{Kind, ModuleFlag, Query, Token, ValueOption, leading};
use super::{Mode, Plan, Stream, Usage, old_options};
use crate::command::invocation::Tool;
use crate::command::wildcards;
use crate::release::{Modules, Release};
use crate::report::failure::Failure;
use crate::report::trace::Note;
use crate::text::{Bytes, BytesExt};
use crate::{cat, message};

const DIAGNOSTICS: &str = "-Dsun.java.launcher.diag=true";

/// Everything but the arguments that a plan depends on.
pub struct Circumstances<'a> {
    pub release: &'a Release,
    pub tool: Option<&'a Tool>,
    /// The home that a tool's class path is relative to.
    pub application_home: Option<&'a [u8]>,
    pub class_path_variable: Option<Bytes>,
    pub sorted_wildcards: bool,
    pub tracing: bool,
    pub pid: u32,
}

/// Stock reads options after it has loaded libjvm, so warnings and a refusal wait until then.
pub struct Reading {
    /// Complete only if there is no refusal.
    pub plan: Plan,
    pub notes: Vec<Note>,
    /// Those about the target, which follow any check of its jar.
    pub target_notes: Vec<Note>,
    pub refusal: Option<Failure>,
}

pub fn read(args: Vec<Bytes>, context: &Circumstances) -> Reading {
    let mut reader =
        Reader { context, plan: Plan::default(), notes: Vec::new(), mode: Mode::Class };
    let outcome = reader.read_until_stop(args);
    let notes = std::mem::take(&mut reader.notes);
    let mut refusal = None;
    match outcome {
        Ok((stop, args)) => reader.conclude(stop, args),
        Err(failure) => refusal = Some(failure),
    }
    Reading { plan: reader.plan, notes, target_notes: reader.notes, refusal }
}

struct Reader<'a> {
    context: &'a Circumstances<'a>,
    plan: Plan,
    notes: Vec<Note>,
    mode: Mode,
}

/// Why the reading of options stopped.
enum Stop {
    /// What to run is named, and its arguments start at this index.
    Main(Bytes, usize),
    EndOfArguments,
    /// A query, or an incomplete option that draws the usage.
    Early,
}

impl Reader<'_> {
    /// Also returns the `java` command line that `args` stand for.
    fn read_until_stop(&mut self, args: Vec<Bytes>) -> Result<(Stop, Vec<Bytes>), Failure> {
        let args = self.preamble(args)?;
        let mut stop = Stop::EndOfArguments;
        for token in leading(&args, &self.context.release.syntax) {
            if let ControlFlow::Break(reason) = self.option(&token, token.end() == args.len())? {
                stop = reason;
                break;
            }
        }
        Ok((stop, args))
    }

    fn option(&mut self, token: &Token, is_last: bool) -> Result<ControlFlow<Stop>, Failure> {
        let reports = &mut self.plan.reports;
        self.plan.splash.observe(token.text);
        match token.kind {
            Kind::Operand => {
                return Ok(ControlFlow::Break(Stop::Main(token.text.to_vec(), token.end())));
            }
            Kind::Value { option, inline } => return self.value_option(token, option, inline),
            Kind::Jar if is_last => {
                return Ok(self.incomplete(message!("Error: -jar requires jar file specification")));
            }
            Kind::Jar => self.choose_mode(Mode::Jar, token.text)?,
            Kind::Query(query) => {
                self.query(query);
                return Ok(ControlFlow::Break(Stop::Early));
            }
            Kind::ShowVersion(stream) => {
                reports.version_then_run = true;
                self.prefer(stream);
            }
            Kind::ShowSettings => reports.settings = Some(token.text.to_vec()),
            Kind::DryRun => self.plan.dry_run = true,
            Kind::Module(flag) => self.module_flag(flag, token.text)?,
            Kind::Diagnose => self.add(DIAGNOSTICS),
            Kind::DisableArgumentFiles | Kind::Splash => {}
            Kind::Other => {
                reports.vm_only |= token.text == b"-Xshare:dump";
                let translation = old_options::translate(token.text, &self.context.release.syntax);
                self.notes.extend(translation.warning.map(Note::Error));
                if let Some(option) = translation.option {
                    self.add(option);
                }
            }
        }
        Ok(ControlFlow::Continue(()))
    }

    fn value_option(
        &mut self,
        token: &Token,
        option: ValueOption,
        inline: Option<&[u8]>,
    ) -> Result<ControlFlow<Stop>, Failure> {
        use ValueOption::*;
        let syntax = &self.context.release.syntax;
        if !matches!(option, ClassPath | ModuleAccess(_)) {
            self.require_modules(token.text)?;
        }
        let is_optional = matches!(option, FeatureMode(_));
        let given = inline.or(token.next_as_value).or(is_optional.then_some(&[][..]));
        let passes_unread = inline.is_some() && option == ModuleAccess("--add-opens");
        let may_be_empty =
            passes_unread || is_optional || matches!(option, ClassPath | DescribeModule);
        let Some(value) = given.filter(|value| may_be_empty || !value.is_empty()) else {
            let wanted = match option {
                ClassPath => "class path specification",
                ModulePath(_) if inline.is_none() => "module path specification",
                ModulePath(_) | ModuleSelection(_) | ModuleAccess(_) | FeatureMode(_) => {
                    "modules to be specified"
                }
                MainModule | DescribeModule => "module name",
                Source => "source version",
            };
            let error = message!("Error: {} requires {}", token.text, wanted);
            return if syntax.greedy_values {
                Ok(self.incomplete(error))
            } else {
                Err(Failure::new(error).returning())
            };
        };
        match option {
            ClassPath => {
                self.add_class_path(value);
                if syntax.class_path_cancels_jar {
                    self.mode = Mode::Class;
                }
            }
            ModuleAccess(_) if syntax.modules == Modules::Tolerated => {}
            ModulePath(name) | ModuleSelection(name) | ModuleAccess(name) | FeatureMode(name) => {
                self.add(cat!(name, "=", value))
            }
            MainModule => {
                self.choose_mode(Mode::Module, token.text)?;
                self.add(cat!("-Djdk.module.main=", value.before("/")));
                return Ok(ControlFlow::Break(Stop::Main(value.to_vec(), token.end())));
            }
            DescribeModule => self.plan.reports.describe_module = Some(value.to_vec()),
            Source => {
                self.mode = Mode::Source;
                self.add(cat!("-Djdk.internal.javac.source=", value));
            }
        }
        Ok(ControlFlow::Continue(()))
    }

    fn query(&mut self, query: Query) {
        let reports = &mut self.plan.reports;
        match query {
            Query::Help(_) => reports.usage = Some(Usage::Standard),
            Query::ExtraHelp(_) => reports.usage = Some(Usage::Extra),
            Query::Version(_) => reports.version_then_exit = true,
            Query::FullVersion(stream) => reports.full_version = Some(stream),
        }
        let (Query::Help(stream)
        | Query::ExtraHelp(stream)
        | Query::Version(stream)
        | Query::FullVersion(stream)) = query;
        self.prefer(stream);
    }

    fn module_flag(&mut self, flag: ModuleFlag, arg: &[u8]) -> Result<(), Failure> {
        self.require_modules(arg)?;
        match flag {
            ModuleFlag::List => self.plan.reports.list_modules = true,
            ModuleFlag::ShowResolved => self.plan.reports.resolved_modules = true,
            ModuleFlag::ShowResolution => self.add("-Djdk.module.showModuleResolution=true"),
            ModuleFlag::Validate => {
                self.plan.reports.vm_only = true;
                self.add("-Djdk.module.validation=true");
            }
        }
        Ok(())
    }

    fn incomplete(&mut self, error: Bytes) -> ControlFlow<Stop> {
        self.notes.push(Note::Error(error));
        self.plan.reports.usage = Some(Usage::Standard);
        self.plan.incomplete = true;
        ControlFlow::Break(Stop::Early)
    }

    fn choose_mode(&mut self, mode: Mode, arg: &[u8]) -> Result<(), Failure> {
        if self.mode == Mode::Source {
            return Err(Failure::new(message!(
                "Error: Option {} is not allowed with --source",
                arg
            )));
        }
        self.mode = mode;
        Ok(())
    }

    fn require_modules(&self, arg: &[u8]) -> Result<(), Failure> {
        if self.context.release.syntax.modules == Modules::Supported {
            return Ok(());
        }
        let needs =
            if arg.starts_with(b"--source") { "Java 11" } else { "the module system of Java 9" };
        Err(Failure::new(message!(
            "Error: {} needs {} or later; this is Java 8",
            arg.before("="),
            needs
        )))
    }

    /// Once any flag has chosen stdout, it stays chosen.
    fn prefer(&mut self, stream: Stream) {
        if stream == Stream::Stdout {
            self.plan.reports.stream = stream;
        }
    }

    fn add(&mut self, option: impl Into<Bytes>) {
        self.plan.add_option(option.into());
    }

    fn add_class_path(&mut self, path: &[u8]) {
        let expanded = self.expand(path);
        self.add(cat!("-Djava.class.path=", expanded));
    }

    fn expand(&mut self, path: &[u8]) -> Bytes {
        if !path.contains(&b'*') {
            return path.to_vec();
        }
        let expanded = wildcards::expand(path, self.context.sorted_wildcards);
        if self.context.tracing {
            let lines = message!(
                "Expanded wildcards:\n    before: \"{}\"\n    after : \"{}\"",
                path,
                expanded
            );
            self.notes.push(Note::Trace(lines));
        }
        expanded
    }
}
