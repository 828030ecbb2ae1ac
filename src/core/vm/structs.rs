//! The tables in which HotSpot describes its own data for debuggers and profilers. They are only read.

use std::ffi::{CStr, CString, c_char};

use crate::os::library::Library;

/// A field of one of the VM's C++ classes.
pub struct Field {
    /// The C++ type, if the table states it.
    pub kind: Option<&'static CStr>,
    /// The field's place within an object, unless the field is static.
    pub offset: usize,
    /// Null unless the field is static.
    address: *const u8,
}

/// `None` if the loaded VM has no such field.
pub fn field(class: &CStr, name: &CStr) -> Option<Field> {
    let table = Table::of_vm("Struct")?;
    let row = table.rows_of(class)?.find(|&row| table.text(row, "FieldName") == Some(name))?;
    Some(Field {
        kind: table.text(row, "TypeString"),
        offset: table.cell(row, "Offset")?,
        address: table.cell(row, "Address")?,
    })
}

/// The value of a static field whose type is a pointer. `None` if the field is absent or null.
pub fn static_pointer(class: &CStr, name: &CStr) -> Option<*mut u8> {
    let field = field(class, name)?;
    if !field.kind?.to_bytes().ends_with(b"*") {
        return None;
    }
    // SAFETY: the table says that a pointer lies at this address, unless the address is null.
    let pointer = *unsafe { field.address.cast::<*mut u8>().as_ref() }?;
    (!pointer.is_null()).then_some(pointer)
}

pub fn size_of_class(class: &CStr) -> Option<usize> {
    let table = Table::of_vm("Type")?;
    table.cell(table.rows_of(class)?.next()?, "Size")
}

/// # Safety
/// At `place` lies a pointer which is null, or leads to a C string that lasts.
pub unsafe fn text_at(place: *const u8) -> Option<&'static CStr> {
    // SAFETY: by this function's contract.
    unsafe { (*place.cast::<*const c_char>()).as_ref().map(|text| CStr::from_ptr(text)) }
}

/// The types that the tables' columns and the VM's exports about them are read as. Each has the size
/// of a pointer, and any bits are a value of it.
trait Word: Copy {}
impl Word for usize {}
impl Word for *const u8 {}

/// The VM exports the address of each table, the length of its rows, and the offset of each column.
struct Table {
    vm: Library,
    name: &'static str,
}

impl Table {
    fn of_vm(name: &'static str) -> Option<Self> {
        Some(Self { vm: Library::of_loaded_vm()?, name })
    }

    /// The rows about `class`. A row without a class ends the table.
    fn rows_of(&self, class: &CStr) -> Option<impl Iterator<Item = *const u8>> {
        let first: *const u8 = self.exported("s")?;
        let stride: usize = self.exported("EntryArrayStride")?;
        let column = self.exported("EntryTypeNameOffset")?;
        let rows = (0..).map(move |index| first.wrapping_add(index * stride));
        // SAFETY: no row after the last one is reached, and this column holds a string or null.
        let named = rows.map_while(move |row| Some((row, unsafe { text_at(row.add(column)) }?)));
        Some(named.filter(move |&(_, name)| name == class).map(|(row, _)| row))
    }

    fn text(&self, row: *const u8, column: &str) -> Option<&'static CStr> {
        // SAFETY: the row is this table's, and the callers name columns that hold a string or null.
        unsafe { text_at(self.place_of(row, column)?) }
    }

    fn cell<T: Word>(&self, row: *const u8, column: &str) -> Option<T> {
        // SAFETY: the row is this table's, and the callers name columns of a pointer's size.
        Some(unsafe { *self.place_of(row, column)?.cast::<T>() })
    }

    fn place_of(&self, row: *const u8, column: &str) -> Option<*const u8> {
        Some(row.wrapping_add(self.exported(&format!("Entry{column}Offset"))?))
    }

    fn exported<T: Word>(&self, suffix: &str) -> Option<T> {
        let symbol = CString::new(format!("gHotSpotVM{}{suffix}", self.name)).ok()?;
        // SAFETY: each of these symbols is a variable of a pointer's size, which never changes.
        self.vm.address_of(&symbol).map(|address| unsafe { address.cast::<T>().read() })
    }
}
