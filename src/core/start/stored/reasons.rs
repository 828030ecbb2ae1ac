//! Why a launch, an entry or a class does without an archive. No text holds an option's value.

use std::io;

use borsh::{BorshDeserialize, BorshSerialize};

use crate::text::Bytes;
use crate::{message, os};

/// Why a launch has no archive.
#[derive(Clone, Debug, PartialEq, BorshSerialize, BorshDeserialize)]
pub enum Miss {
    NotSet,
    OnlyReports,
    ForeignVm,
    UnreadableRuntime,
    NoArchivesOn(u32),
    UntestedRelease(u32),
    SecureExecution,
    /// The options or jars that start an agent or JFR, and the options not known to be harmless.
    Options {
        watching: Vec<Bytes>,
        unknown: Vec<Bytes>,
    },
    /// This option or jar may bring an agent later, and the JDK has no archive of its own.
    AgentCouldTell(Bytes),
    /// A run with an archive has got an agent, and the program may have attached that itself.
    BringsAgent,
    /// A run with an archive has got an agent, so this one is recorded to see whether that happens again.
    GotAgent,
    SmallHeap,
    FewDescriptors,
    /// There is no cache that we may use, for the reason given.
    NoCache(Bytes),
    NoArchive,
    /// There is none for the layout of objects that this option leads to.
    NoArchiveWith(Bytes),
    Warming,
    Changed(Bytes),
    Damaged(Bytes),
    /// The archive has classes of this jar, and the class path has not, or in another place.
    Lacks(Bytes),
    Untrusted(Bytes),
    /// This file could make a class of the archive behave differently.
    Conflict(Bytes, Exclusion),
    Unlistable(Bytes),
    Unbuilt(BuildFailure),
    Refused,
    /// Java has opened another file than this one, which was checked.
    OpenedOther(Bytes),
    SwitchFailed,
    RefusedBefore,
    StartedOver,
}

/// Why a record has not become an archive.
#[derive(Clone, Debug, PartialEq, BorshSerialize, BorshDeserialize)]
pub enum BuildFailure {
    /// The program may have attached the agent itself.
    LoadsAgent,
    /// Someone else has attached an agent to the recorded run.
    GotAgent,
    /// The record's files or the build's have been deleted. This is not remembered.
    Disturbed,
    TooSlow,
    EmptyRecord,
    NoRoom,
    TooLarge,
    NoThreads,
    NoMemory,
    /// With the last lines that the VM has printed.
    DumpFailed(Bytes),
    DumpKilled,
    ProofFailed(Bytes),
    Io(Bytes),
}

/// Why classes are not in an archive.
#[derive(Clone, Copy, Debug, PartialEq, BorshSerialize, BorshDeserialize)]
pub enum Exclusion {
    // All of a launch's class path.
    ModulePath,
    Host,
    UnknownEntry,
    LateOption,
    OddCacheFolder,
    LogFile,
    Locale,
    // A class or its package.
    Hidden,
    Versioned,
    Signed,
    Sealed,
    OddManifest,
    OtherBytes,
    JdkPackage,
    UnnamedPackage,
    Unsuitable,
    Supertype,
    BehindRepeatedAttribute,
    BehindFetchedJar,
    TooManyJars,
}

impl Miss {
    pub fn text(&self) -> Bytes {
        match self {
            Self::NotSet => "JLI_START is not set, or is stock".into(),
            Self::OnlyReports => "the launcher is asked for a report, not just to run".into(),
            Self::ForeignVm => "the VM is not this runtime's HotSpot server VM".into(),
            Self::UnreadableRuntime => "the files of this runtime cannot be read".into(),
            Self::NoArchivesOn(feature) => message!("JDK {} gains nothing from one", feature),
            Self::UntestedRelease(feature) => message!("archives are untested on JDK {}", feature),
            Self::SecureExecution => "secure-execution mode".into(),
            Self::Options { watching, unknown } => {
                let watching =
                    watching.iter().map(|name| message!("{} watches the classes load", name));
                let unknown =
                    unknown.iter().map(|name| message!("{} is not known to be harmless", name));
                Vec::from_iter(watching.chain(unknown)).join(&b"; "[..])
            }
            Self::AgentCouldTell(name) => message!(
                "{} may bring an agent, which could tell, since this JDK shares no classes by itself",
                name
            ),
            Self::BringsAgent => "an earlier run has got an agent, and this program may bring one; jli cache warm forgets that".into(),
            Self::GotAgent => "the last run has got an agent".into(),
            Self::SmallHeap => "the heap is below 64 MiB, and an archive's strings would take a part of it".into(),
            Self::Damaged(path) => message!("{} is damaged", path),
            Self::FewDescriptors => "this process may open too few files".into(),
            Self::NoCache(reason) => reason.clone(),
            Self::NoArchive => "there is no archive yet".into(),
            Self::NoArchiveWith(option) => message!(
                "there is no archive yet for the object layout of {}; warm with that option too",
                option
            ),
            Self::Warming => "jli cache warm asks for a record".into(),
            Self::Changed(path) => message!("{} has changed", path),
            Self::Lacks(name) => {
                message!("the archive is for a class path with {} in it, or in another order", name)
            }
            Self::Untrusted(path) => message!("{} is no plain file, or others can write it", path),
            Self::Conflict(path, Exclusion::Hidden | Exclusion::Versioned) => {
                message!("{} hides a class of the archive", path)
            }
            Self::Conflict(path, Exclusion::BehindRepeatedAttribute) => {
                message!("the manifest of {} repeats an attribute, so Java must not open it early", path)
            }
            Self::Conflict(path, why) => {
                message!("{} shares a package with the archive, and {}", path, why.text())
            }
            Self::Unlistable(path) => message!("{} cannot be listed", path),
            Self::Unbuilt(why) if why.is_about_agent() => why.text(),
            Self::Unbuilt(why) => message!("the last build failed: {}", why.text()),
            Self::Refused => "the VM refused the archive".into(),
            Self::OpenedOther(path) => message!(
                "{} has changed while the VM started, or Java reads the class path otherwise",
                path
            ),
            Self::SwitchFailed => "the VM could not be made to serve the archive's classes".into(),
            Self::RefusedBefore => "a launch like this one could not use the archive within the last hour".into(),
            Self::StartedOver => "the launch has started over".into(),
        }
    }
}

