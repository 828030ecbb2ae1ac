//! The tables in which HotSpot describes its own data for debuggers and profilers. They are only read.

use std::ffi::{CStr, CString, c_char};

use crate::os::library::Library;

/// A field of one of the VM's C++ classes.
pub struct Field {
    /// Its C++ type, if the table states it.
    pub kind: Option<&'static CStr>,
    /// Within an object, unless the field is static.
    pub offset: usize,
    /// That of a static field, and else 0.
    pub address: usize,
}

/// `None` if the loaded VM has no such field.
pub fn field(class: &CStr, name: &CStr) -> Option<Field> {
    let table = Table::of_vm("Struct")?;
    let row = table.rows_of(class)?.find(|&row| table.text(row, "FieldName") == Some(name))?;
    Some(Field {
        kind: table.text(row, "TypeString"),
        offset: table.number(row, "Offset")?,
        address: table.number(row, "Address")?,
    })
}

pub fn size_of_class(class: &CStr) -> Option<usize> {
    let table = Table::of_vm("Type")?;
    table.number(table.rows_of(class)?.next()?, "Size")
}

/// # Safety
/// `address` is that of a pointer which is null, or leads to a C string that lasts.
pub unsafe fn text_at(address: usize) -> Option<&'static CStr> {
    // SAFETY: by this function's contract.
    unsafe { (*(address as *const *const c_char)).as_ref().map(|text| CStr::from_ptr(text)) }
}

/// The VM exports the address of each table, the length of its rows, and the offset of each column.
/// The columns that are read here have the size of a pointer.
struct Table {
    vm: Library,
    name: &'static str,
}

impl Table {
    fn of_vm(name: &'static str) -> Option<Self> {
        Some(Self { vm: Library::of_loaded_vm()?, name })
    }

    /// The addresses of the rows about `class`. A row without a class ends the table.
    fn rows_of(&self, class: &CStr) -> Option<impl Iterator<Item = usize>> {
        let (first, stride) = (self.exported("s")?, self.exported("EntryArrayStride")?);
        let column = self.exported("EntryTypeNameOffset")?;
        let rows = (0..).map(move |index| first + index * stride);
        // SAFETY: no row after the last one is reached, and this column holds a string or null.
        let named = rows.map_while(move |row| Some((row, unsafe { text_at(row + column) }?)));
        Some(named.filter(move |&(_, name)| name == class).map(|(row, _)| row))
    }

    fn text(&self, row: usize, column: &str) -> Option<&'static CStr> {
        // SAFETY: the row is this table's, and the callers name columns that hold a string or null.
        unsafe { text_at(row + self.exported(&format!("Entry{column}Offset"))?) }
    }

    fn number(&self, row: usize, column: &str) -> Option<usize> {
        let address = row + self.exported(&format!("Entry{column}Offset"))?;
        // SAFETY: the row is this table's, and the VM has stated where in it the column lies.
        Some(unsafe { *(address as *const usize) })
    }

    fn exported(&self, suffix: &str) -> Option<usize> {
        let symbol = CString::new(format!("gHotSpotVM{}{suffix}", self.name)).ok()?;
        // SAFETY: each of these symbols is a variable of a pointer's size.
        unsafe { self.vm.function::<*const usize>(&symbol).map(|address| *address) }
    }
}
