//! What is particular to x86-64.

use std::arch::x86_64::__cpuid;

/// The JDK's name for this architecture.
pub const NAME: &str = "amd64";

/// JDK 8's trace of its ergonomics.
pub fn server_class_line(is_server: bool) -> &'static str {
    if is_server {
        "linux_amd64_ServerClassMachine: true"
    } else {
        "linux_amd64_ServerClassMachine: false"
    }
}

pub const ELF_MACHINE: u16 = libc::EM_X86_64;

/// What JDK 8 divides the processor count by: the logical processors of an Intel package.
pub fn threads_per_package() -> Option<u64> {
    let vendor = __cpuid(0);
    let features = __cpuid(1);
    let intel = [vendor.ebx, vendor.edx, vendor.ecx].map(u32::to_le_bytes).as_flattened()
        == b"GenuineIntel";
    let recent = (features.eax >> 8) & 0xf == 0xf || (features.eax >> 20) & 0xf != 0;
    let multithreaded = features.edx & (1 << 28) != 0;
    Some(if intel && recent && multithreaded {
        u64::from((features.ebx >> 16) & 0xff).max(1)
    } else {
        1
    })
}

/// The body of a naked function that hands all its registers and stack on to `$target`.
#[macro_export]
macro_rules! tail_jump {
    ($target:path) => {
        std::arch::naked_asm!("jmp {}", sym $target)
    };
}
