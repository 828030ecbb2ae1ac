//! A launch, stage by stage. `Launch::run` lists the stages in order.

mod begin;
mod re_exec;
mod scan;

use std::path::Path;
use std::sync::Arc;
use std::time::Instant;

use crate::command::invocation::Invocation;
use crate::command::options::{self, Reading};
use crate::command::{Plan, Stream, vm_flags};
use crate::hints::{self, HintAtExit, Scene};
use crate::installation::settings::{Settings, Start};
use crate::release::{EarlyScan, Release};
use crate::report::failure::{Ending, FATAL, Failure};
use crate::report::trace::{self, Trace};
use crate::runtime::Runtime;
use crate::runtime::home::Origin;
use crate::runtime::selection::SELECTED_VARIABLE;
use crate::start::{self, ArchiveInUse};
use crate::text::Bytes;
use crate::vm::java_main::{JavaMain, Outcome};
use crate::vm::libjvm::Libjvm;
use crate::{message, os, splash, trace};

/// All of `JLI_Launch`. Returns the status, unless the failure is one that ends the process.
pub fn launch(invocation: Invocation, trace: Trace) -> i32 {
    if let Some(status) = start::builder::run_if_asked(&invocation.args) {
        return status;
    }
    let mut launch = match Launch::begin(invocation, trace) {
        Ok(launch) => launch,
        Err(failure) => return fail_early(&failure),
    };
    launch.run().unwrap_or_else(|failure| {
        let hints =
            launch.settings.hints.then(|| hints::for_failure(&failure, launch.scene.as_deref()));
        fail(&failure, &hints.unwrap_or_default())
    })
}

/// Reports a failure from before the settings were read, such as one in preprocessing.
pub fn fail_early(failure: &Failure) -> i32 {
    let settings = Settings::load(os::library_path().as_deref().and_then(Path::parent));
    let hints = settings
        .is_ok_and(|(settings, _)| settings.hints)
        .then(|| hints::for_failure(failure, None));
    fail(failure, &hints.unwrap_or_default())
}

/// The one place where a failure is printed, and where the library exits.
fn fail(failure: &Failure, hints: &[Bytes]) -> i32 {
    std::iter::once(&failure.text).chain(hints).for_each(|line| os::stdio::error_line(line));
    match failure.ending {
        Ending::ExitProcess => os::process::exit(failure.status),
        Ending::ReturnToCaller => failure.status,
    }
}

struct Launch {
    invocation: Invocation,
    origin: Origin,
    settings: Settings,
    feature: u32,
    release: &'static Release,
    trace: Trace,
    /// An earlier image of this process has given up its VM.
    started_over: bool,
    /// What is about to run, once that is known.
    scene: Option<Arc<Scene>>,
}

impl Launch {
    fn run(&mut self) -> Result<i32, Failure> {
        let (release, trace) = (self.release, self.trace);
        self.invocation.describe(release, os::env::is_set(SELECTED_VARIABLE), trace);
        self.scan_early()?;
        let runtime = Runtime::find(&self.invocation, &self.origin, release, trace)?;
        self.correct_library_path(&runtime)?;

        let Reading { mut plan, notes, target_notes, refusal } = self.read_options(&runtime);
        self.announce_memory_tracking(&plan);
        let libjvm = self.load_vm(&runtime)?;
        trace::write_notes(&notes, trace);
        refusal.map_or(Ok(()), Err)?;
        if let Some(stream) = plan.reports.full_version {
            return self.print_full_version(stream);
        }
        self.scan_late(&plan)?;
        trace::write_notes(&target_notes, trace);
        self.show_splash(&runtime)?;
        let archive = self.speed_up(&mut plan, &runtime, &libjvm);
        self.run_vm(plan, runtime, &libjvm, archive.as_ref())
    }

    fn read_options(&self, runtime: &Runtime) -> Reading {
        let context = options::Context {
            release: self.release,
            tool: self.invocation.tool.as_ref(),
            application_home: runtime.home.application.as_deref(),
            class_path_variable: os::env::get("CLASSPATH"),
            sorted_wildcards: self.settings.sorted_wildcards,
            tracing: self.trace.on,
            pid: std::process::id(),
        };
        options::read(
            vm_flags::without(&self.invocation.args, &runtime.vm_flags).cloned().collect(),
            &context,
        )
    }

