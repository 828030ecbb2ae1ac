//! Expanding `@argument` files, `JDK_JAVA_OPTIONS` and shebang lines.
//!
//! From JDK 11 on the executable drives this, one argument at a time, before `JLI_Launch`.

use std::fs::File;

use super::argfile;
use super::classify::{Kind, ValueOption, classify, differs_between_releases};
use super::typed::{Replaced, Typed};
use crate::formats::limits;
use crate::os::{ToPath, files};
use crate::release::{Release, Syntax};
use crate::report::failure::Failure;
use crate::text::Bytes;
use crate::text::command_line::Word;
use crate::{cat, message};

pub const OPTIONS_VARIABLE: &str = "JDK_JAVA_OPTIONS";

/// Tells the release. That may cost a look at the disk, so it is asked only where it matters.
pub type LazyRelease<'a> = &'a dyn Fn() -> &'static Release;

#[derive(Debug)]
pub struct Preprocessor {
    syntax: &'static Syntax,
    is_started: bool,
    is_tool: bool,
    /// The arguments were expanded before, by an earlier pass or before a re-exec.
    repeated: bool,
    files_disabled: bool,
    examined: usize,
    value_follows: bool,
    /// The index in `argv` just past the main argument.
    main_end: Option<usize>,
    pub typed: Typed,
}

/// Where arguments come from that may neither name what to run nor end the run.
enum Context<'a> {
    Variable(&'a [u8]),
    Shebang,
}

impl Preprocessor {
    pub const fn new(syntax: &'static Syntax) -> Self {
        Self {
            syntax,
            is_started: false,
            is_tool: false,
            repeated: false,
            files_disabled: false,
            examined: 0,
            value_follows: false,
            main_end: None,
            typed: Typed { note: None, from_variable: 0, replaced: Vec::new() },
        }
    }

    pub fn restart(&mut self, is_tool: bool, files_disabled: bool, already_expanded: bool) {
        let repeated = self.repeated || self.examined > 0 || already_expanded;
        *self = Self {
            is_started: true,
            is_tool,
            repeated,
            files_disabled: files_disabled || repeated,
            ..Self::new(self.syntax)
        };
    }

    pub fn is_started(&self) -> bool {
        self.is_started
    }

    /// As `JLI_GetAppArgIndex` states it.
    pub fn app_arg_index(&self) -> i32 {
        if self.is_tool {
            0
        } else {
            self.main_end.and_then(|end| end.try_into().ok()).unwrap_or(-1)
        }
    }

    /// The note that announces a variable, or `None` if this launch uses no variable.
    pub fn note_for(&self, name: &[u8], value: &[u8]) -> Option<Bytes> {
        (!self.is_tool && !self.repeated).then(|| message!("NOTE: Picked up {}: {}", name, value))
    }

    /// The arguments that the variable `name` holds.
    pub fn variable(
        &mut self,
        name: &[u8],
        value: &[u8],
        release: LazyRelease,
    ) -> Result<Vec<Bytes>, Failure> {
        let mut args = Vec::new();
        for word in argfile::split_variable(value) {
            let word = word.map_err(|_| {
                Failure::new(message!("Error: Unmatched quote in environment variable {}", name))
            })?;
            args.extend(self.restricted(&word, &Context::Variable(name), release)?);
        }
        self.typed.from_variable += args.len();
        Ok(args)
    }

    /// The final words of a whole command line, with `from_variable` after the first. Only those
    /// that the user has typed can be patterns.
    pub fn command_line(
        &mut self,
        words: Vec<Word>,
        from_variable: Vec<Bytes>,
        release: LazyRelease,
    ) -> Result<Vec<Word>, Failure> {
        let mut words = words.into_iter();
        let mut expanded = Vec::from_iter(words.next());
        expanded.extend(from_variable.into_iter().map(Word::literal));
        for word in words {
            match self.argument(&word.text, true, release)? {
                Some(replacement) => expanded.extend(replacement.into_iter().map(Word::literal)),
                None => expanded.push(word),
            }
        }
        Ok(expanded)
    }

    /// What replaces `arg`, or `None` if it stays.
    pub fn argument(
        &mut self,
        arg: &[u8],
        split_shebang: bool,
        release: LazyRelease,
    ) -> Result<Option<Vec<Bytes>>, Failure> {
        let first = self.examined;
        let replacement = self.expand(arg, split_shebang, release)?;
        if let Some(words) = &replacement {
            let is_spent = matches!(arg, [b'@', path @ ..] if path.to_path().metadata().is_ok_and(|file| !file.is_file()));
            self.typed.replaced.push(Replaced {
                arg: arg.into(),
                words: first..first + words.len(),
                is_spent,
            });
        }
        Ok(replacement)
    }

