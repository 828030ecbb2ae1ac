//! Which runtime and which VM a launch uses.

#![forbid(unsafe_code)]

pub mod ergonomics;
pub mod home;
pub mod identify;
pub mod jvm_cfg;
pub mod other_jre;
pub mod version_spec;

use std::path::PathBuf;
use std::time::Instant;

use crate::command::invocation::Invocation;
use crate::command::vm_flags;
use crate::os::{self, jdk_files, paths};
use crate::release::Release;
use crate::report::failure::Failure;
use crate::report::trace::{self, Trace};
use crate::text::{Bytes, BytesExt};
use crate::{message, trace};
use home::{Home, Origin};
use jvm_cfg::{Choice, KnownVms};

pub struct Runtime {
    pub home: Home,
    pub known_vms: KnownVms,
    pub libjvm: PathBuf,
    /// The indices of the arguments that chose the VM, which go no further.
    pub vm_flags: Vec<usize>,
    /// The indices of `-d64` and its like.
    pub data_model_flags: Vec<usize>,
}

impl Runtime {
    pub fn find(
        invocation: &Invocation,
        origin: &Origin,
        release: &Release,
        trace: Trace,
    ) -> Result<Self, Failure> {
        let candidates = vm_flags::candidates(invocation, &release.syntax);
        let data_model_flags =
            if release.has_data_models { data_models(&candidates)? } else { Vec::new() };
        let home = Home::find(origin, release, trace).or_else(|failure| {
            Home::registered(origin, &invocation.dot_version, release, failure)
        })?;

        let began = Instant::now();
        let (known_vms, notes) =
            KnownVms::load(&jdk_files::configuration_in(&home.root, release.layout), release)?;
        trace::write_notes(&notes, invocation.errors, trace);
        trace.elapsed(began, "parse jvm.cfg");
        let known_vms = known_vms.non_empty()?;

        let mut vm_flags = Vec::new();
        let mut choice = os::env::get("JDK_ALTERNATE_VM").map(Choice::Alternate);
        for &(index, arg) in &candidates {
            if let Some(chosen) = known_vms.choice_in(arg) {
                vm_flags.push(index);
                choice = Some(chosen);
            }
        }
        let name = match choice {
            Some(Choice::Alternate(name)) => name,
            Some(Choice::Listed(vm)) => {
                let (name, warning) = known_vms.resolve(vm)?;
                trace::write_notes(warning.as_slice(), invocation.errors, trace);
                name.to_vec()
            }
            None => {
                let name = known_vms
                    .default_name(|| ergonomics::is_server_class(invocation.machine_class, trace));
                trace!(trace, "Default VM: {}", name);
                name.to_vec()
            }
        };
        let libjvm = libjvm_of(&name, &home, release, trace)?;
        Ok(Self { home, known_vms, libjvm, vm_flags, data_model_flags })
    }
}

fn data_models(candidates: &[(usize, &[u8])]) -> Result<Vec<usize>, Failure> {
    let flags = candidates.iter().filter(|(_, arg)| arg.is_any(&["-d32", "-d64"]));
    match flags.clone().next_back() {
        Some((_, b"-d32")) => Err(Failure::new(
            "Error: This Java instance does not support a 32-bit JVM.\n\
             Please install the desired version.",
        )),
        _ => Ok(flags.map(|&(index, _)| index).collect()),
    }
}

fn libjvm_of(
    name: &Bytes,
    home: &Home,
    release: &Release,
    trace: Trace,
) -> Result<PathBuf, Failure> {
    if name == b"ERROR" {
        return Err(Failure::new("Error: could not determine JVM type.").with_status(4));
    }
    let file = jdk_files::LIBJVM.as_bytes();
    let path = if paths::has_separator(name) {
        paths::from_parts(&[name, file])
    } else {
        paths::from_parts(&[&paths::to_bytes(&home.libraries), name, file])
    };
    let found = path.metadata();
    if jdk_files::TRACES_SEARCH_FOR_VM {
        trace!(trace, "Does `{}' exist ... {}", path, if found.is_ok() { "yes." } else { "no." });
    }
    match found {
        Ok(_) => Ok(path),
        Err(error) => {
            let text = message!(
                "Error: missing `{}' JVM at `{}'.\n{}",
                name,
                path,
                release.messages.missing_vm_advice
            );
            Err(Failure::new(text).with_status(4).because_of_file(path, error))
        }
    }
}