impl From<io::Error> for BuildFailure {
    fn from(error: io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::NotFound => Self::Disturbed,
            _ => Self::Io(os::describe(&error)),
        }
    }
}

impl BuildFailure {
    /// Such an outcome is no fault.
    pub fn is_about_agent(&self) -> bool {
        matches!(self, Self::LoadsAgent | Self::GotAgent)
    }

    /// Only `jli cache warm` tries such a build again. Any other is repeated after an hour.
    pub fn is_lasting(&self) -> bool {
        matches!(self, Self::LoadsAgent | Self::TooSlow)
    }

    pub fn text(&self) -> Bytes {
        match self {
            Self::LoadsAgent => "a recorded run has got an agent or attached to a JVM, and agents would notice an archive".into(),
            Self::GotAgent => "an agent was attached to the recorded run; another is recorded after an hour".into(),
            Self::Disturbed => "files of the cache were deleted during the build".into(),
            Self::TooSlow => "the VM that makes the archive has used up its minute of processor time".into(),
            Self::EmptyRecord => "the VM has logged no class".into(),
            Self::TooLarge => "the archive is larger than JLI_CACHE_SIZE".into(),
            Self::NoRoom => "there is too little room on the disk".into(),
            Self::NoThreads => "too few threads are left".into(),
            Self::NoMemory => "too little memory is left; use jli cache warm".into(),
            Self::DumpFailed(words) => message!("the VM made no archive: {}", words),
            Self::DumpKilled => "the VM that makes the archive was killed each time".into(),
            Self::ProofFailed(words) => message!("the archive did not work when it was tried: {}", words),
            Self::Io(error) => error.clone(),
        }
    }
}

impl Exclusion {
    pub fn text(self) -> &'static str {
        match self {
            Self::ModulePath => "with a module path, only the JDK's classes are archived",
            Self::Host => "only the JDK's own executables get an archive of the class path",
            Self::UnknownEntry => {
                "the class path has a URL, a jar index or a damaged jar that we do not follow"
            }
            Self::LateOption => "_JAVA_OPTIONS sets the class path or starts JMX",
            Self::OddCacheFolder => {
                "the VM archives no jar in a cache whose path has blanks or rare characters"
            }
            Self::LogFile => {
                "if a jar changed during the start, the VM's log file would be begun twice; log to stdout instead"
            }
            Self::Locale => "Java may not find a path beyond ASCII in this locale",
            Self::UnnamedPackage => "they are in the unnamed package, and the main class is not",
            Self::Hidden => "an earlier entry on the class path has a class of the same name",
            Self::Versioned => "a multi-release jar has variants of them",
            Self::Signed => "it is signed, or shares a package with a signed jar",
            Self::Sealed => "it is sealed, or shares a package with a sealed jar",
            Self::OddManifest => {
                "its manifest is irregular, or that of a jar with the same package is"
            }
            Self::OtherBytes => "a recorded run defined them from other bytes than the jar's",
            Self::JdkPackage => "their package is one of the JDK's",
            Self::Unsuitable => {
                "they are too old for an archive, use preview features, or have unusual names"
            }
            Self::BehindRepeatedAttribute => {
                "Java warns as it opens this jar or an earlier one, whose manifest repeats an attribute"
            }
            Self::BehindFetchedJar => {
                "a recorded run has fetched a jar that may stand before this one"
            }
            Self::TooManyJars => {
                "the build would take too long with so many jars, so those with the fewest classes are left out"
            }
            Self::Supertype => {
                "they extend a class that is not archived, or one of the JDK's internals"
            }
        }
    }
}
