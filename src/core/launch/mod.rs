//! A launch, stage by stage. `Launch::run` lists the stages in order.

mod begin;
#[cfg_attr(not(has_cache), path = "uncached.rs")]
mod cached;
mod choose;
mod early_exit;
mod prepared;
mod re_exec;
mod scan;
mod tuning;

use std::sync::Arc;
use std::time::Instant;

use crate::choice::JdkSetting;
use crate::command::invocation::Invocation;
use crate::command::options::{self, Reading};
use crate::command::{Plan, Stream, vm_flags, vm_options};
use crate::hints::{self, Arrival, AttemptedLaunch, Watcher};
use crate::installation::settings::Settings;
use crate::installation::sources::Sources;
use crate::late_profiling::{self, watch::Watch};
use crate::os::thread::{SingleThreaded, ThreadsAllowed};
use crate::release::{EarlyScan, Modules, Release, Version};
use crate::report::failure::{Ending, Failure};
use crate::report::trace::{self, Trace};
use crate::runtime::Runtime;
use crate::runtime::home::{self, Home, Origin};
use crate::runtime::other_jre::SELECTED_VARIABLE;
use crate::splash::{self, Splash};
use crate::text::{Bytes, BytesExt};
use crate::vm::java_main::JavaMain;
use crate::vm::libjvm::{self, Libjvm};
use crate::{message, os, trace};
pub use early_exit::exit_early;
use prepared::Prepared;
use tuning::Tuning;

/// What the stages of a launch share.
struct Launch {
    invocation: Invocation,
    origin: Origin,
    settings: Settings,
    version: Version,
    release: &'static Release,
    trace: Trace,
    arrival: Arrival,
    /// An earlier image of this process has given up its VM.
    started_over: bool,
    splash: Splash,
    /// Once a JRE has been selected, the value that tells the next image not to select again.
    selected_jre: Option<Bytes>,
    /// What the hints know of the launch, once the VM is about to be created. `None` if hints are off.
    attempt: Option<Arc<AttemptedLaunch>>,
}

/// All of `JLI_Launch`. Returns the status, unless the failure is one that ends the process.
pub fn launch(invocation: Invocation, trace: Trace, mut only_thread: SingleThreaded) -> i32 {
    cached::serve_if_builder(&invocation);
    let errors = invocation.errors;
    os::desktop::prepare();
    let mut launch = match Launch::begin(invocation, trace, &mut only_thread) {
        Ok(launch) => launch,
        Err(failure) => exit_early(&failure, errors),
    };
    let failure = match launch.run(only_thread) {
        Ok(status) => return status,
        Err(failure) => failure,
    };
    errors.show_failure(&failure, &|| {
        if !launch.settings.hints {
            return Vec::new();
        }
        let causes =
            hints::for_failure(&failure, &launch.invocation.args, launch.attempt.as_deref());
        [causes, hints::for_arrival(&launch.arrival)].concat()
    });
    match failure.ending {
        Ending::ExitProcess => os::process::exit(failure.status),
        Ending::ReturnToCaller => failure.status,
    }
}

/// Whether the launch may yet go to another JDK, which would repeat what this one prints now.
pub fn may_choose_another_jdk() -> bool {
    Sources::read(os::library::own_path().as_deref())
        .is_ok_and(|sources| sources.settings().jdk != JdkSetting::Own)
}

fn print_version(line: &[u8]) -> Result<i32, Failure> {
    os::stdio::print_line(line);
    if let Err(error) = os::stdio::flush() {
        let text = message!("Error: could not write the version: {}", os::describe(&error));
        return Err(Failure::new(text).returning());
    }
    Ok(0)
}

impl Launch {
    fn run(&mut self, mut only_thread: SingleThreaded) -> Result<i32, Failure> {
        let release = self.release;
        let trace = self.trace;
        let errors = self.invocation.errors;
        self.invocation.describe(release, self.selected_jre.is_some(), trace);
        self.scan_early()?;
        let runtime = Runtime::find(&self.invocation, &self.origin, release, trace)?;
        self.prepare_loader(&runtime)?;

        let Reading { mut plan, notes, target_notes, refusal } = self.read_options(&runtime);
        if release.syntax.modules == Modules::Tolerated {
            vm_options::adopt_memory_tracking(&mut plan);
        }
        self.announce_memory_tracking(&plan, &mut only_thread);
        let libjvm = self.load_vm(&runtime)?;
        trace::write_notes(&notes, errors, trace);
        if let Some(refusal) = refusal {
            return Err(refusal);
        }
        if let Some(stream) = plan.reports.full_version {
            return self.print_full_version(stream);
        }
        if plan.reports.compiler_version {
            return print_version(&message!("javac {}", self.invocation.full_version.before("-b")));
        }
        self.scan_late(&plan)?;
        trace::write_notes(&target_notes, errors, trace);
        self.remove_spent_variables(&mut only_thread);

        let threads = only_thread.allow_threads();
        self.splash.show(&runtime.home, release, trace, threads)?;
        self.drop_inherited_options(&mut plan);
        self.run_vm(&Prepared::new(plan, runtime, libjvm, self.settings.start), threads)
    }

