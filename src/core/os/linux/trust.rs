//! Who can change a file. Only what nobody but this user and root can change is run as code.

use std::ffi::CStr;
use std::fs::{self, Metadata};
use std::os::unix::fs::MetadataExt;
use std::path::Path;

use bstr::ByteSlice;

use super::process;
use crate::message;
use crate::text::{self, Bytes, BytesExt};

const WRITABLE_BY_GROUP: u32 = 0o020;
const WRITABLE_BY_ANYONE: u32 = 0o002;
const SEARCHABLE_BY_ANYONE: u32 = 0o001;
const STICKY: u32 = 0o1000;
const SETS_USER_OR_GROUP: u32 = 0o6000;
const ROOT: u32 = 0;

/// Whether none but this user and root can write the file or folder. Root's group counts as root.
pub fn is_protected(path: &Path) -> bool {
    path.metadata().is_ok_and(|found| is_protected_as(path, &found))
}

/// Like [`is_protected`], for a file that another user may have created. Here that is the same.
pub fn is_owned_and_protected(path: &Path) -> bool {
    is_protected(path)
}

/// Like [`is_protected`], for what has been `found` at `path`.
pub fn is_protected_as(path: &Path, found: &Metadata) -> bool {
    has_trusted_owner(found)
        && found.mode() & WRITABLE_BY_ANYONE == 0
        && (found.mode() & WRITABLE_BY_GROUP == 0
            || (found.gid() == ROOT || is_in_private_group(found)) && !has_access_list(path))
}

/// Whether none but this user and root can replace what they have put into the folder.
pub fn protects_its_entries(folder: &Path) -> bool {
    folder.metadata().is_ok_and(|found| {
        has_trusted_owner(&found) && found.mode() & STICKY != 0 || is_protected_as(folder, &found)
    })
}

/// Why a project's file is not obeyed. As with git, its owner decides and its mode does not, since CI
/// runners check projects out with all rights for everyone.
pub fn objection_to_pin(file: &Path) -> Option<Bytes> {
    let mut link_and_target = [file.symlink_metadata(), file.metadata()].into_iter().flatten();
    let foreign = link_and_target.find(|found| !has_trusted_owner(found))?;
    Some(message!("it belongs to user {}, not to you or root", foreign.uid()))
}

/// Whether every user can reach what is in the folder, and would trust it.
pub fn serves_all_users(folder: &Metadata) -> bool {
    folder.uid() == ROOT && folder.mode() & SEARCHABLE_BY_ANYONE != 0
}

/// Whether the executable runs in secure-execution mode, in which the loader ignores `$ORIGIN` and
/// `LD_PRELOAD`.
pub fn raises_privileges(executable: &Path) -> bool {
    executable.metadata().is_ok_and(|found| found.mode() & SETS_USER_OR_GROUP != 0)
        || has_attribute(executable, c"security.capability")
}

fn has_trusted_owner(file: &Metadata) -> bool {
    file.uid() == ROOT || file.uid() == process::user_id()
}

/// Many systems give each user a group of their own, and let it write their files.
fn is_in_private_group(file: &Metadata) -> bool {
    let [users, groups] =
        ["/etc/passwd", "/etc/group"].map(|path| fs::read(path).unwrap_or_default());
    is_only_member(file.uid(), file.gid(), &users, &groups)
}

/// A group that these files do not have comes from a directory service, whose members are unknown.
/// So the group must also bear the user's name, as a shared one such as `users` does not.
fn is_only_member(user: u32, group: u32, users: &[u8], groups: &[u8]) -> bool {
    let rows = |table| text::lines(table).map(|line| Vec::from_iter(line.split_str(":")));
    let mut own_name = None;
    for row in rows(users) {
        if let [name, _, number, main_group, ..] = row[..]
            && main_group.decimal() == Some(group)
        {
            if number.decimal() != Some(user) {
                return false;
            }
            own_name = Some(name);
        }
    }
    rows(groups).any(|row| match row[..] {
        [name, _, number, members] => {
            number.decimal() == Some(group)
                && Some(name) == own_name
                && (members.is_empty() || members == name)
        }
        _ => false,
    })
}

/// With such a list, the group's bits of the mode stand for the users that it names.
fn has_access_list(path: &Path) -> bool {
    has_attribute(path, c"system.posix_acl_access")
}

fn has_attribute(path: &Path, name: &CStr) -> bool {
    // An empty buffer asks for the size alone.
    rustix::fs::getxattr(path, name, &mut [0u8; 0]).is_ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_group_is_private_if_nobody_else_is_in_it() {
        let ann = "ann:x:1000:1007::/home/ann:/bin/sh\n";
        let both = &format!("{ann}bob:x:1001:1007::/home/bob:/bin/sh\n");
        for (users, groups, is_private) in [
            (ann, "ann:x:1007:\n", true),
            (ann, "ann:x:1007:ann\n", true),
            (ann, "ann:x:1007:bob\n", false),
            (both, "ann:x:1007:\n", false),
            (ann, "users:x:1007:\n", false),
            (ann, "", false),
            ("", "ann:x:1007:\n", false),
        ] {
            let found = is_only_member(1000, 1007, users.as_bytes(), groups.as_bytes());
            assert_eq!(found, is_private, "{users}{groups}");
        }
    }
}
