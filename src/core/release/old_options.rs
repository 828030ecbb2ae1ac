//! The options of earlier releases that a launcher translates or drops.

#[derive(Clone, Copy, Debug)]
pub struct OldOption {
    pub name: &'static str,
    pub rewrite: Rewrite,
    pub warning: Option<Warning>,
}

#[derive(Clone, Copy, Debug)]
pub enum Rewrite {
    To(&'static str),
    Drop,
    /// The name is a prefix; drop whatever starts with it.
    DropAll,
    /// The name is a prefix; `-mx1g` becomes `-Xmx1g`.
    InsertX,
    /// The name is a prefix; one byte and the profile's file name may follow.
    Profiler,
}

#[derive(Clone, Copy, Debug)]
pub enum Warning {
    Deprecated,
    Unsupported,
}

const fn old(name: &'static str, rewrite: Rewrite) -> OldOption {
    OldOption { name, rewrite, warning: None }
}

const fn deprecated(name: &'static str, rewrite: Rewrite) -> OldOption {
    OldOption { name, rewrite, warning: Some(Warning::Deprecated) }
}

const fn unsupported(name: &'static str) -> OldOption {
    OldOption { name, rewrite: Rewrite::Drop, warning: Some(Warning::Unsupported) }
}

pub(super) const OLD_IN_8_ONLY: &[OldOption] = &[
    old("-prof", Rewrite::Profiler),
    old("-jre-restrict-search", Rewrite::Drop),
    old("-no-jre-restrict-search", Rewrite::Drop),
    old("-version:", Rewrite::DropAll),
    old("-d32", Rewrite::DropAll),
    old("-d64", Rewrite::DropAll),
];

pub(super) const OLD_UNTIL_21: &[OldOption] = &[
    old("-verbosegc", Rewrite::To("-verbose:gc")),
    old("-t", Rewrite::To("-Xt")),
    old("-tm", Rewrite::To("-Xtm")),
    old("-debug", Rewrite::To("-Xdebug")),
    old("-noclassgc", Rewrite::To("-Xnoclassgc")),
    old("-Xfuture", Rewrite::To("-Xverify:all")),
    old("-verify", Rewrite::To("-Xverify:all")),
    old("-verifyremote", Rewrite::To("-Xverify:remote")),
    old("-noverify", Rewrite::To("-Xverify:none")),
    old("-ss", Rewrite::InsertX),
    old("-oss", Rewrite::InsertX),
    old("-ms", Rewrite::InsertX),
    old("-mx", Rewrite::InsertX),
    unsupported("-checksource"),
    unsupported("-cs"),
    unsupported("-noasyncgc"),
];

/// Precedes [`OLD_UNTIL_21`], to add a warning.
pub(super) const DEPRECATED_IN_17: &[OldOption] =
    &[deprecated("-Xfuture", Rewrite::To("-Xverify:all"))];

pub(super) const OLD_FROM_25: &[OldOption] = &[
    deprecated("-verbosegc", Rewrite::To("-verbose:gc")),
    deprecated("-debug", Rewrite::Drop),
    deprecated("-verify", Rewrite::To("-Xverify:all")),
    deprecated("-ss", Rewrite::InsertX),
    deprecated("-ms", Rewrite::InsertX),
    deprecated("-mx", Rewrite::InsertX),
];

pub(super) const OLD_IN_25_AND_26: &[OldOption] = &[
    deprecated("-noclassgc", Rewrite::To("-Xnoclassgc")),
    deprecated("-verifyremote", Rewrite::To("-Xverify:remote")),
    old("-noverify", Rewrite::To("-Xverify:none")),
];