    fn expand(
        &mut self,
        arg: &[u8],
        split_shebang: bool,
        release: LazyRelease,
    ) -> Result<Option<Vec<Bytes>>, Failure> {
        if self.main_end.is_some() {
            return Ok(None);
        }
        let replacement = match arg {
            _ if self.files_disabled => None,
            _ if split_shebang && arg.starts_with(b"--source") && arg.contains(&b' ') => {
                return self.shebang(arg, release).map(Some);
            }
            [b'@', escaped @ ..] if escaped.starts_with(b"@") => Some(vec![escaped.to_vec()]),
            [b'@', path @ ..] if !path.is_empty() => Some(read_file(path, release)?),
            _ => None,
        };
        match &replacement {
            Some(args) => args.iter().for_each(|arg| self.examine(arg, release)),
            None => self.examine(arg, release),
        }
        Ok(replacement)
    }

    /// The kernel passes all of a `#!` line's options as one argument.
    fn shebang(&mut self, line: &[u8], release: LazyRelease) -> Result<Vec<Bytes>, Failure> {
        let mut args = Vec::new();
        for word in line.split(argfile::is_space).filter(|word| !word.is_empty()) {
            args.extend(self.restricted(word, &Context::Shebang, release)?);
        }
        Ok(args)
    }

    fn restricted(
        &mut self,
        word: &[u8],
        context: &Context,
        release: LazyRelease,
    ) -> Result<Vec<Bytes>, Failure> {
        let place = match context {
            Context::Variable(name) => message!("environment variable {}", name),
            Context::Shebang => message!("this context"),
        };
        let expanded = self.expand(word, false, release)?;
        let origin = if expanded.is_some() { message!(" in {}", word) } else { Bytes::new() };
        let args = expanded.unwrap_or_else(|| vec![word.to_vec()]);
        let is_inline_module = |arg: &[u8]| arg.starts_with(b"--module=");
        let lenient = args.iter().any(|arg| is_inline_module(arg))
            && release().syntax.inline_module_in_variable;
        if let Some(arg) =
            args.iter().find(|arg| self.decides_the_run(arg) && !(lenient && is_inline_module(arg)))
        {
            return Err(Failure::new(message!(
                "Error: Option {}{} is not allowed in {}",
                arg,
                origin,
                place
            )));
        }
        if lenient {
            self.main_end = None;
        }
        if self.is_tool || self.main_end.is_some() {
            return Err(Failure::new(message!("Error: Cannot specify main class in {}", place)));
        }
        Ok(args)
    }

    fn decides_the_run(&self, arg: &[u8]) -> bool {
        matches!(
            classify(arg, self.syntax),
            Kind::Jar
                | Kind::Query(_)
                | Kind::DryRun
                | Kind::Value { option: ValueOption::MainModule, .. }
        )
    }

    /// Follows the expanded arguments, to see where the application's begin.
    fn examine(&mut self, arg: &[u8], release: LazyRelease) {
        self.examined += 1;
        let is_value = std::mem::take(&mut self.value_follows);
        // Finding the release costs some system calls.
        let syntax = if differs_between_releases(arg) { &release().syntax } else { self.syntax };
        let is_main = match classify(arg, syntax) {
            Kind::Operand => !is_value,
            Kind::Value { option: ValueOption::MainModule, inline } => inline.is_some(),
            Kind::Value { inline: None, .. } => {
                self.value_follows = true;
                false
            }
            kind => {
                self.files_disabled |= kind == Kind::DisableArgumentFiles;
                false
            }
        };
        if is_main && !self.is_tool {
            self.main_end.get_or_insert(self.examined + 1);
        }
    }
}

fn read_file(path: &[u8], release: LazyRelease) -> Result<Vec<Bytes>, Failure> {
    let failure = |text: Bytes, error| Failure::new(text).because_of_file(path.to_path(), error);
    let file = File::open(path.to_path())
        .map_err(|error| failure(message!("Error: could not open `{}'", path), error))?;
    let content = limits::ARGUMENT_FILE
        .read(file)
        .map_err(|error| failure(cat!(release().messages.argument_file_unreadable, path), error))?;
    let content = content.ok_or_else(|| limits::ARGUMENT_FILE.exceeded_by(path))?;
    Ok(argfile::split_file(files::text_in(&content)))
}
