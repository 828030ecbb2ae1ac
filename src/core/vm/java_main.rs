//! The main thread: create the VM, print or run what was asked for, and shut down.

#![forbid(unsafe_code)]

use std::io;
use std::time::Instant;

use super::helper::{Helper, MainKind};
use super::jni::{Arg, Class, Env, JniError, Method, StringArray};
use super::libjvm::{Libjvm, Vm};
use super::reports::Reporter;
use crate::command::invocation::Invocation;
use crate::command::{Mode, Plan, Target, globbing};
use crate::os::thread::{self, Stack, ThreadsAllowed};
use crate::release::Release;
use crate::report::errors::EXCEPTION_IN_BOX;
use crate::report::failure::{Cause, FATAL, Failure};
use crate::report::trace::{BANNER, Trace};
use crate::runtime::jvm_cfg::KnownVms;
use crate::text::Bytes;
use crate::{message, trace};

const JNI_ERROR: &str =
    "Error: A JNI error has occurred, please check your installation and try again";

/// With less, the VM crashes before it can say that the stack is too small.
const SMALLEST_USEFUL_STACK: usize = 64 << 10;

/// Told of the steps in which the VM or Java may end the process.
pub trait Observer: Sync {
    /// The VM is about to be created, though the launcher could not start a thread.
    fn lacking_thread(&self, error: &io::Error);
    fn loading(&self);
    /// Loading the main class has thrown an exception, which `describe` puts into words.
    fn threw(&self, describe: &dyn Fn() -> Bytes);
    fn loaded(&self);
    /// Unless this is so, the VM is not asked which exception has ended the program.
    fn cares_for_linkage(&self) -> bool;
    /// The program has ended with a `LinkageError`, and Java has printed that. `version_error` is its text, if
    /// a class's version is the cause.
    fn failed_to_link(&self, version_error: Option<&[u8]>);
    /// Why the main class has not loaded, if that has not been told yet.
    fn take_hints(&self) -> Vec<Bytes>;
}

/// What a faster start adds to the launch.
pub trait StartHooks: Sync {
    /// They follow the user's.
    fn added_options(&self) -> &[Bytes];
    /// Calls `create`, and readies the VM before the main class is loaded.
    fn create_vm(&self, create: &dyn Fn() -> Option<Vm>) -> Option<Vm>;
    fn reached_main(&self);
}

/// Changes the flags of the VM while it runs.
pub trait Tuner: Sync {
    /// Without a thread of its own for the VM, the launcher's first thread is not idle.
    fn vm_created(&self, has_own_thread: bool);
    fn main_thread_ended(&self);
}

pub struct JavaMain<'a> {
    pub libjvm: &'a Libjvm,
    pub plan: &'a Plan,
    pub invocation: &'a Invocation,
    pub release: &'a Release,
    pub known_vms: &'a KnownVms,
    pub observer: &'a dyn Observer,
    pub preparation: &'a dyn StartHooks,
    pub tuner: &'a dyn Tuner,
    pub trace: Trace,
    pub threads: ThreadsAllowed,
}

/// The ways in which running Java code fails.
enum JavaError {
    /// The VM did not do what a launcher may expect of it.
    Jni(JniError),
    /// The main class is null, and no exception says why.
    NoMainClass,
    NoApplicationClass,
    /// Printing a report, or initialising or constructing the main class, threw.
    ExceptionToPrint,
    /// `main` threw. Detaching the thread hands the exception to its handler.
    UncaughtInMain,
}

struct LinkageError {
    /// The text of an `UnsupportedClassVersionError`.
    about_version: Option<Bytes>,
}

impl LinkageError {
    fn pending_in(env: &Env) -> Option<Self> {
        env.has_exception_of(c"java/lang/LinkageError").then(|| {
            let is_about_version = env.has_exception_of(c"java/lang/UnsupportedClassVersionError");
            Self { about_version: is_about_version.then(|| env.text_of_exception().ok()).flatten() }
        })
    }
}

impl From<JniError> for JavaError {
    fn from(error: JniError) -> Self {
        Self::Jni(error)
    }
}

/// For steps whose exceptions are the program's or the user's, not the installation's.
fn blame_program(error: JniError) -> JavaError {
    if error == JniError::Thrown { JavaError::ExceptionToPrint } else { JavaError::Jni(error) }
}

