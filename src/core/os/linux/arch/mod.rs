//! What is particular to the processor.

#[cfg(target_arch = "aarch64")]
mod aarch64;
#[cfg(target_arch = "x86_64")]
mod x86_64;

#[cfg(target_arch = "aarch64")]
pub use aarch64::*;
#[cfg(target_arch = "x86_64")]
pub use x86_64::*;

#[cfg(not(any(target_arch = "x86_64", target_arch = "aarch64")))]
compile_error!("only x86-64 and aarch64 are supported");

const MACHINES: [(u16, &str); 7] = [
    (libc::EM_X86_64, "x86-64"),
    (libc::EM_AARCH64, "aarch64"),
    (libc::EM_386, "32-bit x86"),
    (libc::EM_ARM, "32-bit Arm"),
    (libc::EM_PPC64, "ppc64"),
    (libc::EM_S390, "s390x"),
    (libc::EM_RISCV, "RISC-V"),
];

/// The architectures of a library that starts with `header` and of this process, if they differ.
pub fn mismatch(header: &[u8]) -> Option<[&'static str; 2]> {
    const BIG_ENDIAN: u8 = 2;
    let [0x7f, b'E', b'L', b'F', _, order, .., first, second] = *header.get(..20)? else {
        return None;
    };
    let bytes = if order == BIG_ENDIAN { [second, first] } else { [first, second] };
    let name = |machine| {
        MACHINES.iter().find(|row| row.0 == machine).map_or("another machine", |row| row.1)
    };
    let machine = u16::from_le_bytes(bytes);
    (machine != ELF_MACHINE).then(|| [name(machine), name(ELF_MACHINE)])
}
