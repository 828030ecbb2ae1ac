//! Taking this library along into the next image of the process.
//!
//! One of the loader's variables is changed for the exec alone. The next image puts it back before the
//! VM starts, so that neither the program nor its children see the change.

use std::os::fd::{FromRawFd, OwnedFd, RawFd};
use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering};

use bstr::ByteSlice;

use super::loader::SEARCH_PATH;
use super::preloading::{self, Preload};
use super::thread::SingleThreaded;
use super::{env, jdk_files, library, paths, process, trust};
use crate::cat;
use crate::text::{Bytes, BytesExt};

/// `<pid>:<descriptor>:NAME=value`, without the value for a variable that was not set. The descriptor is
/// that of a [`Preload`], or empty. The pid keeps a stray copy from meaning anything.
const RECEIPT: &str = "_JLI_RESTORE";

/// This image's JDK has the stock library, and the last image has brought this one along.
static IS_GUEST: AtomicBool = AtomicBool::new(false);

pub type Variables = Vec<(&'static str, Bytes)>;

/// For an exec of another JDK's `executable`. `None` if the loader would not obey.
pub fn into(executable: &Path) -> Option<Variables> {
    if trust::raises_privileges(executable) { None } else { preloading() }
}

fn preloading() -> Option<Variables> {
    let preload = Preload::for_next_program(&library::own_path()?).ok()?;
    let users = env::get(preloading::VARIABLE);
    let variables = for_one_exec(
        preloading::VARIABLE,
        preload.after(users.as_deref()),
        users,
        preload.descriptor(),
    );
    // The next image closes the descriptor.
    std::mem::forget(preload);
    Some(variables)
}

/// For an exec of the same executable, which gets these `variables` too. With musl, or a RUNPATH, the
/// search path comes before the executable's own folder, and it leads to the JDK's own library.
pub(super) fn for_same_executable(variables: &[(&str, &[u8])]) -> Variables {
    if IS_GUEST.load(Ordering::Relaxed) {
        return preloading().unwrap_or_default();
    }
    let given = variables.iter().find(|(name, _)| *name == SEARCH_PATH);
    let search_path = given.map(|(_, value)| value.to_vec()).or_else(|| env::get(SEARCH_PATH));
    let own = library::own_path();
    match (own.as_deref().and_then(jdk_files::home_of_added), search_path) {
        (Some(home), Some(search_path)) => {
            let ours_first = paths::join_list(&[cat!(home, "/bin"), search_path.clone()]);
            for_one_exec(SEARCH_PATH, ours_first, Some(search_path), None)
        }
        _ => Vec::new(),
    }
}

fn for_one_exec(
    name: &'static str,
    value: Bytes,
    afterwards: Option<Bytes>,
    descriptor: Option<RawFd>,
) -> Variables {
    let assignment = afterwards.map(|value| cat!("=", value)).unwrap_or_default();
    let descriptor = descriptor.map(|number| number.to_string()).unwrap_or_default();
    vec![(name, value), (RECEIPT, cat!(std::process::id(), ":", descriptor, ":", name, assignment))]
}

/// Undoes what the last image has changed.
pub(super) fn finish(only_thread: &mut SingleThreaded) {
    let Some(receipt) = env::get(RECEIPT).filter(|_| !process::is_secure_execution()) else {
        return;
    };
    let rest = receipt.after_prefix(&format!("{}:", std::process::id()));
    let Some((descriptor, entry)) = rest.and_then(|rest| rest.split_once_str(":")) else { return };
    env::remove(only_thread, RECEIPT);
    // Asked first, since the loader's name for this library leads through the descriptor.
    if let (Some(_), Some(descriptor)) = (library::own_path(), descriptor.decimal()) {
        // SAFETY: the last image has opened it for this one, and the variable that names it is gone now.
        drop(unsafe { OwnedFd::from_raw_fd(descriptor) });
    }
    IS_GUEST.store(entry.before("=") == preloading::VARIABLE.as_bytes(), Ordering::Relaxed);
    match entry.split_once_str("=") {
        Some((name, value)) => env::set(only_thread, &name.to_str_lossy(), value),
        None => env::remove(only_thread, &entry.to_str_lossy()),
    }
}
