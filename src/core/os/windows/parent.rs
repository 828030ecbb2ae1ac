//! Who has started this process.

use std::os::windows::io::{AsRawHandle, FromRawHandle, OwnedHandle};

use windows_sys::Win32::Foundation::INVALID_HANDLE_VALUE;
use windows_sys::Win32::System::Diagnostics::ToolHelp::{
    CreateToolhelp32Snapshot, MODULEENTRY32W, Module32FirstW, Module32NextW, PROCESSENTRY32W,
    Process32FirstW, Process32NextW, TH32CS_SNAPMODULE, TH32CS_SNAPPROCESS,
};

use super::jdk_files::LIBJVM;

/// Whether a JVM has started this process: directly, or as Surefire does, through cmd.exe.
pub fn is_jvm_that_started(_program: &[u8]) -> bool {
    let Some(own) = process_entry(std::process::id()) else { return false };
    let Some(parent) = process_entry(own.th32ParentProcessID) else { return false };
    has_vm(parent.th32ProcessID)
        || is_named(&parent.szExeFile, "cmd.exe") && has_vm(parent.th32ParentProcessID)
}

/// Here an exec starts a child.
pub fn has_executed_us(process: u32) -> bool {
    process_entry(std::process::id()).is_some_and(|own| own.th32ParentProcessID == process)
}

fn is_named(text: &[u16], name: &str) -> bool {
    let text = text.split(|&unit| unit == 0).next().unwrap_or_default();
    String::from_utf16_lossy(text).eq_ignore_ascii_case(name)
}

fn snapshot(kind: u32, process: u32) -> Option<OwnedHandle> {
    // SAFETY: the call has no preconditions, and a valid handle from it has no other owner.
    unsafe {
        let handle = CreateToolhelp32Snapshot(kind, process);
        (handle != INVALID_HANDLE_VALUE).then(|| OwnedHandle::from_raw_handle(handle))
    }
}

fn process_entry(process: u32) -> Option<PROCESSENTRY32W> {
    let all = snapshot(TH32CS_SNAPPROCESS, 0)?;
    let mut entry =
        PROCESSENTRY32W { dwSize: size_of::<PROCESSENTRY32W>() as u32, ..Default::default() };
    // SAFETY: the snapshot is open, and the entry states its size.
    unsafe {
        let mut is_filled = Process32FirstW(all.as_raw_handle(), &mut entry) != 0;
        while is_filled && entry.th32ProcessID != process {
            is_filled = Process32NextW(all.as_raw_handle(), &mut entry) != 0;
        }
        is_filled.then_some(entry)
    }
}

fn has_vm(process: u32) -> bool {
    let Some(all) = snapshot(TH32CS_SNAPMODULE, process) else { return false };
    let mut entry =
        MODULEENTRY32W { dwSize: size_of::<MODULEENTRY32W>() as u32, ..Default::default() };
    // SAFETY: the snapshot is open, and the entry states its size.
    unsafe {
        let mut is_filled = Module32FirstW(all.as_raw_handle(), &mut entry) != 0;
        while is_filled && !is_named(&entry.szModule, LIBJVM) {
            is_filled = Module32NextW(all.as_raw_handle(), &mut entry) != 0;
        }
        is_filled
    }
}
