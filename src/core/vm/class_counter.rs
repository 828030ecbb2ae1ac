//! How many classes the VM has loaded, from the counters that `jstat` shows. Unlike JNI, these can
//! still be read as the process ends, since the VM never unmaps them.

use std::ffi::CStr;
use std::sync::atomic::{AtomicU64, Ordering};

use super::structs;
use crate::text::BytesExt;

pub struct ClassCounter {
    archived: &'static AtomicU64,
    others: &'static AtomicU64,
}

impl ClassCounter {
    /// `None` under `-XX:-UsePerfData`. The VM must have been created.
    pub fn of_vm() -> Option<Self> {
        let [start, top] = [c"_start", c"_top"].map(static_pointer);
        let (start, length) = (start?, top?.checked_sub(start?)?);
        // SAFETY: each byte lies within the counters' memory, which other threads may write.
        let copy = Vec::from_iter(
            (start..start + length).map(|byte| unsafe { (byte as *const u8).read_volatile() }),
        );
        let counter = |name| {
            let offset =
                offset_of(name, &copy).filter(|offset| offset + size_of::<u64>() <= length)?;
            let address = (start + offset) as *mut u64;
            // SAFETY: the number is aligned, lies within that memory, and is only read.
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

fn static_pointer(field: &CStr) -> Option<usize> {
    let address = structs::field(c"PerfMemory", field)?.address as *const usize;
    // SAFETY: the field is a static pointer, and its address is null only if it is not static.
    unsafe { address.as_ref() }.copied().filter(|&pointer| pointer != 0)
}

/// The header gives the offset of the first entry at 24. An entry gives its length at 0, the offset
/// of its name at 4, and that of its value at 16.
fn offset_of(name: &str, memory: &[u8]) -> Option<usize> {
    let number = |at: usize| Some(u32::from_ne_bytes(*memory.get(at..)?.first_chunk()?) as usize);
    let mut entry = number(24)?;
    while memory.get(entry + number(entry + 4)?..)?.before("\0") != name.as_bytes() {
        entry += number(entry).filter(|&length| length > 0)?;
    }
    Some(entry + number(entry + 16)?)
}
