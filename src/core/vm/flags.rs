//! The flags of the loaded VM, found by their names. A [`FlagTable`] reads any flag. To overwrite one
//! takes a [`WritableFlag`], and whoever makes that must say why it is safe.

use std::ffi::{CStr, c_int};
use std::sync::atomic::{AtomicIsize, AtomicU8, Ordering};

use super::structs::{self, Field};
use crate::text::BytesExt;

/// A flag's type as the VM states it: by name up to 11, and by number from 17 on.
struct FlagType {
    name: &'static CStr,
    number: c_int,
}

const BOOL: FlagType = FlagType { name: c"bool", number: 0 };
const INTX: FlagType = FlagType { name: c"intx", number: 3 };

pub fn is_boolean(name: &[u8]) -> bool {
    FlagTable::of_vm().and_then(|table| table.boolean(&name.to_c_string())).is_some()
}

/// The VM's array of flags, which ends with one that has no name.
pub(super) struct FlagTable {
    first: *const u8,
    stride: usize,
    name: Field,
    kind: Field,
    value: Field,
}

impl FlagTable {
    pub fn of_vm() -> Option<Self> {
        let (class, stride) = [c"JVMFlag", c"Flag"]
            .into_iter()
            .find_map(|class| Some((class, structs::size_of_class(class)?)))?;
        Some(Self {
            first: structs::static_pointer(class, c"flags")?,
            stride,
            name: structs::field(class, c"_name")?,
            kind: structs::field(class, c"_type")?,
            value: structs::field(class, c"_addr")?,
        })
    }

    /// `None` unless the VM has a flag of this name and the type `bool`.
    pub fn boolean(&self, name: &CStr) -> Option<bool> {
        let address = self.address_of(name, &BOOL)?;
        // SAFETY: a `bool` is one byte, and this one is a variable of the VM, which stays loaded.
        Some(unsafe { AtomicU8::from_ptr(address) }.load(Ordering::Relaxed) != 0)
    }

    /// `None` unless the VM has a flag of this name and the type `intx`.
    pub fn number(&self, name: &CStr) -> Option<isize> {
        Some(self.variable_of_number(name)?.load(Ordering::Relaxed))
    }

    /// # Safety
    /// The VM's threads read the flag with plain loads and without any lock, so each may see the old or
    /// the new value at any time, even within one decision. The VM must work with either, and must
    /// not have sized or built anything by the old one.
    pub unsafe fn writable(&self, name: &CStr) -> Option<WritableFlag> {
        self.variable_of_number(name).map(WritableFlag)
    }

    fn variable_of_number(&self, name: &CStr) -> Option<&'static AtomicIsize> {
        let address = self.address_of(name, &INTX)?.cast::<isize>();
        // SAFETY: an `intx` has a pointer's size, and this one is a variable of the VM, which stays loaded.
        address.is_aligned().then(|| unsafe { AtomicIsize::from_ptr(address) })
    }

    /// Where the flag's value lies, if the flag has this type.
    fn address_of(&self, name: &CStr, wanted: &FlagType) -> Option<*mut u8> {
        // SAFETY: no flag after the last one is reached, and each field is read as the type that the
        // VM states for it.
        unsafe {
            let mut flag = self.first;
            while structs::text_at(flag.add(self.name.offset))? != name {
                flag = flag.add(self.stride);
            }
            let kind = flag.add(self.kind.offset);
            let has_type = match self.kind.kind?.to_bytes() {
                b"const char*" => structs::text_at(kind)? == wanted.name,
                b"int" => *kind.cast::<c_int>() == wanted.number,
                _ => false,
            };
            let address = *flag.add(self.value.offset).cast::<*mut u8>();
            (has_type && !address.is_null()).then_some(address)
        }
    }
}

/// A flag of the type `intx` that may be overwritten while the VM runs.
pub(super) struct WritableFlag(&'static AtomicIsize);

impl WritableFlag {
    /// Writes `new` in one aligned store, unless the flag has another value than `expected`.
    pub fn replace(&self, expected: isize, new: isize) {
        let _ = self.0.compare_exchange(expected, new, Ordering::Relaxed, Ordering::Relaxed);
    }
}
