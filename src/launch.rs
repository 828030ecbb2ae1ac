//! A launch, stage by stage.

use std::path::Path;
use std::sync::Arc;

use std::time::Instant;

use crate::bytes::Bytes;
use crate::command::early::{self, JreOption};
use crate::command::options::{self, Reading};
use crate::command::preprocess::{OPTIONS_VARIABLE, Preprocessor};
use crate::command::{Mode, Plan, Stream, vm_flags};
use crate::error::{Ending, Failure};
use crate::hints::{self, HintAtExit, Scene};
use crate::invocation::Invocation;
use crate::jar::{self, JarError, Manifest};
use crate::release::{EarlyScan, Release};
use crate::runtime::home::Origin;
use crate::runtime::selection::{self, SELECTED_VARIABLE};
use crate::runtime::{Runtime, handover, identify, library_path};
use crate::settings::{Settings, Start};
use crate::trace::Trace;
use crate::vm::java_main::JavaMain;
use crate::vm::libjvm::Libjvm;
use crate::vm::splash;
use crate::{cat, message, os, start, trace};

const EXEC_MARKER: &str = "TRACER_MARKER:About to EXEC";

/// All of `JLI_Launch`. Returns the status, unless the failure is one that ends the process.
pub fn launch(invocation: Invocation, trace: Trace) -> i32 {
    if let Some(status) = start::builder::run_if_asked() {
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
    /// What is about to run, once that is known.
    scene: Option<Arc<Scene>>,
}

impl Launch {
    /// Settles the settings, the release and the final arguments.
    fn begin(mut invocation: Invocation, trace: Trace) -> Result<Self, Failure> {
        let re_executed = handover::is_pending();
        if let Some(args) = handover::finish() {
            invocation.args = args;
        }
        let origin = Origin::of_this_process(&invocation.program);
        let (settings, warnings) =
            Settings::load(origin.library.as_deref().and_then(Path::parent))?;
        if !re_executed {
            warnings.iter().for_each(|warning| os::stdio::error_line(warning));
        }
        let feature = identify::feature_of_launch(&invocation, &origin);
        let mut release = Release::of(feature).ok_or_else(|| {
            Failure::new(message!(
                "Error: this libjli.so serves JDK 8, and 11 or later, but this is JDK {}.",
                feature
            ))
        })?;
        if let Some(modern) = release.modernised().filter(|_| settings.modern_syntax) {
            release = modern;
            if invocation.tool.is_none() && !re_executed {
                invocation.args = preprocess(&invocation.args, release)?;
            }
        }
        Ok(Self { invocation, origin, settings, feature, release, trace, scene: None })
    }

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
        self.speed_up(&mut plan, &runtime, &libjvm);

        let is_tool = self.invocation.tool.is_some();
        let scene =
            Arc::new(Scene { plan, home: runtime.home, feature: self.feature, release, is_tool });
        self.scene = Some(Arc::clone(&scene));
        let observer = HintAtExit::new(self.settings.hints.then(|| Arc::clone(&scene)));
        let (plan, invocation, known_vms) = (&scene.plan, &self.invocation, &runtime.known_vms);
        JavaMain {
            libjvm: &libjvm,
            plan,
            invocation,
            release,
            known_vms,
            observer: &observer,
            trace,
        }
        .run_on_new_thread()
    }

    /// Checks the jar, chooses the splash image and perhaps hands over to another JRE.
    fn scan_early(&self) -> Result<(), Failure> {
        let scan = self.release.early_scan;
        if scan == EarlyScan::Absent || os::env::is_set(SELECTED_VARIABLE) {
            return Ok(());
        }
        let findings = early::scan(&self.invocation.args, &self.release.syntax);
        if scan == EarlyScan::RefusesJreSelection {
            let refusals =
                findings.jre_options.iter().filter_map(|&(_, option)| selection::refusal(option));
            refusals.for_each(|text| os::stdio::error_line(text.as_bytes()));
        }
        let manifest =
            findings.jar.map(|jar| manifest_of(jar, self.release)).transpose()?.unwrap_or_default();
        splash::choose(&findings.splash, findings.jar.map(|jar| (jar, &manifest)));
        if scan == EarlyScan::SelectsJre {
            self.select_jre(&findings.jre_options, &manifest)
        } else {
            Ok(())
        }
    }

    fn select_jre(
        &self,
        options: &[(usize, JreOption)],
        manifest: &Manifest,
    ) -> Result<(), Failure> {
        let Self { invocation, origin, trace, .. } = self;
        let Some(selection) = selection::select(options, manifest, invocation, origin, *trace)?
        else {
            return Ok(());
        };
        os::env::set(SELECTED_VARIABLE, &selection.main_class);
        let Some(executable) = selection.executable else { return Ok(()) };

        let spent = options.iter().filter(|(_, option)| *option != JreOption::MisspeltNoRestrict);
        let spent: Vec<_> = spent.map(|&(index, _)| index).collect();
        let args = || vm_flags::without(&invocation.args, &spent);
        trace!(trace, "ReExec Command: {} ({})", executable, invocation.program_name);
        trace!(
            trace,
            "ReExec Args:{}\n{}",
            args().flat_map(|arg| cat!(" ", arg)).collect::<Bytes>(),
            EXEC_MARKER
        );
        let error =
            os::process::exec(&executable, std::iter::once(&invocation.program_name).chain(args()));
        Err(Failure::new(message!(
            "{}\nError: Exec of {} failed",
            os::describe(&error),
            executable
        )))
    }

    /// The loader reads `LD_LIBRARY_PATH` only at start, so a correction needs a re-exec.
    fn correct_library_path(&self, runtime: &Runtime) -> Result<(), Failure> {
        let current =
            os::env::get(library_path::VARIABLE).filter(|_| !os::process::runs_under_other_ids());
        let corrected =
            current.and_then(|current| library_path::corrected(&current, runtime, self.release));
        trace!(self.trace, "mustsetenv: {}", if corrected.is_some() { "TRUE" } else { "FALSE" });
        let Some((value, executable)) = corrected.zip(self.origin.executable.as_ref()) else {
            return Ok(());
        };
        os::env::set(library_path::VARIABLE, &value);
        trace!(self.trace, "{}", EXEC_MARKER);
        let args = vm_flags::without(&self.invocation.args, &runtime.data_model_flags);
        let error = handover::exec(
            executable,
            &std::iter::once(&self.invocation.program).chain(args).collect::<Vec<_>>(),
        );
        Err(Failure::new(message!(
            "{}\nError: trying to exec {}.\nCheck if file exists and permissions are set correctly.",
            os::describe(&error),
            executable
        )))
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
        os::stdio::print_line(&cat!(launcher_name, " ", full_version));
        let unwritten = |error| {
            Failure::new(message!("Error: could not write the version: {}", os::describe(&error)))
                .returning()
        };
        os::stdio::flush().map(|()| 0).map_err(unwritten)
    }

    fn speed_up(&self, plan: &mut Plan, runtime: &Runtime, libjvm: &Libjvm) {
        let Self { feature, release, .. } = *self;
        start::drop_inherited(&mut plan.vm_options, release);
        if self.settings.start != Start::Stock {
            let vm = start::Vm {
                root: &runtime.home.root,
                libjvm: &runtime.libjvm,
                is_hotspot: libjvm.is_hotspot,
                full_version: &self.invocation.full_version,
                feature,
                release,
            };
            start::speed_up(plan, &vm, &self.settings, self.trace);
        }
    }

    /// Without an early scan, the splash image is chosen from the options, which may check the jar.
    fn scan_late(&self, plan: &Plan) -> Result<(), Failure> {
        if self.release.early_scan == EarlyScan::Absent {
            let may_name_image = !plan.splash.headless && plan.splash.file.is_none();
            let jar =
                plan.target.as_ref().filter(|target| target.mode == Mode::Jar && may_name_image);
            let jar = jar.map(|target| target.name.as_slice());
            let manifest = jar.map(|jar| manifest_of(jar, self.release)).transpose()?;
            splash::choose(&plan.splash, jar.zip(manifest.as_ref()));
        }
        Ok(())
    }

    fn show_splash(&self, runtime: &Runtime) -> Result<(), Failure> {
        splash::show(&runtime.home, self.release, self.trace)?;
        if self.release.early_scan == EarlyScan::SelectsJre {
            // Left in place, it would switch off the early scan of every child JVM.
            os::env::remove(SELECTED_VARIABLE);
        }
        Ok(())
    }
}

fn manifest_of(path: &[u8], release: &Release) -> Result<Manifest, Failure> {
    let manifest = jar::open(path).and_then(|jar| match jar.oddity() {
        Some(_) if !release.follows_odd_zip64 => Err(JarError::BadDirectory),
        _ => jar.checked_manifest(),
    });
    manifest.map_err(|error| error.into_failure(path))
}

/// What the executables of later releases do before `JLI_Launch`, for JDK 8's that do not.
fn preprocess(args: &[Bytes], release: &'static Release) -> Result<Vec<Bytes>, Failure> {
    let mut preprocessor = Preprocessor::new(&release.syntax);
    let mut expanded = Vec::new();
    if let Some(value) = os::env::get(OPTIONS_VARIABLE) {
        let name = OPTIONS_VARIABLE.as_bytes();
        preprocessor.note_for(name, &value).iter().for_each(|note| os::stdio::error_line(note));
        expanded = preprocessor.variable(name, &value, &|| release)?;
    }
    for arg in args {
        expanded.extend(
            preprocessor.argument(arg, false, &|| release)?.unwrap_or_else(|| vec![arg.clone()]),
        );
    }
    Ok(expanded)
}
