//! How many classes the VM has loaded, from the counters that `jstat` shows. Unlike JNI, these can
//! be read on any thread, and even as the process ends, since the VM never unmaps them.

use std::sync::atomic::{AtomicU8, AtomicU64, Ordering};

use super::structs;

/// Where the header of the counters' memory gives the offset of the first entry.
const FIRST_ENTRY: usize = 24;
/// Where an entry gives its own length, and the offsets of its name and its value.
const ENTRY_LENGTH: usize = 0;
const ENTRY_NAME: usize = 4;
const ENTRY_VALUE: usize = 16;

pub struct ClassCounter {
    archived: &'static AtomicU64,
    others: &'static AtomicU64,
}

impl ClassCounter {
    /// `None` under `-XX:-UsePerfData`. The VM must have been created.
    pub fn of_vm() -> Option<Self> {
        let start = structs::static_pointer(c"PerfMemory", c"_start")?;
        let top = structs::static_pointer(c"PerfMemory", c"_top")?;
        let length = top.addr().checked_sub(start.addr())?;
        // SAFETY: this memory stays mapped. The VM's threads write to it, so it is read atomically.
        let memory = unsafe { std::slice::from_raw_parts(start.cast::<AtomicU8>(), length) };
        let counter = |name| {
            let bytes = memory.get(offset_of(name, memory)?..)?.first_chunk::<8>()?;
            let address = bytes.as_ptr().cast::<u64>().cast_mut();
            // SAFETY: the number is aligned, lies within that memory, and is only read as a whole.
            address.is_aligned().then(|| unsafe { AtomicU64::from_ptr(address) })
        };
        Some(Self {
            archived: counter("java.cls.sharedLoadedClasses")?,
            others: counter("java.cls.loadedClasses")?,
        })
    }

    pub fn archived(&self) -> u64 {
        self.archived.load(Ordering::Relaxed)
    }

    pub fn others(&self) -> u64 {
        self.others.load(Ordering::Relaxed)
    }
}

/// Where the value of the counter with this name lies in `memory`.
fn offset_of(name: &str, memory: &[AtomicU8]) -> Option<usize> {
    let load = |byte: &AtomicU8| byte.load(Ordering::Relaxed);
    let number = |offset: usize| {
        let bytes = memory.get(offset..)?.first_chunk()?.each_ref().map(load);
        Some(u32::from_ne_bytes(bytes) as usize)
    };
    let mut entry = number(FIRST_ENTRY)?;
    loop {
        let text = memory.get(entry + number(entry + ENTRY_NAME)?..)?.iter().map(load);
        if text.take_while(|&byte| byte != 0).eq(name.bytes()) {
            return Some(entry + number(entry + ENTRY_VALUE)?);
        }
        entry += number(entry + ENTRY_LENGTH).filter(|&length| length > 0)?;
    }
}
