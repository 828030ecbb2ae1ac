//! What the launcher has Java print: settings, modules, the version and the usage.

use std::ffi::CStr;
use std::ops::ControlFlow;

use super::helper::Helper;
use super::jni::{Arg, Env, JniError};
use crate::command::invocation::Invocation;
use crate::command::{Plan, Stream, Usage};
use crate::release::{Release, VersionClass};
use crate::report::trace::Trace;
use crate::runtime::ergonomics;
use crate::runtime::jvm_cfg::{KnownVms, VmKind, name_of};
use crate::{message, os};

pub struct Reporter<'a, 'env> {
    pub helper: &'a Helper<'env>,
    pub plan: &'a Plan,
    pub invocation: &'a Invocation,
    pub release: &'a Release,
    pub known_vms: &'a KnownVms,
    pub trace: Trace,
}

impl Reporter<'_, '_> {
    /// Prints what the plan asks for, and says whether to go on to the main class.
    pub fn print(&self) -> Result<ControlFlow<()>, JniError> {
        let helper = self.helper;
        let reports = &self.plan.reports;
        if let Some(option) = &reports.settings {
            self.settings(option)?;
        }
        if reports.resolved_modules {
            helper.call(c"showResolvedModules", c"()V", &[])?;
        }
        if reports.list_modules {
            return helper.call(c"listModules", c"()V", &[]).map(ControlFlow::Break);
        }
        if let Some(module) = &reports.describe_module {
            let name = helper.decoder()?(module)?;
            return helper
                .call(c"describeModule", c"(Ljava/lang/String;)V", &[Arg::String(&name)])
                .map(ControlFlow::Break);
        }
        if reports.version_then_exit || reports.version_then_run {
            self.version()?;
        }
        if reports.version_then_exit || reports.vm_only {
            return Ok(ControlFlow::Break(()));
        }
        match reports.usage {
            Some(usage) => self.usage(usage).map(ControlFlow::Break),
            None => Ok(ControlFlow::Continue(())),
        }
    }

    fn settings(&self, option: &[u8]) -> Result<(), JniError> {
        let option = self.helper.env.string(option)?;
        let mut args = vec![Arg::Bool(true), Arg::String(&option)];
        let sizes = &self.plan.sizes;
        args.extend([sizes.initial_heap, sizes.largest_heap, sizes.stack].map(Arg::Long));
        if !self.release.has_machine_classes {
            return self.helper.call(c"showSettings", c"(ZLjava/lang/String;JJJ)V", &args);
        }
        args.push(Arg::Bool(self.is_server_class()));
        self.helper.call(c"showSettings", c"(ZLjava/lang/String;JJJZ)V", &args)
    }

    fn version(&self) -> Result<(), JniError> {
        let env = self.helper.env;
        let reports = &self.plan.reports;
        let (class, signature, args) = match (self.release.version_class, reports.stream) {
            (VersionClass::SunMisc, Stream::Stdout) => return self.version_from_properties(env),
            (VersionClass::SunMisc, Stream::Stderr) => (c"sun/misc/Version", c"()V", None),
            (VersionClass::VersionProps, _) => {
                (c"java/lang/VersionProps", c"(Z)V", Some(self.stream()))
            }
        };
        let class = env.boot_class(class)?;
        // Where there is a `println`, it leaves a blank line before the program's output.
        if reports.version_then_run
            && let Some(println) = env.optional(class.static_method(c"println", signature))?
        {
            return println.call(args.as_slice());
        }
        class.static_method(c"print", signature)?.call(args.as_slice())
    }

    /// `--version` on JDK 8, whose Java side cannot print it, in the shape that 11 gives it.
    fn version_from_properties(&self, env: &Env) -> Result<(), JniError> {
        let system = env.boot_class(c"java/lang/System")?;
        let getter =
            system.static_method(c"getProperty", c"(Ljava/lang/String;)Ljava/lang/String;")?;
        let property =
            |name: &str| getter.call_for_text(&[Arg::String(&env.string(name.as_bytes())?)]);
        os::stdio::print_line(&message!(
            "{} {}\n{} (build {})\n{} (build {}, {})",
            self.invocation.launcher_name,
            property("java.version")?,
            property("java.runtime.name")?,
            property("java.runtime.version")?,
            property("java.vm.name")?,
            property("java.vm.version")?,
            property("java.vm.info")?
        ));
        // Java's own version text ignores a failed write too.
        let _ = os::stdio::flush();
        Ok(())
    }

    fn usage(&self, usage: Usage) -> Result<(), JniError> {
        let method = match usage {
            Usage::Extra => c"printXUsageMessage",
            Usage::Concise => c"printConciseUsageMessage",
            Usage::Standard => {
                self.compose_help()?;
                c"printHelpMessage"
            }
        };
        self.helper.call(method, c"(Z)V", &[self.stream()])
    }

    fn compose_help(&self) -> Result<(), JniError> {
        let helper = self.helper;
        let env = self.helper.env;
        let append = |method: &CStr, flag: &[u8], name: &[u8]| {
            let flag = env.string(flag)?;
            let name = env.string(name)?;
            helper.call(
                method,
                c"(Ljava/lang/String;Ljava/lang/String;)V",
                &[Arg::String(&flag), Arg::String(&name)],
            )
        };
        let program = env.string(&self.invocation.program_name)?;
        helper.call(c"initHelpMessage", c"(Ljava/lang/String;)V", &[Arg::String(&program)])?;

        let vms = &self.known_vms.entries;
        let first = vms.first().filter(|vm| {
            self.release.has_machine_classes
                && matches!(vm.kind, VmKind::Known | VmKind::IfServerClass(_))
        });
        for vm in first.into_iter().chain(vms.iter().skip(1).filter(|vm| vm.kind == VmKind::Known))
        {
            append(c"appendVmSelectMessage", &vm.flag, name_of(&vm.flag))?;
        }
        for vm in vms.iter().skip(1) {
            if let VmKind::AliasedTo(target) = &vm.kind {
                append(c"appendVmSynonymMessage", &vm.flag, name_of(target))?;
            }
        }
        if self.release.has_machine_classes {
            let server_class = self.is_server_class();
            let default = env.string(self.known_vms.default_name(|| server_class))?;
            helper.call(
                c"appendVmErgoMessage",
                c"(ZLjava/lang/String;)V",
                &[Arg::Bool(server_class), Arg::String(&default)],
            )?;
        }
        Ok(())
    }

    fn stream(&self) -> Arg<'static> {
        Arg::Bool(self.plan.reports.stream == Stream::Stderr)
    }

    fn is_server_class(&self) -> bool {
        ergonomics::is_server_class(self.invocation.machine_class, self.trace)
    }
}
