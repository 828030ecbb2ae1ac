//! jvm.cfg: the VMs that a runtime knows, and what their flags select.

use std::fs::File;
use std::path::Path;

use crate::formats::limits;
use crate::os::{files, paths};
use crate::release::Release;
use crate::report::failure::Failure;
use crate::report::trace::Note;
use crate::text::{self, Bytes, BytesExt};
use crate::{cat, message};

#[derive(Debug, Default)]
pub struct KnownVms {
    pub entries: Vec<KnownVm>,
    /// Indices of the entries, sorted by flag and then by line.
    by_flag: Vec<usize>,
}

#[derive(Debug, PartialEq)]
pub struct KnownVm {
    pub flag: Bytes,
    pub kind: VmKind,
}

#[derive(Debug, PartialEq)]
pub enum VmKind {
    Known,
    AliasedTo(Bytes),
    IfServerClass(Bytes),
    Ignore,
    Warn,
    Error,
}

pub enum Choice<'a> {
    Listed(&'a KnownVm),
    /// A name or folder that bypasses the list.
    Alternate(Bytes),
}

/// A VM's name is its flag without the first byte.
pub fn name_of(flag: &[u8]) -> &[u8] {
    flag.get(1..).unwrap_or_default()
}

impl KnownVms {
    pub fn load(folder: &Path, release: &Release) -> Result<(Self, Vec<Note>), Failure> {
        let path = folder.join("jvm.cfg");
        // Debian's jvm.cfg is a link into /etc, and its launcher falls back to this copy.
        let file = File::open(&path)
            .or_else(|error| File::open(folder.join("jvm.cfg-default")).map_err(|_| error))
            .map_err(|error| {
                Failure::new(message!("Error: could not open `{}'", path))
                    .because_of_file(&path, error)
            })?;
        let text = limits::CONFIGURATION
            .read(file)
            .map_err(|error| no_known_vms().because_of_file(&path, error))?
            .ok_or_else(|| limits::CONFIGURATION.exceeded_by(&paths::to_bytes(&path)))?;
        Ok(Self::parse(files::text_in(&text), &path, release))
    }

    pub fn parse(text: &[u8], path: &Path, release: &Release) -> (Self, Vec<Note>) {
        let mut entries = Vec::new();
        let mut notes = Vec::new();
        for (number, line) in text::meaningful_lines(text) {
            let warning = |what: &str| {
                Note::Error(message!("Warning: {} on line {} of `{}'", what, number, path))
            };
            let mut fields =
                line.split(|byte| matches!(byte, b' ' | b'\t')).filter(|field| !field.is_empty());
            let flag = fields.next().unwrap_or_default();
            let kind = fields.next();
            let target = fields.next();
            if !flag.starts_with(b"-") {
                notes.push(warning("No leading -"));
            }
            let kind = match kind.map(|kind| parse_kind(kind, target, release)) {
                Some(Ok(kind)) => kind,
                Some(Err(BadLine::UnknownType)) => {
                    notes.push(warning("Unknown VM type"));
                    Some(VmKind::Known)
                }
                Some(Err(BadLine::NoServerVm)) => {
                    notes.push(warning("Missing server class VM"));
                    None
                }
                Some(Err(BadLine::NoAlias)) | None => {
                    notes.push(warning("Missing VM type"));
                    None
                }
            };
            notes.push(Note::Trace(cat!("jvm.cfg[", entries.len(), "] = ->", flag, "<-")));
            let detail = match &kind {
                Some(VmKind::AliasedTo(target)) => {
                    Some(message!("VM_ALIASED_TO  alias: {}", target))
                }
                Some(VmKind::IfServerClass(target)) => {
                    Some(message!("VM_IF_SERVER_CLASS  server_class: {}", target))
                }
                _ => None,
            };
            notes.extend(
                detail
                    .map(|detail| Note::Trace(message!("    name: {}  vmType: {}", flag, detail))),
            );
            entries.extend(kind.map(|kind| KnownVm { flag: flag.to_vec(), kind }));
        }
        let mut by_flag: Vec<usize> = (0..entries.len()).collect();
        by_flag.sort_by_key(|&index| entries.get(index).map(|entry: &KnownVm| &entry.flag));
        (Self { entries, by_flag }, notes)
    }

