//! What is particular to x86-64.

#[cfg(not(all(target_arch = "x86_64", target_env = "gnu")))]
compile_error!("only Linux on x86-64 with glibc is supported");

use std::arch::x86_64::__cpuid;

/// The JDK's name for this architecture.
pub const NAME: &str = "amd64";

/// The platform's name in JDK 8's trace of its ergonomics.
pub const NAME_IN_ERGONOMICS: &str = "linux_amd64";

const ELF_MACHINE: u16 = libc::EM_X86_64;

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
    let [0x7f, b'E', b'L', b'F', _, order, .., first, second] = *header.get(..20)? else { return None };
    let bytes = if order == BIG_ENDIAN { [second, first] } else { [first, second] };
    let name = |machine| MACHINES.iter().find(|row| row.0 == machine).map_or("another machine", |row| row.1);
    let machine = u16::from_le_bytes(bytes);
    (machine != ELF_MACHINE).then(|| [name(machine), name(ELF_MACHINE)])
}

/// What JDK 8 divides the processor count by: the logical processors of an Intel package.
pub fn threads_per_package() -> u64 {
    let (vendor, features) = (__cpuid(0), __cpuid(1));
    let intel = [vendor.ebx, vendor.edx, vendor.ecx].map(u32::to_le_bytes).as_flattened()
        == b"GenuineIntel";
    let recent = (features.eax >> 8) & 0xf == 0xf || (features.eax >> 20) & 0xf != 0;
    let multithreaded = features.edx & (1 << 28) != 0;
    if intel && recent && multithreaded { u64::from((features.ebx >> 16) & 0xff).max(1) } else { 1 }
}

/// The body of a naked function that hands all its registers and stack on to `$target`.
#[macro_export]
macro_rules! tail_jump {
    ($target:path) => {
        std::arch::naked_asm!("jmp {}", sym $target)
    };
}