impl JavaMain<'_> {
    /// Runs on a new thread, since the primordial one has no stack of a size that we can choose.
    /// `meanwhile` runs on this one.
    pub fn run_on_new_thread(&self, meanwhile: impl FnOnce()) -> Result<i32, Failure> {
        let rules = &self.release.main_thread;
        let size = match usize::try_from(self.plan.sizes.stack) {
            Ok(0) | Err(_) => self.libjvm.default_stack_size(),
            Ok(size) if size < thread::SMALLEST_STACK && rules.tiny_stack_means_default => None,
            Ok(size) => Some(size.max(SMALLEST_USEFUL_STACK)),
        };
        let stack = Stack { size, guard_page: rules.has_guard_page };
        let work = |thread_error: Option<io::Error>| {
            if let Some(error) = &thread_error {
                self.observer.lacking_thread(error);
            }
            let outcome = self.run(thread_error.is_none());
            self.tuner.main_thread_ended();
            outcome
        };
        thread::run_on_new_thread(self.threads, &stack, work, meanwhile).unwrap_or(Ok(1))
    }

    fn run(&self, has_own_thread: bool) -> Result<i32, Failure> {
        let began = Instant::now();
        let options =
            Vec::from_iter(self.plan.vm_options.iter().chain(self.preparation.added_options()));
        trace!(
            self.trace,
            "JavaVM args:\n    version 0x00010002, ignoreUnrecognized is JNI_FALSE, nOptions is {}",
            options.len()
        );
        self.trace.list("option", &options);
        let create = || self.libjvm.create(&options, self.threads);
        let vm = self.preparation.create_vm(&create).ok_or_else(|| {
            Failure::new(message!("Error: Could not create the Java Virtual Machine.\n{}", FATAL))
                .because(Cause::VmCreation)
        })?;
        self.tuner.vm_created(has_own_thread);
        let outcome = self.run_java(vm.env(), began);
        let is_programs_exception =
            matches!(outcome, Err(JavaError::UncaughtInMain | JavaError::ExceptionToPrint));
        let is_of_interest = is_programs_exception && self.observer.cares_for_linkage();
        let linkage_error = is_of_interest.then(|| LinkageError::pending_in(vm.env())).flatten();
        let mut status = match outcome {
            Ok(()) => i32::from(self.plan.incomplete),
            Err(JavaError::NoApplicationClass) => {
                return Err(Failure::new(JNI_ERROR).with_status(-1).returning());
            }
            Err(error) => {
                self.report(&error, vm.env());
                1
            }
        };
        vm.shut_down(|is_detached| {
            if !is_detached {
                self.invocation
                    .errors
                    .show(&message!("Error: Could not detach main thread.\n{}", JNI_ERROR));
                status = 1;
            } else if let Some(error) = linkage_error {
                self.observer.failed_to_link(error.about_version.as_deref());
            }
        });
        Ok(status)
    }

    fn run_java(&self, env: &Env, began: Instant) -> Result<(), JavaError> {
        let Self { plan, invocation, release, known_vms, trace, .. } = *self;
        let helper = Helper::new(env);
        let reporter = Reporter { helper: &helper, plan, invocation, release, known_vms, trace };
        if reporter.print().map_err(blame_program)?.is_break() {
            return Ok(());
        }
        let Some(target) = &plan.target else { return Ok(()) };
        trace.elapsed(began, "InitializeJVM");
        trace.flush(release);

        let class = self.load_main_class(&helper, target)?;
        helper.application_class().map_err(|error| match error {
            JniError::Null => JavaError::NoApplicationClass,
            error => error.into(),
        })?;
        let args = self.arguments(&helper, target)?;
        if plan.dry_run { Ok(()) } else { self.call_main(&helper, &class, &args) }
    }

    fn load_main_class<'a>(
        &self,
        helper: &'a Helper,
        target: &Target,
    ) -> Result<Class<'a>, JavaError> {
        let what = match target.mode {
            Mode::Class => "Main class",
            Mode::Jar => "JAR file",
            Mode::Module => "Module",
            Mode::Source => "Source",
        };
        trace!(self.trace, "{} is '{}'\nApp's argc is {}", what, target.name, target.args.len());
        self.trace.list("argv", &target.args);

        let began = Instant::now();
        self.observer.loading();
        let loaded = helper.load_main_class(target);
        self.trace.elapsed(began, "load main class");
        trace!(self.trace, "{}", BANNER);
        if let Err(JniError::Thrown) = loaded {
            self.observer.threw(&|| helper.env.text_of_exception().unwrap_or_default());
        }
        let class = loaded.map_err(|error| {
            if error == JniError::Null { JavaError::NoMainClass } else { error.into() }
        })?;
        self.observer.loaded();
        self.preparation.reached_main();
        Ok(class)
    }

    fn arguments<'a>(
        &self,
        helper: &'a Helper,
        target: &Target,
    ) -> Result<StringArray<'a>, JniError> {
        let globbing = globbing::plan(&target.args, self.invocation, self.release);
        for line in &globbing.trace {
            trace!(self.trace, "{}", line);
            self.trace.flush(self.release);
        }
        match &globbing.marked_args {
            Some(marked) => helper.expanded(marked),
            None => helper.string_array(&target.args),
        }
    }

    fn call_main(
        &self,
        helper: &Helper,
        class: &Class,
        args: &StringArray,
    ) -> Result<(), JavaError> {
        let (kind, main) = match helper.main_kind(self.release.main_queries)? {
            Some(kind) => (kind, kind.look_up(class).map_err(blame_program)?),
            None => search_for_main(helper.env, class).map_err(blame_program)?,
        };
        let receiver = if kind.is_static {
            None
        } else {
            Some(class.instantiate(c"()V", &[]).map_err(blame_program)?)
        };
        let args = kind.takes_args.then_some(Arg::StringArray(args));
        main.call_on(receiver.as_ref(), args.as_slice()).map_err(|_| JavaError::UncaughtInMain)
    }

    fn report(&self, error: &JavaError, env: &Env) {
        let messages: &[&str] = match error {
            JavaError::UncaughtInMain => return,
            JavaError::ExceptionToPrint => &[],
            JavaError::Jni(JniError::NoBootLoader) => {
                &["Error: loading: JVM_FindClassFromBootLoader", JNI_ERROR]
            }
            JavaError::NoMainClass => &[JNI_ERROR, JNI_ERROR],
            JavaError::Jni(_) | JavaError::NoApplicationClass => &[JNI_ERROR],
        };
        let errors = self.invocation.errors;
        for message in messages {
            errors.show(message.as_bytes());
        }
        if !errors.has_boxes() {
            env.describe_exception();
        } else if env.has_exception() {
            errors.show_with(EXCEPTION_IN_BOX.as_bytes(), &|| self.observer.take_hints());
        }
    }
}

fn search_for_main<'a>(
    env: &Env,
    class: &'a Class,
) -> Result<(MainKind, Method<'a, 'a>), JniError> {
    for kind in MainKind::ALL {
        if let Some(main) = env.optional(kind.look_up(class))? {
            return Ok((kind, main));
        }
    }
    Err(JniError::Null)
}
