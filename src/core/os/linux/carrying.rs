//! Taking this library along into the next image of the process.
//!
//! A variable of the dynamic loader is changed for the exec alone. The next image puts the variable back before
//! the VM starts, so that neither the program nor its children see the change.

use std::os::fd::{FromRawFd, OwnedFd};
use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering};

use super::loader::SEARCH_PATH;
use super::preloading::{self, Preload};
use super::thread::SingleThreaded;
use super::{env, jdk_files, library, paths, trust};
use crate::cat;
use crate::os::exec_message::LoaderChange;
use crate::text::Bytes;

/// This image's JDK has the stock library, and the last image has brought this one along.
static IS_GUEST: AtomicBool = AtomicBool::new(false);

/// The variable to set for the exec, and what the next image needs to undo that.
pub type Carrier = ((&'static str, Bytes), LoaderChange);

/// Returns the variable that makes another JDK's `executable` load this library. `None` if the loader would
/// not obey it.
pub fn variable_for_other_jdk(executable: &Path) -> Option<Carrier> {
    if trust::raises_privileges(executable) { None } else { append_self_to_ld_preload() }
}

/// Returns the variable that makes this same executable load this library again, if it needs one. The exec also
/// sets the `other_variables`.
pub(super) fn variable_for_same_executable(other_variables: &[(&str, &[u8])]) -> Option<Carrier> {
    if IS_GUEST.load(Ordering::Relaxed) {
        return append_self_to_ld_preload();
    }
    // With musl, or a RUNPATH, the search path comes before the executable's own folder, and leads to stock.
    let given = other_variables.iter().find(|(name, _)| *name == SEARCH_PATH);
    let search_path = given.map(|(_, value)| value.to_vec()).or_else(|| env::get(SEARCH_PATH))?;
    let own_path = library::own_path()?;
    let home = jdk_files::home_of_added(&own_path)?;
    let ours_first = paths::join_list(&[cat!(home, "/bin"), search_path.clone()]);
    let change = LoaderChange {
        name: SEARCH_PATH.into(),
        earlier_value: Some(search_path),
        descriptor: None,
    };
    Some(((SEARCH_PATH, ours_first), change))
}

fn append_self_to_ld_preload() -> Option<Carrier> {
    let preload = Preload::for_next_program(&library::own_path()?).ok()?;
    let earlier_value = env::get(preloading::VARIABLE);
    let value = preload.after(earlier_value.as_deref());
    let change = LoaderChange {
        name: preloading::VARIABLE.into(),
        earlier_value,
        descriptor: preload.descriptor(),
    };
    // The next image closes the descriptor.
    std::mem::forget(preload);
    Some(((preloading::VARIABLE, value), change))
}

/// Undoes the change that the last image has made.
pub fn restore_loader_variable(change: LoaderChange, only_thread: &mut SingleThreaded) {
    // The path is learnt first, since the loader's name for this library leads through the descriptor.
    if let (Some(_), Some(descriptor)) = (library::own_path(), change.descriptor) {
        // SAFETY: the last image has opened it for this one, and the message that names it has been taken.
        drop(unsafe { OwnedFd::from_raw_fd(descriptor) });
    }
    IS_GUEST.store(change.name == preloading::VARIABLE, Ordering::Relaxed);
    match change.earlier_value {
        Some(value) => env::set(only_thread, &change.name, &value),
        None => env::remove(only_thread, &change.name),
    }
}
