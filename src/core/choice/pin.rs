//! A *pin*: the file in which a project names its Java.

use std::fs::File;
use std::path::{Path, PathBuf};

use super::Wish;
use crate::formats::limits;
use crate::message;
use crate::os::{self, trust};
use crate::text::{self, Bytes, BytesExt};

#[derive(Clone, Copy, Debug)]
pub enum PinFormat {
    JavaVersion,
    Sdkmanrc,
    ToolVersions,
}

/// Within one folder, the first counts.
pub const FORMATS: [(&str, PinFormat); 3] = [
    (".java-version", PinFormat::JavaVersion),
    (".sdkmanrc", PinFormat::Sdkmanrc),
    (".tool-versions", PinFormat::ToolVersions),
];

pub struct Pin {
    pub file: PathBuf,
    /// Any later one is a fallback. `None` stands for `system`, the Java that would run anyway.
    pub wishes: Vec<Option<Wish>>,
}

/// The nearest file that names a Java, from `folder` upwards. The error names the file.
pub fn find(folder: &Path) -> Result<Option<Pin>, Bytes> {
    for folder in folder.ancestors() {
        for (name, format) in FORMATS {
            let file = folder.join(name);
            if !file.is_file() || trust::anyone_may_write(folder) || trust::anyone_may_write(&file)
            {
                continue;
            }
            let content = match File::open(&file).and_then(|open| limits::CONFIGURATION.read(open))
            {
                Ok(Some(content)) => content,
                Ok(None) => return Err(message!("{} is too large to name a version", file)),
                Err(error) => {
                    return Err(message!("cannot read {}: {}", file, os::describe(&error)));
                }
            };
            let wishes = format
                .parse(&content)
                .map_err(|(line, problem)| message!("line {} of {}: {}", line, file, problem))?;
            if !wishes.is_empty() {
                return Ok(Some(Pin { file, wishes }));
            }
        }
    }
    Ok(None)
}

impl PinFormat {
    /// The error is a line's number, and what is wrong with it.
    pub fn parse(self, content: &[u8]) -> Result<Vec<Option<Wish>>, (usize, Bytes)> {
        if content.contains(&0) {
            return Err((1, message!("this is not plain text; save it as UTF-8")));
        }
        let mut lines = text::meaningful_lines(content);
        let Some((number, words)) =
            lines.find_map(|(number, line)| Some((number, self.words_in(line.before("#"))?)))
        else {
            return Ok(Vec::new());
        };
        let read = |word: &[u8]| match Wish::parse(word) {
            None if word != b"system" => {
                let shown = word.get(..80).unwrap_or(word).escape_ascii().to_string();
                Err((
                    number,
                    message!(
                        "'{}' names no Java version; write one such as 21, 17+ or temurin-21",
                        shown
                    ),
                ))
            }
            wish => Ok(wish),
        };
        words.iter().map(|word| read(word)).collect()
    }

    /// `None` if the line is about something else than Java. Otherwise there is at least one word.
    fn words_in(self, line: &[u8]) -> Option<Vec<Bytes>> {
        let mut words =
            line.split(u8::is_ascii_whitespace).filter(|word| !word.is_empty()).map(Bytes::from);
        let named: Vec<_> = match self {
            Self::JavaVersion => vec![words.next()?],
            Self::Sdkmanrc => match words.flatten().collect::<Bytes>().after_prefix("java")? {
                [] => Vec::new(),
                rest => vec![rest.after_prefix("=")?.into()],
            },
            Self::ToolVersions => {
                words.next().filter(|tool| tool == b"java").map(|_| words.collect())?
            }
        };
        Some(if named.is_empty() { vec![Bytes::new()] } else { named })
    }
}

#[cfg(test)]
mod tests {
    use super::PinFormat::*;
    use super::*;

    fn features(format: PinFormat, text: &str) -> Result<Vec<Option<u32>>, usize> {
        let wishes = format.parse(text.as_bytes()).map_err(|(line, _)| line)?;
        Ok(wishes.iter().map(|wish| Some(wish.as_ref()?.feature)).collect())
    }

    #[test]
    fn files_as_people_save_them() {
        for (format, line) in [
            (JavaVersion, "21"),
            (Sdkmanrc, "java = 21.0.5-tem"),
            (ToolVersions, "java\ttemurin-21"),
        ] {
            for text in
                [line, &format!("\u{feff}{line}\r\n"), &format!("# 8\r\n\r\n  {line} # 11\n\n")]
            {
                assert_eq!(features(format, text), Ok(vec![Some(21)]), "{text:?}");
            }
        }
    }

    #[test]
    fn only_the_line_for_java_counts() {
        assert_eq!(features(Sdkmanrc, "maven=3.9\njavafx=8\n"), Ok(vec![]));
        assert_eq!(features(ToolVersions, "nodejs 20\njava 17 system\n"), Ok(vec![Some(17), None]));
        assert_eq!(features(ToolVersions, "nodejs 20\n\njava path:/x\n"), Err(3));
        assert_eq!(
            [features(ToolVersions, "java"), features(Sdkmanrc, "j\0a\0")],
            [Err(1), Err(1)]
        );
    }
}
