//! What an executable or library asks of the dynamic loader.

#![forbid(unsafe_code)]

use object::read::elf::{Dyn, ElfFile64, FileHeader};
use object::{Endianness, elf};

pub struct Linkage<'a> {
    pub machine: u16,
    pub needed: Vec<&'a [u8]>,
    /// The RUNPATH, or else the RPATH.
    pub search_path: &'a [u8],
}

impl<'a> Linkage<'a> {
    pub fn of(content: &'a [u8]) -> Option<Self> {
        let file = ElfFile64::<Endianness>::parse(content).ok()?;
        let (sections, order) = (file.elf_section_table(), file.endian());
        let (entries, names) = sections.dynamic(order, content).ok()??;
        let names = sections.strings(order, content, names).ok()?;
        let texts = |tag| {
            let tagged = entries.iter().filter(move |entry| entry.tag32(order) == Some(tag));
            tagged.filter_map(|entry| entry.string(order, names).ok())
        };
        Some(Self {
            machine: file.elf_header().e_machine(order),
            needed: texts(elf::DT_NEEDED).collect(),
            search_path: texts(elf::DT_RUNPATH)
                .chain(texts(elf::DT_RPATH))
                .next()
                .unwrap_or_default(),
        })
    }
}
