//! What is particular to 64-bit Arm.

/// The JDK's name for this architecture.
pub const NAME: &str = "aarch64";

/// JDK 8's trace of its ergonomics.
pub fn server_class_line(is_server: bool) -> &'static str {
    if is_server {
        "unix_aarch64_ServerClassMachine: JNI_TRUE"
    } else {
        "unix_aarch64_ServerClassMachine: JNI_FALSE"
    }
}

pub const ELF_MACHINE: u16 = libc::EM_AARCH64;

/// JDK 8 takes each processor for a physical one here.
pub fn threads_per_package() -> Option<u64> {
    None
}

/// The body of a naked function that hands all its registers and stack on to `$target`.
#[macro_export]
macro_rules! tail_jump {
    ($target:path) => {
        std::arch::naked_asm!("b {}", sym $target)
    };
}
