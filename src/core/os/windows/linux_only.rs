//! What the launcher has to do on other platforms, and not on this one.

/// A launcher never executes itself again.
pub mod re_exec {
    use std::io;
    use std::path::Path;

    use crate::os::exec_message::ExecMessage;
    use crate::text::Bytes;

    pub fn exec(
        _: &Path,
        _: &Bytes,
        _: &[&Bytes],
        _: &[(&str, &[u8])],
        _: ExecMessage,
    ) -> io::Error {
        io::ErrorKind::Unsupported.into()
    }

    pub fn take_arguments(_descriptor: i32) -> Option<Vec<Bytes>> {
        None
    }
}

/// An executable always takes the DLL beside it.
pub mod carrying {
    use std::path::Path;

    use crate::os::exec_message::LoaderChange;
    use crate::os::thread::SingleThreaded;
    use crate::text::Bytes;

    pub fn variable_for_other_jdk(
        _executable: &Path,
    ) -> Option<((&'static str, Bytes), LoaderChange)> {
        None
    }

    pub fn restore_loader_variable(_: LoaderChange, _: &mut SingleThreaded) {}
}

/// An executable has no search path of its own.
pub mod linkage {
    use std::path::{Path, PathBuf};

    pub fn folders_searched_by(executable: &Path) -> Option<Vec<PathBuf>> {
        Some(vec![crate::os::paths::real(executable).ok()?.parent()?.into()])
    }
}

/// A DLL that has been loaded serves all that need it, so no search path has to be corrected.
pub mod loader {
    use std::path::Path;

    use crate::os::Correction;
    use crate::release::Release;

    pub fn correction(_libjvm: &Path, _root: &Path, _: &Release) -> Option<Correction> {
        None
    }
}

/// JDK 8 does not look at the machine.
pub mod machine_class {
    use crate::text::Bytes;

    pub fn is_server(_trace: &dyn Fn(Bytes)) -> bool {
        false
    }
}

/// Nothing limits the address space of a process.
pub mod resources {
    pub fn address_space() -> Option<u64> {
        None
    }
}
