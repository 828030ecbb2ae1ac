//! The one place that knows what an argument is, and which arguments come before the main one.

use bstr::ByteSlice;

use super::Stream;
use crate::release::{JDK_11, Modules, NEWEST, Syntax};
use crate::text::{Bytes, BytesExt};

const MODE_OPTIONS: [&str; 4] = [
    "--finalization",
    "--illegal-final-field-mutation",
    "--illegal-native-access",
    "--sun-misc-unsafe-memory-access",
];

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind<'a> {
    /// Has no leading dash: the class, jar or source file, unless it is an option's value.
    Operand,
    /// `inline` is the value in the `--name=value` form.
    Value {
        option: ValueOption,
        inline: Option<&'a [u8]>,
    },
    Jar,
    /// Ends the reading of options, and nothing is run.
    Query(Query),
    ShowVersion(Stream),
    ShowSettings,
    DryRun,
    Module(ModuleFlag),
    DisableArgumentFiles,
    Diagnose,
    Splash,
    /// An old option, or one for the VM.
    Other,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ValueOption {
    ClassPath,
    /// Passed on as `<name>=<value>`, like the next two.
    ModulePath(&'static str),
    /// Decides which modules there are.
    ModuleSelection(&'static str),
    /// Only relaxes the rules between modules.
    ModuleAccess(&'static str),
    /// Says how the VM treats some feature. Without a value it is passed on as `<name>=`, which the VM refuses.
    FeatureMode(&'static str),
    MainModule,
    DescribeModule,
    Source,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Query {
    Help(Stream),
    ExtraHelp(Stream),
    Version(Stream),
    FullVersion(Stream),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ModuleFlag {
    List,
    ShowResolved,
    ShowResolution,
    Validate,
}

pub fn classify<'a>(arg: &'a [u8], syntax: &Syntax) -> Kind<'a> {
    if !arg.starts_with(b"-") {
        return Kind::Operand;
    }
    let (name, inline) = match arg.split_once_str("=") {
        Some((name, value)) if arg.starts_with(b"--") => (name, Some(value)),
        _ => (arg, None),
    };
    if let Some(option) = value_option(name, syntax) {
        return Kind::Value { option, inline };
    }
    match arg {
        b"-jar" => Kind::Jar,
        b"-help" | b"-h" | b"-?" => Kind::Query(Query::Help(Stream::Stderr)),
        b"-X" => Kind::Query(Query::ExtraHelp(Stream::Stderr)),
        b"-version" => Kind::Query(Query::Version(Stream::Stderr)),
        b"-fullversion" => Kind::Query(Query::FullVersion(Stream::Stderr)),
        b"-showversion" => Kind::ShowVersion(Stream::Stderr),
        b"-Xdiag" => Kind::Diagnose,
        _ if arg.before(":") == b"-XshowSettings" => Kind::ShowSettings,
        _ if arg.starts_with(b"-splash:") => Kind::Splash,
        _ if !syntax.long_options => Kind::Other,
        b"--help" => Kind::Query(Query::Help(Stream::Stdout)),
        b"--help-extra" => Kind::Query(Query::ExtraHelp(Stream::Stdout)),
        b"--version" => Kind::Query(Query::Version(Stream::Stdout)),
        b"--full-version" => Kind::Query(Query::FullVersion(Stream::Stdout)),
        b"--show-version" => Kind::ShowVersion(Stream::Stdout),
        b"--dry-run" => Kind::DryRun,
        b"--disable-@files" => Kind::DisableArgumentFiles,
        b"--list-modules" => Kind::Module(ModuleFlag::List),
        b"--show-resolved-modules" => Kind::Module(ModuleFlag::ShowResolved),
        b"--show-module-resolution" => Kind::Module(ModuleFlag::ShowResolution),
        b"--validate-modules" => Kind::Module(ModuleFlag::Validate),
        _ => Kind::Other,
    }
}

fn value_option(name: &[u8], syntax: &Syntax) -> Option<ValueOption> {
    use ValueOption::*;
    Some(match name {
        b"-cp" | b"-classpath" => ClassPath,
        _ if !syntax.long_options => return None,
        b"--class-path" => ClassPath,
        b"-p" | b"--module-path" => ModulePath("--module-path"),
        b"--upgrade-module-path" => ModulePath("--upgrade-module-path"),
        b"--add-modules" => ModuleSelection("--add-modules"),
        b"--limit-modules" => ModuleSelection("--limit-modules"),
        b"--patch-module" => ModuleSelection("--patch-module"),
        b"--add-exports" => ModuleAccess("--add-exports"),
        b"--add-opens" => ModuleAccess("--add-opens"),
        b"--add-reads" => ModuleAccess("--add-reads"),
        b"--enable-native-access" if syntax.native_access_option => {
            ModuleAccess("--enable-native-access")
        }
        b"--illegal-access" if syntax.modules == Modules::Tolerated => {
            ModuleAccess("--illegal-access")
        }
        b"-m" | b"--module" => MainModule,
        b"-d" | b"--describe-module" => DescribeModule,
        b"--source" => Source,
        _ if !syntax.mode_options => return None,
        b"--enable-final-field-mutation" => ModuleAccess("--enable-final-field-mutation"),
        _ => FeatureMode(MODE_OPTIONS.into_iter().find(|option| option.as_bytes() == name)?),
    })
}

/// Whether the option takes a value in some of the releases that expand argument files, and not in all.
pub fn differs_between_releases(arg: &[u8]) -> bool {
    value_option(arg, &NEWEST.syntax) != value_option(arg, &JDK_11.syntax)
}

/// Whether `next` can be the value of the value option before it.
pub fn can_be_value(next: &[u8], syntax: &Syntax) -> bool {
    syntax.greedy_values || !next.starts_with(b"-")
}

/// One of the arguments before the application's.
#[derive(Debug)]
pub struct Token<'a> {
    pub index: usize,
    pub text: &'a [u8],
    pub kind: Kind<'a>,
    /// The next argument, if this option takes it as its value.
    pub next_as_value: Option<&'a [u8]>,
}

impl Token<'_> {
    /// The index of the first argument after this one and its value.
    pub fn end(&self) -> usize {
        self.index + 1 + usize::from(self.next_as_value.is_some())
    }
}

/// The options, and last the main argument (an operand or `-m`) if there is one.
pub fn leading<'a>(args: &'a [Bytes], syntax: &Syntax) -> impl Iterator<Item = Token<'a>> {
    let mut next = Some(0);
    std::iter::from_fn(move || {
        let index = next?;
        let text = args.get(index)?.as_slice();
        let kind = classify(text, syntax);
        let wants_value = matches!(kind, Kind::Value { inline: None, .. });
        let value = args.get(index + 1).filter(|value| wants_value && can_be_value(value, syntax));
        let token = Token { index, text, kind, next_as_value: value.map(Vec::as_slice) };
        let is_main =
            matches!(kind, Kind::Operand | Kind::Value { option: ValueOption::MainModule, .. });
        next = if is_main { None } else { Some(token.end()) };
        Some(token)
    })
}
