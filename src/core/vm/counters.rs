//! The memory in which HotSpot keeps the counters that `jstat` shows. It is only ever read.

use std::ffi::{CStr, c_char};
use std::sync::atomic::{AtomicI64, AtomicU8, Ordering};

use crate::os::library::Library;
use crate::text::Bytes;

/// The VM never unmaps it, not even as it ends.
pub struct CounterMemory {
    start: usize,
    length: usize,
}

impl CounterMemory {
    /// `None` under `-XX:-UsePerfData`. The VM must have been created.
    pub fn of_vm() -> Option<Self> {
        let [start, top] = [c"_start", c"_top"].map(|field| static_pointer(c"PerfMemory", field));
        let start = start.filter(|&start| start != 0)?;
        Some(Self { start, length: top?.checked_sub(start)? })
    }

    pub fn copy(&self) -> Bytes {
        // SAFETY: each byte lies within the memory, which other threads may write.
        let byte = |offset| unsafe { AtomicU8::from_ptr((self.start + offset) as *mut u8) };
        (0..self.length).map(|offset| byte(offset).load(Ordering::Relaxed)).collect()
    }

    pub fn number_at(&self, offset: usize) -> Option<i64> {
        let address = (self.start + offset.min(self.length)) as *mut i64;
        let fits = address.is_aligned() && offset.saturating_add(size_of::<i64>()) <= self.length;
        // SAFETY: the number is aligned, and lies within the memory.
        fits.then(|| unsafe { AtomicI64::from_ptr(address) }.load(Ordering::Relaxed))
    }
}

/// The value of a static field that holds a pointer, from the table that the VM exports for debuggers.
fn static_pointer(class: &CStr, field: &CStr) -> Option<usize> {
    let vm = Library::of_loaded_vm()?;
    // SAFETY: each of these symbols is a variable of a pointer's size. They describe a table that
    // ends with an entry without a class, whose names are C strings, and whose addresses are those
    // of the VM's static fields.
    unsafe {
        let variable = |name| vm.function::<*const usize>(name).map(|address| *address);
        let (mut entry, stride) =
            (variable(c"gHotSpotVMStructs")?, variable(c"gHotSpotVMStructEntryArrayStride")?);
        let class_offset = variable(c"gHotSpotVMStructEntryTypeNameOffset")?;
        let field_offset = variable(c"gHotSpotVMStructEntryFieldNameOffset")?;
        let address_offset = variable(c"gHotSpotVMStructEntryAddressOffset")?;
        let name_at = |address: usize| {
            (*(address as *const *const c_char)).as_ref().map(|name| CStr::from_ptr(name))
        };
        while name_at(entry + class_offset)? != class || name_at(entry + field_offset)? != field {
            entry += stride;
        }
        (*((entry + address_offset) as *const *const usize)).as_ref().copied()
    }
}
