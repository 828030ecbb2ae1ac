//! The text of the files in which a project names its Java.

use std::fs::File;
use std::path::Path;

use bstr::ByteSlice;
use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::Wish;
use crate::formats::limits;
use crate::text::{self, Bytes, BytesExt};
use crate::{message, os};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum PinFormat {
    JavaVersion,
    Sdkmanrc,
    Mise,
    ToolVersions,
}

/// One of the values that a pin gives.
#[derive(Clone, Debug, PartialEq)]
pub enum Value {
    Jdk(Wish),
    /// `system`, the Java that would run anyway.
    System,
    /// Such as a path or a template.
    Unreadable {
        line: usize,
        text: Bytes,
    },
}

/// A line's number, and a value on it or what is wrong with it.
type Numbered = (usize, Bytes);

/// The error names the file.
pub fn read(file: &Path) -> Result<Bytes, Bytes> {
    if !file.is_file() {
        return Err(message!("{} is not a file", file));
    }
    match File::open(file).and_then(|open| limits::CONFIGURATION.read(open)) {
        Ok(Some(content)) => Ok(content),
        Ok(None) => Err(message!("{} is too large to name a version", file)),
        Err(error) => Err(message!("cannot read {}: {}", file, os::describe(&error))),
    }
}

pub fn values_in_variable(text: &[u8]) -> Vec<Value> {
    let words = text.split(u8::is_ascii_whitespace).filter(|word| !word.is_empty());
    words.map(|word| Value::parse((1, word.into()))).collect()
}

impl Value {
    fn parse((line, text): Numbered) -> Self {
        match Wish::parse(&text) {
            _ if text == b"system" => Self::System,
            Some(wish) => Self::Jdk(wish),
            None => Self::Unreadable { line, text },
        }
    }
}

impl PinFormat {
    /// Nothing if the file names no Java.
    pub fn parse(self, content: &[u8]) -> Result<Vec<Value>, Numbered> {
        if content.contains(&0) {
            return Err((1, message!("this is not plain text; save it as UTF-8")));
        }
        let mut lines = self.lines_about_java(content);
        let words = match self {
            Self::Mise => values_in_toml(content)?,
            Self::Sdkmanrc => lines.last().unwrap_or_default(),
            Self::JavaVersion | Self::ToolVersions => lines.next().unwrap_or_default(),
        };
        Ok(words.into_iter().map(Value::parse).collect())
    }

    pub(super) fn lines_about_java(self, content: &[u8]) -> impl Iterator<Item = Vec<Numbered>> {
        text::meaningful_lines(content).filter_map(move |(number, line)| {
            let words = self.words_in(line.before("#"))?;
            Some(words.into_iter().map(|word| (number, word)).collect())
        })
    }

    /// `None` if the line is about something else than Java. Otherwise there is at least one word.
    fn words_in(self, line: &[u8]) -> Option<Vec<Bytes>> {
        let words = line.split(u8::is_ascii_whitespace).filter(|word| !word.is_empty());
        let has_digit = |word: &[u8]| word.iter().any(u8::is_ascii_digit);
        let named = match (self, Vec::from_iter(words).as_slice()) {
            // As in `openjdk 17`.
            (Self::JavaVersion, [vendor, version, ..])
                if !has_digit(vendor) && has_digit(version) =>
            {
                vec![[*vendor, version].join(&b'-')]
            }
            (Self::JavaVersion, [first, ..]) => vec![first.to_vec()],
            (Self::Sdkmanrc, words) => match words.concat().after_prefix("java")? {
                [] => Vec::new(),
                rest => vec![rest.after_prefix("=")?.into()],
            },
            (Self::ToolVersions, [b"java" | b"core:java", versions @ ..]) => {
                versions.iter().map(|version| version.to_vec()).collect()
            }
            _ => return None,
        };
        Some(if named.is_empty() { vec![Bytes::new()] } else { named })
    }
}

/// `java` in the table `tools` is a version, a table with one, or a list of those. A table with more than the
/// version is given as it was written, and so is unreadable.
fn values_in_toml(content: &[u8]) -> Result<Vec<Numbered>, Numbered> {
    // A mistake in a file about other tools is none of Java's business.
    if !content.contains_str("java") {
        return Ok(Vec::new());
    }
    let source = content.without_bom().to_str_lossy();
    let line_ends = Vec::from_iter(source.match_indices('\n').map(|(offset, _)| offset));
    let line_at = |offset: usize| line_ends.partition_point(|&end| end < offset) + 1;
    let document = DeTable::parse(&source).map_err(|error| {
        (line_at(error.span().unwrap_or_default().start), message!("{}", error.message()))
    })?;
    let tools = document.get_ref().get("tools").map(|tools| tools.get_ref());
    let Some(java) = tools.and_then(|tools| tools.get("java").or(tools.get("core:java"))) else {
        return Ok(Vec::new());
    };
    let values = match java.get_ref() {
        DeValue::Array(list) => list.iter().collect(),
        _ => vec![java],
    };
    let read = |value: &Spanned<DeValue>| {
        let options = value.get_ref().as_table().filter(|options| options.len() == 1);
        let version = options.and_then(|options| options.get("version")).unwrap_or(value);
        let text = version.get_ref().as_str().or(source.get(version.span())).unwrap_or_default();
        (line_at(version.span().start), text.into())
    };
    Ok(values.into_iter().map(read).collect())
}

