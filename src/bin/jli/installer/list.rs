//! The list of installations. It lets `refresh` reach a JDK outside the folders that are searched, and
//! holds the wish to install into JDKs that appear later. Whether a JDK *has* this library is only ever
//! read from the JDK's own files.
//!
//! The file has lines of the form `NAME=value`, and later releases must go on reading them.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use jli_core::formats::assignments::assignments;
use jli_core::os::{ToPath, absolute_path_in, paths};
use jli_core::text::Bytes;
use jli_core::{cat, installation};
use percent_encoding::{AsciiSet, CONTROLS, percent_decode, percent_encode};

use super::observe::read_if_present;
use crate::conf::{self, Assignment};
use crate::os;
use crate::output::warn;

const FOLDER_VARIABLE: &str = "JLI_STATE_DIR";
const FILE_NAME: &str = "installations";
const HEADING: &str = "# jli install, uninstall and refresh keep this list.\n";
/// A value could not hold these as they are.
const ESCAPED: &AsciiSet = &CONTROLS.add(b' ').add(b'%').add(b'"').add(b'\'');

#[derive(Clone, Debug, Default, PartialEq)]
pub struct List {
    /// The homes on which `install` has been run.
    pub installed: Vec<PathBuf>,
    /// `None` unless `refresh` is to install into JDKs that appear later.
    pub future: Option<Future>,
    /// The numbers and texts of the lines that this release does not understand.
    unknown: Vec<(usize, Bytes)>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Future {
    pub settings: Vec<Assignment>,
    /// The homes that have been uninstalled by name since.
    pub excluded: Vec<PathBuf>,
}

impl List {
    /// A list that cannot be used gives a warning, and counts as empty.
    pub fn read() -> Self {
        let Some(file) = file() else { return Self::default() };
        let list = Self::in_file(&file).unwrap_or_else(|error| {
            warn(&format!("{error:#}"));
            Self::default()
        });
        if let Some((line, _)) = list.unknown.first() {
            warn(&format!("line {line} of {} is ignored: it is not understood", file.display()));
        }
        list
    }

    /// Writes nothing if `change` changes nothing.
    pub fn update(change: impl Fn(&mut Self)) -> Result<()> {
        let changed = |old: Self| {
            let mut new = old.clone();
            change(&mut new);
            (new != old).then_some(new)
        };
        let file = file();
        let unlocked = file.as_deref().map(Self::in_file).transpose()?.unwrap_or_default();
        if changed(unlocked).is_none() {
            return Ok(());
        }
        let file =
            file.with_context(|| format!("there is no home folder; set {FOLDER_VARIABLE}"))?;
        let folder = file.with_file_name("");
        os::create_folder(&folder)
            .with_context(|| format!("cannot create {}", folder.display()))?;
        let _lock = os::lock(&folder)?;
        match changed(Self::in_file(&file)?) {
            Some(list) if list == Self::default() => Ok(std::fs::remove_file(&file)?),
            Some(list) => conf::replace_file(&file, &list.text()),
            None => Ok(()),
        }
    }

    pub fn add(&mut self, home: &Path) {
        if !self.installed.iter().any(|known| known == home) {
            self.installed.push(home.into());
        }
        if let Some(future) = &mut self.future {
            future.excluded.retain(|excluded| excluded != home);
        }
    }

    pub fn remove(&mut self, home: &Path) {
        self.installed.retain(|known| known != home);
    }

    /// Keeps `refresh` from installing into this JDK again.
    pub fn exclude(&mut self, home: &Path) {
        if let Some(future) = &mut self.future
            && !future.excluded.iter().any(|known| known == home)
        {
            future.excluded.push(home.into());
        }
    }

    fn in_file(file: &Path) -> Result<Self> {
        let Some(text) = read_if_present(file)? else { return Ok(Self::default()) };
        if let Some(part) = installation::sources::part_that_others_can_change(file) {
            bail!("{} is ignored: another user can change {}", file.display(), part.display());
        }
        Ok(Self::parse(&text))
    }

    fn parse(text: &[u8]) -> Self {
        let mut list = Self::default();
        let mut future = Future::default();
        let mut includes_future = false;
        for line in assignments(text) {
            let value = Bytes::from_iter(percent_decode(line.value.unwrap_or_default()));
            let path = value.to_path();
            // A blank is always escaped, so the rest of such a line may be a comment.
            let is_path = path.is_absolute() && !line.value.unwrap_or_default().contains(&b' ');
            let setting = String::from_utf8(value.clone()).ok().and_then(|text| text.parse().ok());
            match (line.name, setting) {
                (b"installed", _) if is_path => list.installed.push(path),
                (b"future", _) if value == b"install" => includes_future = true,
                (b"future-setting", Some(setting)) => future.settings.push(setting),
                (b"future-except", _) if is_path => future.excluded.push(path),
                (name, _) => {
                    let rest = line.value.map(|value| cat!("=", value)).unwrap_or_default();
                    list.unknown.push((line.line, cat!(name, rest)));
                }
            }
        }
        list.future = includes_future.then_some(future);
        list
    }

    fn text(&self) -> Bytes {
        let mut text = Bytes::from(HEADING);
        let mut add = |name: &str, value: &[u8]| {
            text.extend(format!("{name}={}\n", percent_encode(value, ESCAPED)).bytes());
        };
        self.installed.iter().for_each(|home| add("installed", &paths::to_bytes(home)));
        if let Some(Future { settings, excluded }) = &self.future {
            add("future", b"install");
            settings
                .iter()
                .for_each(|setting| add("future-setting", setting.to_string().as_bytes()));
            excluded.iter().for_each(|home| add("future-except", &paths::to_bytes(home)));
        }
        text.extend(self.unknown.iter().flat_map(|(_, line)| cat!(line, "\n")));
        text
    }
}

fn file() -> Option<PathBuf> {
    let chosen = absolute_path_in(FOLDER_VARIABLE);
    Some(chosen.or_else(os::state_folder)?.join(FILE_NAME))
}

#[cfg(test)]
mod tests {
    use std::env;

    use super::*;

    #[test]
    fn what_is_written_is_read_again() -> Result<(), String> {
        let root = env::temp_dir();
        let mut list = List::default();
        list.add(&root.join("'odd' 100%\n# name "));
        list.future =
            Some(Future { settings: vec!["JLI_START=auto".parse()?], excluded: Vec::new() });
        list.exclude(&root.join("excluded"));
        assert_eq!(List::parse(&list.text()), list);
        list.add(&root.join("excluded"));
        assert_eq!(list.future.map(|future| future.excluded), Some(Vec::new()));
        Ok(())
    }

    #[test]
    fn a_comment_is_not_taken_for_a_part_of_a_path() {
        let list = List::parse(&cat!("installed=", env::temp_dir(), " # mine"));
        assert_eq!((list.installed.len(), list.unknown.len()), (0, 1));
    }

    #[test]
    fn a_line_of_a_later_release_is_kept() {
        let list =
            List::parse(b"\xef\xbb\xbffuture = install\r\n\r\nlater=a%20b\r\ninstalled=relative");
        assert!(list.future.is_some() && list.installed.is_empty());
        assert!(list.text().ends_with(b"future=install\nlater=a%20b\ninstalled=relative\n"));
    }
}
