//! What is particular to the processor.

#[cfg(not(target_arch = "x86_64"))]
compile_error!("only x86-64 is supported");

const OURS: u16 = 0x8664;
const MACHINES: [(u16, &str); 3] = [(OURS, "x86-64"), (0x14c, "32-bit x86"), (0xaa64, "aarch64")];

/// The architectures of a library that starts with `header` and of this process, if they differ.
pub fn mismatch(header: &[u8]) -> Option<[&'static str; 2]> {
    const POINTER_TO_SIGNATURE: usize = 0x3c;
    header.strip_prefix(b"MZ")?;
    let offset = u32::from_le_bytes(*header.get(POINTER_TO_SIGNATURE..)?.first_chunk()?);
    let after_signature = header.get(offset as usize..)?.strip_prefix(b"PE\0\0")?;
    let machine = u16::from_le_bytes(*after_signature.first_chunk()?);
    let name = |machine| {
        MACHINES.iter().find(|row| row.0 == machine).map_or("another machine", |row| row.1)
    };
    (machine != OURS).then(|| [name(machine), name(OURS)])
}

/// The body of a naked function that hands all its registers and stack on to `$target`.
#[macro_export]
macro_rules! tail_jump {
    ($target:path) => {
        std::arch::naked_asm!("jmp {}", sym $target)
    };
}
