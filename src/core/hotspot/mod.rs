//! All that the start-up cache assumes about HotSpot and the JDK's private classes. What differs between
//! releases is in [`StartUp`](crate::release::StartUp). Each fact names the test in
//! `tests/suite/start/hotspot.rs` that shows it on real JDKs.
//!
//! - Certain options are harmless beside an archive: `the_usual_options_hit_and_record`, in
//!   `flags.rs`. See [`allowed`].
//! - A dump archives only what its class path holds. To resolve a listed lambda it needs the caller's
//!   nest, and it runs only the lambda's interface and the caller's dynamic constants:
//!   `a_dump_runs_none_of_the_users_code`, and the tests in `lambdas.rs`. See [`class_list`].
//! - A VM takes an archive if its class path starts with the dump's, whose files have the same size
//!   and mtime. Otherwise it shares nothing, and our options keep it silent:
//!   `a_refusal_is_silent_and_remembered`. See [`options`].
//! - The VM also wants the dump's layout of objects: `the_layout_of_objects_is_foreseen`. See [`layout`].
//! - Only a dump under G1 archives objects on 11 to 21, and those change the heap:
//!   `no_object_is_archived_where_stock_has_none`.
//! - The VM hands out an archived class without asking the loader's path, and takes the class's domain
//!   from the loader's cache and its package from the archived manifest:
//!   `an_archived_class_has_its_jars_domain_and_package`. See [`app_loader`].
//! - Java's loader passes over an absent jar for good, unless that is put back into its queue:
//!   `a_jar_that_main_fetches_is_found`.
//! - The VM defines no package for an archived class that has none: `the_unnamed_package_is_defined_as_on_stock`.
//! - The VM skips the check that a supertype's package is exported:
//!   `only_exported_packages_are_taken_for_such`. See [`is_exported`].
//! - The VM's log gives each class's loader, length and checksum:
//!   `a_class_defined_from_other_bytes_stays_out`. See [`load_log`].
//! - JMX starts last, and can as well be started by us: `jmx_starts_as_on_stock`.
//! - For an agent that attaches later the VM reopens a stand-in, so that must stay while a program runs:
//!   `the_cache_may_go_while_a_program_runs`.
//! - A late agent that extends the boot class path draws a warning if any archive is in use:
//!   `an_agent_that_extends_the_boot_class_path_draws_no_new_warning`.

#![forbid(unsafe_code)]

pub mod allowed;
pub(crate) mod app_loader;
pub mod class_list;
pub mod layout;
pub mod load_log;
pub mod options;
pub mod quick;

use std::path::Path;

use bstr::ByteSlice;

use crate::os::{locale, paths};
use crate::release::{StartUp, Version};
use crate::text::BytesExt;

/// A run loads this class when it gets a Java agent.
pub const SIGN_OF_AGENT: &str = "sun/instrument/InstrumentationImpl";
/// A run loads this class to attach to a JVM, which may be its own.
pub const SIGN_OF_ATTACHING: &str = "sun/tools/attach/HotSpotVirtualMachine";

/// Whether every program may extend this class of the JDK's, whatever its options are.
pub fn is_exported(class: &[u8]) -> bool {
    const PUBLIC: [&str; 7] = [
        "java/",
        "javax/",
        "org/w3c/dom/",
        "org/xml/sax/",
        "org/ietf/jgss/",
        "com/sun/net/httpserver/",
        "com/sun/source/",
    ];
    class.starts_with_any(&PUBLIC)
        && !class.contains_str("/peer/")
        && !class.contains_str("/snippets/")
}

/// A dump finds a class's jar by its URL, and some releases do not undo the URL's escapes.
pub fn can_hold_stand_ins(folder: &Path, version: Version, start: &StartUp) -> bool {
    let takes_any_letter =
        start.first_update_that_decodes_urls.is_some_and(|first| version.update >= first)
            && locale::can_name(folder);
    let is_plain = |byte: &u8| {
        byte.is_ascii_alphanumeric()
            || b"/._-+~@,$".contains(byte)
            || takes_any_letter && !byte.is_ascii()
    };
    paths::to_bytes(folder).iter().all(is_plain)
}