/// Whether a file of mise has an alias, a plug-in or a setting that may change which Java a version means.
pub fn redefines_java(content: &[u8]) -> bool {
    let source = content.without_bom().to_str_lossy();
    let Ok(document) = DeTable::parse(&source) else { return source.contains("java") };
    let section = |name| document.get_ref().get(name).map(Spanned::get_ref);
    let has_key = |name, key| section(name).is_some_and(|table| table.get(key).is_some());
    ["alias", "tool_alias", "plugins", "settings"]
        .into_iter()
        .filter_map(section)
        .any(mentions_java)
        || has_key("settings", "enable_tools")
        || has_key("env", "JAVA_HOME")
}

fn mentions_java(value: &DeValue) -> bool {
    match value {
        DeValue::String(text) => text.contains("java"),
        DeValue::Array(list) => list.iter().any(|element| mentions_java(element.get_ref())),
        DeValue::Table(table) => table
            .iter()
            .any(|(key, inner)| key.get_ref().contains("java") || mentions_java(inner.get_ref())),
        _ => false,
    }
}

#[cfg(test)]
mod tests {
    use super::PinFormat::*;
    use super::*;

    /// The values, with a `?` and its line for one that is unreadable.
    fn values(format: PinFormat, text: &str) -> Result<String, usize> {
        let show = |value: &Value| match value {
            Value::Jdk(wish) => wish.text.to_str_lossy().into_owned(),
            Value::System => "(system)".into(),
            Value::Unreadable { line, .. } => format!("?{line}"),
        };
        let values = format.parse(text.as_bytes()).map_err(|(line, _)| line)?;
        Ok(Vec::from_iter(values.iter().map(show)).join(" "))
    }

    #[test]
    fn files_as_people_save_them() {
        for (format, line) in [
            (JavaVersion, "21"),
            (Sdkmanrc, "java = 21"),
            (ToolVersions, "java\t21"),
            (Mise, "tools.java = '21'"),
        ] {
            for text in
                [line, &format!("\u{feff}{line}\r\n"), &format!("# 8\r\n\r\n  {line} # 11\n\n")]
            {
                assert_eq!(values(format, text), Ok("21".into()), "{text:?}");
            }
        }
    }

    #[test]
    fn what_may_redefine_java_is_noticed() {
        for (text, expected) in [
            ("tools.java = '21'\nenv.JAVA_OPTS = '-Djava.x'\ntasks.a.run = 'java'", false),
            ("settings.jobs = 2\n[tool_alias.node.versions]\nmine = '20'", false),
            ("[tool_alias.java.versions]\n21 = '17'", true),
            ("plugins.java = 'https://example.org/plugin'", true),
            ("settings.java.shorthand_vendor = 'temurin'", true),
            ("settings.disable_tools = ['java']", true),
            ("settings.enable_tools = ['node']", true),
            ("env.JAVA_HOME = '/x'", true),
        ] {
            assert_eq!(redefines_java(text.as_bytes()), expected, "{text:?}");
        }
    }

    #[test]
    fn each_file_is_read_as_its_own_tool_reads_it() {
        for (format, text, expected) in [
            (JavaVersion, "openjdk 17\n21", Ok("openjdk-17")),
            (JavaVersion, "mobile app", Ok("mobile")),
            (Sdkmanrc, "maven=3.9\njavafx=8\n", Ok("")),
            (Sdkmanrc, "java=17\njava=21\n", Ok("21")),
            (Sdkmanrc, "j\0a\0", Err(1)),
            (ToolVersions, "nodejs 20\njava 17 system\njava 21", Ok("17 (system)")),
            (ToolVersions, "nodejs 20\n\njava 21 path:/x\n", Ok("21 ?3")),
            (ToolVersions, "java", Ok("?1")),
            (Mise, "[tools]\nnode = '20'\n\"java\" = \"temurin-21\"", Ok("temurin-21")),
            (Mise, "[tools]\njava = [21, { version = 'lts' },\n{ path = '/x' }]", Ok("21 lts ?3")),
            (Mise, "[tools.java]\nversion = '17'\nrelease_type = 'ea'", Ok("?1")),
            (Mise, "tools.java = { version = '17', os = ['macos'] }", Ok("?1")),
            (Mise, "tools.java = '{{vars.jdk}}'", Ok("?1")),
            (Mise, "[tasks.a]\nrun = '''\n[tools]\njava = '8'\n'''\n[env]\njava = '9'", Ok("")),
            (Mise, "[tools]\njava = '21\n", Err(2)),
            (Mise, "[tools\nnode = 20", Ok("")),
        ] {
            assert_eq!(values(format, text), expected.map(String::from), "{text:?}");
        }
    }
}
