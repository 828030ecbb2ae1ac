//! Taking this library along into the next image of the process.
//!
//! One of the loader's variables is changed for the exec alone. The next image puts it back before the
//! VM starts, so that neither the program nor its children see the change.

use bstr::ByteSlice;

use super::loader::SEARCH_PATH;
use super::thread::SingleThreaded;
use super::{env, jdk_files, library, paths, process};
use crate::cat;
use crate::text::{Bytes, BytesExt};

/// `<pid>:NAME=value`, or `<pid>:NAME` for a variable that was not set. The pid keeps a stray copy
/// from meaning anything.
const RECEIPT: &str = "_JLI_RESTORE";

pub type Variables = Vec<(&'static str, Bytes)>;

/// For an exec of the same executable, which gets these `variables` too. With musl, or a RUNPATH, the
/// search path comes before the executable's own folder, and it leads to the JDK's own library.
pub fn for_same_executable(variables: &[(&str, &[u8])]) -> Variables {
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
pub fn finish(only_thread: &mut SingleThreaded) {
    let Some(receipt) = env::get(RECEIPT).filter(|_| !process::is_secure_execution()) else {
        return;
    };
    let Some(entry) = receipt.after_prefix(&format!("{}:", std::process::id())) else { return };
    env::remove(only_thread, RECEIPT);
    match entry.split_once_str("=") {
        Some((name, value)) => env::set(only_thread, &name.to_str_lossy(), value),
        None => env::remove(only_thread, &entry.to_str_lossy()),
    }
}