    pub(super) fn non_empty(self) -> Result<Self, Failure> {
        if self.entries.is_empty() { Err(no_known_vms()) } else { Ok(self) }
    }

    /// What `arg` chooses, if it is a VM flag.
    pub fn choice_in(&self, arg: &[u8]) -> Option<Choice<'_>> {
        let alternate =
            || arg.after_prefix("-XXaltjvm=").map(|name| Choice::Alternate(name.to_vec()));
        self.entry(arg).map(Choice::Listed).or_else(alternate)
    }

    /// The VM to use when none is chosen: the first entry, whatever its type.
    pub fn default_name(&self, is_server_class: impl FnOnce() -> bool) -> &[u8] {
        match self.entries.first().map(|first| &first.kind) {
            Some(VmKind::IfServerClass(target)) if is_server_class() => name_of(target),
            _ => self.first_name(),
        }
    }

    /// The name of the VM that an explicit flag gives, and perhaps a warning.
    pub fn resolve<'a>(&'a self, mut vm: &'a KnownVm) -> Result<(&'a [u8], Option<Note>), Failure> {
        // A chain that is longer than the list is a cycle.
        for _ in 0..=self.entries.len() {
            let name = name_of(&vm.flag);
            vm = match &vm.kind {
                VmKind::Known | VmKind::IfServerClass(_) => return Ok((name, None)),
                VmKind::Ignore => return Ok((self.first_name(), None)),
                VmKind::Warn => {
                    let warning = message!(
                        "Warning: {} VM not supported; {} VM will be used",
                        name,
                        self.first_name()
                    );
                    return Ok((self.first_name(), Some(Note::Error(warning))));
                }
                VmKind::Error => {
                    return Err(Failure::new(message!("Error: {} VM not supported", name)));
                }
                VmKind::AliasedTo(target) => self.entry(target).ok_or_else(|| {
                    Failure::new(message!("Error: Unable to resolve VM alias {}", target))
                })?,
            };
        }
        Err(Failure::new("Error: Corrupt jvm.cfg file; cycle in alias list."))
    }

    fn entry(&self, flag: &[u8]) -> Option<&KnownVm> {
        let is_before =
            |&index: &usize| self.entries.get(index).is_some_and(|entry| *entry.flag < *flag);
        let first = self.by_flag.get(self.by_flag.partition_point(is_before))?;
        self.entries.get(*first).filter(|entry| entry.flag == flag)
    }

    fn first_name(&self) -> &[u8] {
        self.entries.first().map_or(&[], |first| name_of(&first.flag))
    }
}

enum BadLine {
    UnknownType,
    NoAlias,
    NoServerVm,
}

/// Types match as a prefix. `None` is a line that this release passes over.
fn parse_kind(
    word: &[u8],
    target: Option<&[u8]>,
    release: &Release,
) -> Result<Option<VmKind>, BadLine> {
    let is = |name: &str| word.starts_with(name.as_bytes());
    let target = target.map(<[u8]>::to_vec);
    Ok(Some(match word {
        _ if is("KNOWN") => VmKind::Known,
        _ if is("ALIASED_TO") => VmKind::AliasedTo(target.ok_or(BadLine::NoAlias)?),
        _ if is("IF_SERVER_CLASS") && !release.has_machine_classes => return Ok(None),
        _ if is("IF_SERVER_CLASS") => VmKind::IfServerClass(target.ok_or(BadLine::NoServerVm)?),
        _ if is("IGNORE") => VmKind::Ignore,
        _ if is("WARN") => VmKind::Warn,
        _ if is("ERROR") => VmKind::Error,
        _ => return Err(BadLine::UnknownType),
    }))
}

fn no_known_vms() -> Failure {
    Failure::new("Error: no known VMs. (check for corrupt jvm.cfg file)")
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::release::JDK_8;

    #[test]
    fn the_default_follows_the_machine_class() {
        let (vms, _) =
            KnownVms::parse(b"-client IF_SERVER_CLASS -server\n", Path::new("c"), &JDK_8);
        assert_eq!([vms.default_name(|| true), vms.default_name(|| false)], [b"server", b"client"]);
    }
}