    /// Older VMs read this variable as they are loaded, long before they see their options.
    fn announce_memory_tracking(&self, plan: &Plan) {
        for level in plan.native_memory_tracking().filter(|_| self.release.needs_nmt_variable) {
            let name = format!("NMT_LEVEL_{}", std::process::id());
            os::env::set(&name, level);
            for detail in [
                message!("env var is {}", name),
                message!("putenv arg {}={}", name, level),
                message!("got value {}", level),
            ] {
                trace!(self.trace, "TRACER_MARKER: NativeMemoryTracking: {}", detail);
            }
        }
    }

    fn load_vm(&self, runtime: &Runtime) -> Result<Libjvm, Failure> {
        let began = Instant::now();
        trace!(self.trace, "JVM path is {}", runtime.libjvm);
        let libjvm = Libjvm::load(&runtime.libjvm, self.release)?;
        self.trace.elapsed(began, "LoadJavaVM");
        Ok(libjvm)
    }

    fn print_full_version(&self, stream: Stream) -> Result<i32, Failure> {
        let Invocation { launcher_name, full_version, .. } = &self.invocation;
        if stream == Stream::Stderr {
            os::stdio::error_line(&message!("{} full version \"{}\"", launcher_name, full_version));
            return Ok(0);
        }
        os::stdio::print_line(&message!("{} {}", launcher_name, full_version));
        let unwritten = |error| {
            Failure::new(message!("Error: could not write the version: {}", os::describe(&error)))
                .returning()
        };
        os::stdio::flush().map(|()| 0).map_err(unwritten)
    }

    fn speed_up(
        &self,
        plan: &mut Plan,
        runtime: &Runtime,
        libjvm: &Libjvm,
    ) -> Option<ArchiveInUse> {
        let Self { feature, release, started_over, .. } = *self;
        start::drop_inherited(&mut plan.vm_options, &release.start);
        if self.settings.start == Start::Stock {
            return None;
        }
        let vm = start::Vm {
            root: &runtime.home.root,
            libjvm: &runtime.libjvm,
            is_hotspot: libjvm.is_hotspot,
            full_version: &self.invocation.full_version,
            feature,
            release,
            started_over,
        };
        start::speed_up(plan, &vm, &self.settings, self.trace)
    }

    fn show_splash(&self, runtime: &Runtime) -> Result<(), Failure> {
        splash::show(&runtime.home, self.release, self.trace)?;
        if self.release.early_scan == EarlyScan::SelectsJre {
            // Left in place, it would switch off the early scan of every child JVM.
            os::env::remove(SELECTED_VARIABLE);
        }
        Ok(())
    }

    fn run_vm(
        &mut self,
        plan: Plan,
        runtime: Runtime,
        libjvm: &Libjvm,
        archive: Option<&ArchiveInUse>,
    ) -> Result<i32, Failure> {
        let Self { feature, release, trace, .. } = *self;
        // Any other host has done work of its own, which must not happen twice.
        let own_executable = self
            .origin
            .executable
            .as_deref()
            .filter(|executable| executable.parent() == Some(&runtime.home.root.join("bin")));
        let is_tool = self.invocation.tool.is_some();
        let scene = Arc::new(Scene { plan, home: runtime.home, feature, release, is_tool });
        self.scene = Some(Arc::clone(&scene));
        let java_main = JavaMain {
            libjvm,
            plan: &scene.plan,
            invocation: &self.invocation,
            release,
            known_vms: &runtime.known_vms,
            observer: &HintAtExit::new(self.settings.hints.then(|| Arc::clone(&scene))),
            accepts_vm: &|vm| {
                archive.is_none_or(|archive| archive.confirm(vm, trace)) || own_executable.is_none()
            },
            trace,
        };
        match (java_main.run_on_new_thread()?, own_executable) {
            (Outcome::Status(status), _) => Ok(status),
            (Outcome::VmRejected, Some(executable)) => Err(self.start_over(executable)),
            (Outcome::VmRejected, None) => Err(Failure::new(FATAL)),
        }
    }
}