    fn read_options(&self, runtime: &Runtime) -> Reading {
        let context = options::Circumstances {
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
    fn announce_memory_tracking(&self, plan: &Plan, only_thread: &mut SingleThreaded) {
        if !self.release.needs_nmt_variable {
            return;
        }
        for level in &plan.memory_tracking {
            let name = format!("NMT_LEVEL_{}", std::process::id());
            os::env::set(only_thread, &name, level);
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
        self.load_c_runtime(&runtime.home);
        let libjvm = Libjvm::load(&runtime.libjvm, self.release)?;
        self.trace.elapsed(began, "LoadJavaVM");
        self.trace.flush(self.release);
        Ok(libjvm)
    }

    /// The VM needs it, and an executable outside the runtime's folder might not find it.
    fn load_c_runtime(&self, home: &Home) {
        for (label, path) in os::jdk_files::c_runtime_in(&home.libraries, self.release) {
            home::trace_search(Some(home), self.release, self.trace);
            trace!(self.trace, "{} path is {}", label, path);
            if path.exists()
                && let Err(text) = libjvm::load_dependency(&path, self.release)
            {
                self.invocation.errors.show(&text);
            }
        }
    }

    fn print_full_version(&self, stream: Stream) -> Result<i32, Failure> {
        let Invocation { launcher_name, full_version, .. } = &self.invocation;
        if stream == Stream::Stderr {
            os::stdio::error_line(&message!("{} full version \"{}\"", launcher_name, full_version));
            return Ok(0);
        }
        print_version(&message!("{} {}", launcher_name, full_version))
    }

    /// The VM and its children must not inherit what was meant for this launcher.
    fn remove_spent_variables(&self, only_thread: &mut SingleThreaded) {
        if self.splash.has_image() {
            for name in splash::VARIABLES {
                os::env::remove(only_thread, name);
            }
        }
        if self.splash.has_image() || self.release.early_scan == EarlyScan::SelectsJre {
            os::env::remove(only_thread, SELECTED_VARIABLE);
        }
    }

    fn run_vm(&mut self, prepared: &Prepared, threads: ThreadsAllowed) -> Result<i32, Failure> {
        let Self { version, release, trace, .. } = *self;
        let Prepared { plan, runtime, libjvm, .. } = prepared;
        self.attempt = self.settings.hints.then(|| Arc::new(self.describe_for_hints(prepared)));
        let start = self.settings.start;
        let all_options = prepared.all_options.as_ref();
        let off = late_profiling::decide(start, version.feature, all_options).err();
        if let Some(off) = &off {
            tuning::trace_off(off, trace);
        }
        let watch = off.is_none().then(Watch::default);
        let preparation = self.speed_up(prepared, off, threads);
        let tuning = Tuning {
            watch,
            shortens_exit: tuning::shortens_exit(start, all_options),
            on_late_failure: &|off| preparation.tell_late_profiling_off(off),
            trace,
        };
        if let Some(attempt) = self.attempt.as_ref().filter(|_| libjvm.is_hotspot) {
            hints::print_foreseen(attempt, &runtime.libjvm);
        }
        let watcher = Watcher::new(self.attempt.clone());
        let java_main = JavaMain {
            libjvm,
            plan,
            invocation: &self.invocation,
            release,
            known_vms: &runtime.known_vms,
            observer: &watcher,
            preparation: &preparation,
            tuner: &tuning,
            trace,
            threads,
        };
        let mut preloading = None;
        let outcome = java_main.run_on_new_thread(|| {
            if os::desktop::is_preloading_requested(&self.invocation.args) {
                home::trace_search(Some(&runtime.home), release, trace);
                preloading = os::desktop::preload_awt(&runtime.home.libraries);
            }
            tuning.watch_start();
        });
        drop(preloading);
        watcher.print_if_due();
        outcome
    }

    fn describe_for_hints(&self, prepared: &Prepared) -> AttemptedLaunch {
        let own_args = prepared.plan.target.as_ref().map_or(0, |target| target.args.len());
        let leading_count = self.invocation.args.len().saturating_sub(own_args);
        AttemptedLaunch {
            plan: Arc::clone(&prepared.plan),
            options: Arc::clone(&prepared.options),
            home: prepared.runtime.home.clone(),
            version: self.version,
            release: self.release,
            arrival: self.arrival.clone(),
            is_tool: self.invocation.tool.is_some(),
            executable: self.origin.executable.clone(),
            locale: os::locale::setting(),
            leading_args: self.invocation.args.iter().take(leading_count).cloned().collect(),
            class_path_variable: os::env::get("CLASSPATH"),
        }
    }
}
