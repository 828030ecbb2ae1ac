//! Taking this library along into the next image of the process.
//!
//! One of the loader's variables is changed for the exec alone. The next image puts it back before the
//! VM starts, so that neither the program nor its children see the change.

use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering};

use bstr::ByteSlice;

use super::loader::{self, PRELOAD, SEARCH_PATH};
use super::thread::SingleThreaded;
use super::{env, jdk_files, library, paths, process, trust};
use crate::cat;
use crate::text::{Bytes, BytesExt};

/// `<pid>:NAME=value`, or `<pid>:NAME` for a variable that was not set. The pid keeps a stray copy
/// from meaning anything.
const RECEIPT: &str = "_JLI_RESTORE";

/// This image's JDK has the stock library, and the last image has brought this one along.
static IS_GUEST: AtomicBool = AtomicBool::new(false);

pub type Variables = Vec<(&'static str, Bytes)>;

/// For an exec of another JDK's `executable`. `None` if the loader would not obey.
pub fn into(executable: &Path) -> Option<Variables> {
    preloading().filter(|_| !trust::raises_privileges(executable))
}

/// Last, since sanitizers and allocators insist on being first.
fn preloading() -> Option<Variables> {
    let own = library::own_path().filter(|own| own.exists() && loader::can_preload_by_name(own))?;
    let users = env::get(PRELOAD);
    let all = users.iter().filter(|users| !users.is_empty()).cloned().chain([paths::to_bytes(own)]);
    Some(for_one_exec(PRELOAD, paths::join_list(&Vec::from_iter(all)), users))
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
            for_one_exec(SEARCH_PATH, ours_first, Some(search_path))
        }
        _ => Vec::new(),
    }
}

fn for_one_exec(name: &'static str, value: Bytes, afterwards: Option<Bytes>) -> Variables {
    let assignment = afterwards.map(|value| cat!("=", value)).unwrap_or_default();
    vec![(name, value), (RECEIPT, cat!(std::process::id(), ":", name, assignment))]
}

/// Undoes what the last image has changed.
pub(super) fn finish(only_thread: &mut SingleThreaded) {
    let Some(receipt) = env::get(RECEIPT).filter(|_| !process::is_secure_execution()) else {
        return;
    };
    let Some(entry) = receipt.after_prefix(&format!("{}:", std::process::id())) else { return };
    env::remove(only_thread, RECEIPT);
    IS_GUEST.store(entry.before("=") == PRELOAD.as_bytes(), Ordering::Relaxed);
    match entry.split_once_str("=") {
        Some((name, value)) => env::set(only_thread, &name.to_str_lossy(), value),
        None => env::remove(only_thread, &entry.to_str_lossy()),
    }
}
