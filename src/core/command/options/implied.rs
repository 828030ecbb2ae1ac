//! What the launcher puts around the user's options: class path, target and its own properties.

use super::{Circumstances, DIAGNOSTICS, Reader, Stop};
use crate::cat;
use crate::command::{Mode, SplashRequest, Target, Usage, tool};
use crate::os::{ToPath, paths, process};
use crate::release::Modules;
use crate::report::failure::Failure;
use crate::text::{Bytes, BytesExt};

impl Reader<'_> {
    /// Adds the options that precede the user's, and returns a `java` command line.
    pub(super) fn preamble(&mut self, args: Vec<Bytes>) -> Result<Vec<Bytes>, Failure> {
        let Circumstances { release, tool, application_home, tracing, .. } = *self.context;
        if tracing {
            self.add(DIAGNOSTICS);
        }
        let variable = self.context.class_path_variable.as_deref();
        let Some(tool) = tool else {
            if let Some(path) = variable.or(release.always_sets_class_path.then_some(b".")) {
                self.add_class_path(path);
            }
            return Ok(args);
        };
        let mut own_args = args.iter().filter(|arg| !arg.starts_with(b"-J"));
        self.plan.reports.compiler_version = release.syntax.modules == Modules::Tolerated
            && tool.is_javac()
            && own_args.next().is_some_and(|arg| arg == b"--version")
            && own_args.next().is_none();
        let args = tool::java_command_line(tool, args, &release.syntax, |path| self.expand(path))?;
        if let Some(path) = variable {
            let expanded = self.expand(path);
            self.add(cat!("-Denv.class.path=", expanded));
        }
        let home = application_home.ok_or_else(|| {
            Failure::new("Error: Could not determine application home.").returning()
        })?;
        self.add(cat!("-Dapplication.home=", home));
        if release.always_sets_class_path {
            let entries: Vec<_> = tool.class_path.iter().map(|entry| cat!(home, entry)).collect();
            self.add(cat!(
                "-Djava.class.path",
                if entries.is_empty() { "" } else { "=" },
                paths::join_list(&entries)
            ));
        }
        Ok(args)
    }

    /// Adds the options that follow the user's.
    pub(super) fn conclude(&mut self, stop: Stop, mut args: Vec<Bytes>) {
        let Circumstances { release, pid, .. } = *self.context;
        match stop {
            Stop::Main(name, first_argument) => {
                args.drain(..first_argument);
                self.aim_at(name, args);
            }
            Stop::EndOfArguments => self.nothing_to_run(),
            Stop::Early => self.plan.splash = SplashRequest::default(),
        }
        self.add("-Dsun.java.launcher=SUN_STANDARD");
        if release.sets_pid_property && process::HAS_PID_PROPERTY {
            self.add(cat!("-Dsun.java.launcher.pid=", pid));
        }
    }

    fn aim_at(&mut self, mut name: Bytes, mut args: Vec<Bytes>) {
        let release = self.context.release;
        let has_source_mode = release.syntax.modules == Modules::Supported;
        if self.mode == Mode::Class {
            if self.plan.class_path.is_none() && !release.always_sets_class_path {
                self.add_class_path(b".");
            }
            if has_source_mode && name.ends_with_ignoring_case(".java") && name.to_path().exists() {
                self.mode = Mode::Source;
            }
        }
        match self.mode {
            Mode::Jar => self.add_class_path(&name),
            Mode::Source => {
                args.insert(0, std::mem::replace(&mut name, release.source_launcher.into()))
            }
            Mode::Class | Mode::Module => {}
        }
        self.set_target(name, args);
    }

    fn set_target(&mut self, name: Bytes, args: Vec<Bytes>) {
        if self.mode == Mode::Source {
            if self.context.release.sets_source_mode_property {
                self.add("-Dsun.java.launcher.mode=source");
            }
            self.add("--add-modules=ALL-DEFAULT");
        }
        let mut command = cat!("-Dsun.java.command=", name);
        for arg in &args {
            command.push(b' ');
            command.extend_from_slice(arg);
        }
        self.add(command);
        self.plan.target = Some(Target { mode: self.mode, name, args });
    }

    fn nothing_to_run(&mut self) {
        let release = self.context.release;
        if self.mode == Mode::Source {
            self.set_target(release.source_launcher.into(), Vec::new());
        }
        let reports = &mut self.plan.reports;
        self.plan.incomplete =
            !(reports.list_modules || reports.describe_module.is_some() || reports.vm_only);
        if release.has_concise_usage {
            reports.usage = Some(Usage::Concise);
        } else if self.plan.target.is_none() {
            reports.usage = Some(Usage::Standard);
        }
    }
}
