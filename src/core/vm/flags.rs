//! Finding one of the loaded VM's flags by its name.

use std::ffi::{CStr, c_int};
use std::sync::atomic::AtomicIsize;

use super::structs::{self, Field};
use crate::text::BytesExt;

/// From 17 on, a flag's type is a number.
const NUMBER_OF_INTX: c_int = 3;
const NUMBER_OF_BOOL: c_int = 0;

pub fn is_boolean(name: &[u8]) -> bool {
    FlagTable::of_vm().and_then(|table| table.boolean(&name.to_c_string())).is_some()
}

/// The VM's array of flags, which ends with one that has no name.
pub(super) struct FlagTable {
    first: usize,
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
        let [array, name, kind, value] =
            [c"flags", c"_name", c"_type", c"_addr"].map(|name| structs::field(class, name));
        // SAFETY: the field is a static pointer, and its address is null only if it is not static.
        let first = *unsafe { (array?.address as *const usize).as_ref() }?;
        (first != 0).then_some(Self { first, stride, name: name?, kind: kind?, value: value? })
    }

    /// The address of a `bool`.
    pub fn boolean(&self, name: &CStr) -> Option<usize> {
        self.address_of(name, c"bool", NUMBER_OF_BOOL)
    }

    pub fn number(&self, name: &CStr) -> Option<&'static AtomicIsize> {
        let address = self.address_of(name, c"intx", NUMBER_OF_INTX)? as *mut isize;
        // SAFETY: an `intx` has a pointer's size, and this one is a variable of the VM, which stays loaded.
        address.is_aligned().then(|| unsafe { AtomicIsize::from_ptr(address) })
    }

    /// Where the flag's value lies, if it has the type of this name or number.
    fn address_of(&self, name: &CStr, type_name: &CStr, type_number: c_int) -> Option<usize> {
        // SAFETY: no flag after the last one is reached, and each field is read as the type that the
        // VM states for it.
        unsafe {
            let mut flag = self.first;
            while structs::text_at(flag + self.name.offset)? != name {
                flag += self.stride;
            }
            let has_type = match self.kind.kind?.to_bytes() {
                b"const char*" => structs::text_at(flag + self.kind.offset)? == type_name,
                b"int" => *((flag + self.kind.offset) as *const c_int) == type_number,
                _ => false,
            };
            Some(*((flag + self.value.offset) as *const usize))
                .filter(|&value| has_type && value != 0)
        }
    }
}
