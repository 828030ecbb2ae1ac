//! The text of the files in which a project names its Java.

use bstr::ByteSlice;
use toml::de::{DeTable, DeValue};

use super::Wish;
use crate::message;
use crate::text::{self, Bytes, BytesExt};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum PinFormat {
    JavaVersion,
    Sdkmanrc,
    Mise,
    ToolVersions,
}

/// One of the values that a file gives. Any but the first is a fallback.
#[derive(Clone, Debug, PartialEq)]
pub enum Request {
    Jdk(Wish),
    /// `system`, the Java that would run anyway.
    System,
    /// Such as a path. It is an error only once the values before it have led to no JDK.
    Unreadable {
        line: usize,
        text: Bytes,
    },
}

/// A line's number, and a value on it or what is wrong with it.
type Numbered = (usize, Bytes);

impl PinFormat {
    /// Nothing if the file names no Java.
    pub fn parse(self, content: &[u8]) -> Result<Vec<Request>, Numbered> {
        if content.contains(&0) {
            return Err((1, message!("this is not plain text; save it as UTF-8")));
        }
        let mut lines = text::meaningful_lines(content).filter_map(|(number, line)| {
            Some(self.words_in(line.before("#"))?.into_iter().map(move |word| (number, word)))
        });
        let values = match self {
            Self::Mise => values_in_toml(content)?,
            Self::Sdkmanrc => lines.last().into_iter().flatten().collect(),
            Self::JavaVersion | Self::ToolVersions => lines.next().into_iter().flatten().collect(),
        };
        let read = |(line, text): Numbered| match Wish::parse(&text) {
            _ if text == b"system" => Request::System,
            Some(wish) => Request::Jdk(wish),
            None => Request::Unreadable { line, text },
        };
        Ok(values.into_iter().map(read).collect())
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
            (Self::ToolVersions, [b"java", versions @ ..]) => {
                versions.iter().map(|version| version.to_vec()).collect()
            }
            _ => return None,
        };
        Some(if named.is_empty() { vec![Bytes::new()] } else { named })
    }
}

/// `java` in the table `tools` is a version, a table with one, or a list of those.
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
    let read = |value: &toml::Spanned<DeValue>| {
        let inner = ["version", "prefix"].iter().find_map(|key| value.get_ref().get(*key));
        let version = inner.unwrap_or(value);
        let text = version.get_ref().as_str().or(source.get(version.span())).unwrap_or_default();
        (line_at(version.span().start), text.into())
    };
    Ok(values.into_iter().map(read).collect())
}

#[cfg(test)]
mod tests {
    use super::PinFormat::*;
    use super::*;

    /// The values, with a `?` and its line for one that is unreadable.
    fn values(format: PinFormat, text: &str) -> Result<String, usize> {
        let show = |request: &Request| match request {
            Request::Jdk(wish) => wish.text.to_str_lossy().into_owned(),
            Request::System => "(system)".into(),
            Request::Unreadable { line, .. } => format!("?{line}"),
        };
        let requests = format.parse(text.as_bytes()).map_err(|(line, _)| line)?;
        Ok(Vec::from_iter(requests.iter().map(show)).join(" "))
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
            (Mise, "[tools.java]\nversion = '17'\nrelease_type = 'ea'", Ok("17")),
            (Mise, "[tasks.a]\nrun = '''\n[tools]\njava = '8'\n'''\n[env]\njava = '9'", Ok("")),
            (Mise, "[tools]\njava = '21\n", Err(2)),
            (Mise, "[tools\nnode = 20", Ok("")),
        ] {
            assert_eq!(values(format, text), expected.map(String::from), "{text:?}");
        }
    }
}
