//! The options that the VM will read, wherever they were given.

use std::io::{self, ErrorKind};
use std::path::Path;

use super::{Plan, argfile, judged_flags};
use crate::formats::jimage::Image;
use crate::os;
use crate::text::{Bytes, BytesExt};

/// The VM reads the first before the launcher's options, and the second after them.
pub const VARIABLES: [&str; 2] = ["JAVA_TOOL_OPTIONS", "_JAVA_OPTIONS"];

/// With these the VM reads further options, which we do not see.
pub const HIDING: &[&str] = &["-XX:Flags=", "-XX:VMOptionsFile=", "-XX:+ReadVMOptionsFile"];
pub const LARGEST_HEAP: &[&str] = &["-Xmx", "-XX:MaxHeapSize="];
pub const INITIAL_HEAP: &[&str] = &["-Xms", "-XX:InitialHeapSize="];
pub const CLASS_PATH: &str = "-Djava.class.path=";

const COMPILER_OPTIONS: &[&str] = &["-Xint", "-Xcomp", "-Xmixed", "-Xbatch", "-Djava.compiler"];

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum GivenBy {
    /// `jlink --add-options` has stored it in the runtime.
    Runtime,
    Variable(&'static str),
    Launcher,
}

#[derive(Clone, Copy)]
pub struct VmOption<'a> {
    pub text: &'a [u8],
    pub given_by: GivenBy,
}

/// In the order that the VM reads them.
#[derive(Clone)]
pub struct VmOptions(Vec<(Bytes, GivenBy)>);

impl VmOptions {
    /// All but those that are built into the runtime, which a plain launch does not read.
    pub fn of(plan: &Plan) -> Self {
        let [before, after] = VARIABLES.map(|name| {
            options_in(name).into_iter().map(move |option| (option, GivenBy::Variable(name)))
        });
        // It holds all of the program's arguments, and is no option to anyone.
        let is_command = |option: &[u8]| option.starts_with(b"-Dsun.java.command=");
        let given = plan.vm_options.iter().filter(|option| !is_command(option));
        let given = given.map(|option| (option.clone(), GivenBy::Launcher));
        Self(before.chain(given).chain(after).collect())
    }

    pub fn with_those_of_runtime(&self, root: &Path) -> io::Result<Self> {
        let built_in = built_into_runtime(root)?.into_iter();
        Ok(Self(built_in.map(|option| (option, GivenBy::Runtime)).chain(self.0.clone()).collect()))
    }

    /// For tests.
    pub fn of_words(words: &str, given_by: GivenBy) -> Self {
        Self(words.split(' ').map(|word| (word.into(), given_by)).collect())
    }

    pub fn iter(&self) -> impl DoubleEndedIterator<Item = VmOption<'_>> {
        self.0.iter().map(|(text, given_by)| VmOption { text, given_by: *given_by })
    }

    pub fn has(&self, prefixes: &[&str]) -> bool {
        self.last(prefixes).is_some()
    }

    /// The last option that starts with one of `prefixes`, and the rest of it.
    pub fn last(&self, prefixes: &[&str]) -> Option<(VmOption<'_>, &[u8])> {
        self.iter().rev().find_map(|option| {
            Some((option, prefixes.iter().find_map(|prefix| option.text.after_prefix(prefix))?))
        })
    }

    pub fn last_value(&self, prefixes: &[&str]) -> Option<&[u8]> {
        self.last(prefixes).map(|(_, value)| value)
    }

    /// The last `-XX:+Name` or `-XX:-Name`, and whether it turns the flag on.
    pub fn switch(&self, name: &str) -> Option<(VmOption<'_>, bool)> {
        self.iter().rev().find_map(|option| match option.text.after_prefix("-XX:")? {
            [sign @ (b'+' | b'-'), flag @ ..] if flag == name.as_bytes() => {
                Some((option, *sign == b'+'))
            }
            _ => None,
        })
    }

    /// `None` if no option sets the flag.
    pub fn is_on(&self, name: &str) -> Option<bool> {
        self.switch(name).map(|(_, is_on)| is_on)
    }

    /// The name of an option that says which compilers run, when, or what they do.
    pub fn choice_of_compilers(&self) -> Option<&[u8]> {
        self.first_of(COMPILER_OPTIONS, judged_flags::tunes_compilers)
    }

    /// The name of the first option that starts with one of `prefixes`, or is a wanted `-XX:` flag.
    pub fn first_of(&self, prefixes: &[&str], is_wanted: fn(&[u8]) -> bool) -> Option<&[u8]> {
        let mut names = self.iter().map(|option| option.text.before("="));
        names.find(|name| {
            name.starts_with_any(prefixes) || judged_flags::name_in(name).is_some_and(is_wanted)
        })
    }

    /// With none, Java takes the working directory.
    pub fn class_path(&self) -> Option<&[u8]> {
        self.last_value(&[CLASS_PATH])
    }
}

impl VmOption<'_> {
    /// Whether the VM reads it after all that a launcher can pass.
    pub fn comes_last(&self) -> bool {
        self.variable() == VARIABLES.last().copied()
    }

    /// The VM's own variable that holds it.
    pub fn variable(&self) -> Option<&'static str> {
        match self.given_by {
            GivenBy::Variable(name) => Some(name),
            GivenBy::Runtime | GivenBy::Launcher => None,
        }
    }
}

/// The options that `jlink --add-options` has stored in a runtime. Its VMs read them before all others.
pub fn built_into_runtime(root: &Path) -> io::Result<Vec<Bytes>> {
    let text = match Image::of_runtime(root) {
        Err(error) if error.kind() == ErrorKind::NotFound => Bytes::new(),
        image => image?.options()?,
    };
    let options: Result<_, _> = argfile::split_variable(&text).into_iter().collect();
    options.map_err(|_| ErrorKind::InvalidData.into())
}

pub fn options_in(variable: &str) -> Vec<Bytes> {
    let value = os::env::get(variable).unwrap_or_default();
    argfile::split_variable(&value).into_iter().flatten().collect()
}

/// JDK 8 tracks native memory only if the launcher passes the option.
pub fn adopt_memory_tracking(plan: &mut Plan) {
    let mut options = VARIABLES.into_iter().flat_map(options_in);
    if plan.memory_tracking.is_empty()
        && let Some(option) =
            options.rfind(|option| option.starts_with(b"-XX:NativeMemoryTracking="))
    {
        plan.add_option(option);
    }
}
