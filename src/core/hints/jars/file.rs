//! Why a file is not a usable jar.

use std::fs::File;
use std::io::ErrorKind;

use bstr::ByteSlice;

use crate::formats::jar::{self, JarError, Source, Zip64Oddity};
use crate::hints::wording::quoted;
use crate::hints::{AttemptedLaunch, flaws};
use crate::os::{self, ToPath, paths};
use crate::release::Version;
use crate::text::{Bytes, BytesExt};
use crate::{cat, message};

pub const UNTERMINATED: &str =
    "is on a last line without a line end, which Java does not read; end the manifest with one";

/// `None` if the launcher finds nothing wrong with the jar.
pub fn explain(path: &[u8]) -> Option<Bytes> {
    let name = quoted(path);
    match path.to_path().metadata() {
        Err(error) => return Some(inaccessible(path, &error)),
        Ok(file) if file.is_dir() => {
            return Some(message!(
                "{} is a directory; name a jar, or put it on the class path with -cp",
                name
            ));
        }
        Ok(file) if !file.is_file() => {
            return Some(message!("{} is a pipe or device; a jar must be a regular file", name));
        }
        Ok(_) => {}
    }
    if jar::open(path).is_ok_and(|jar| jar.oddity() == Some(Zip64Oddity::Shifted)) {
        return Some(message!(
            "{} is a zip64 archive behind a script, with offsets that ignore the script; \
             keep the script in a file of its own",
            name
        ));
    }
    Some(match jar::checked_manifest(path).err()? {
        JarError::Open(error) | JarError::Read(error) => inaccessible(path, &error),
        JarError::NoEndRecord => cat!(name, " ", what_it_is(path)?),
        JarError::BadDirectory => {
            message!("{} is a zip whose directory is damaged; download or build it again", name)
        }
        JarError::BadEntry => {
            message!("{} has a damaged manifest entry; download or build it again", name)
        }
        JarError::UnknownCompression(method) => {
            message!(
                "{} uses zip compression method {}; Java reads only stored and deflated entries",
                name,
                u32::from(method)
            )
        }
        JarError::NoManifest => message!("{} is a zip with no META-INF/MANIFEST.MF", name),
        JarError::BadManifestLine { number, text } => {
            message!(
                "line {} of the manifest in {} is not of the form 'Name: value': {}",
                number,
                name,
                quoted(&text)
            )
        }
        JarError::ManifestTooLarge => return None,
    })
}

/// Why this Java refuses a jar that the launcher and earlier updates take.
pub fn explain_strictness(path: &[u8], attempt: &AttemptedLaunch) -> Option<Bytes> {
    const LENIENCY: &str = "-Djdk.util.zip.disableZip64ExtraFieldValidation";
    let is_strict = match attempt.version {
        Version { feature: 11, update } => update >= 20,
        Version { feature: 17, update } => update >= 8,
        Version { feature: 20, update } => update >= 2,
        Version { feature, .. } => feature >= 21,
    };
    if !is_strict || attempt.options.has(&[LENIENCY]) {
        return None;
    }
    let is_refused = |(size, due)| refuses_zip64_field(size, due, attempt.version.feature);
    let mut first = None;
    let listed = jar::open(path).ok()?.for_each(|record| {
        let flaw = if record.has_overlong_extra_field() {
            "an extra field that runs past its end"
        } else if record.zip64_field_sizes().is_some_and(is_refused) {
            "a zip64 extra field of the wrong size"
        } else {
            return;
        };
        first.get_or_insert_with(|| message!("the entry {} has {}", quoted(record.name), flaw));
    });
    listed.ok()?;
    Some(message!(
        "in {}, {}, so this Java refuses the whole jar; build it again with a newer tool, or add {}=true",
        quoted(path),
        first?,
        LENIENCY
    ))
}

/// `due` is the size that the entry's header calls for.
fn refuses_zip64_field(size: usize, due: usize, feature: u32) -> bool {
    match feature {
        22.. => size != due,
        _ if size == 0 => due > 0 || feature == 20,
        _ => ![8, 16, 24, 28].contains(&size),
    }
}

fn inaccessible(path: &[u8], error: &std::io::Error) -> Bytes {
    let name = quoted(path);
    match error.kind() {
        _ if path.is_empty() => {
            message!("the jar's name is empty, as an unset variable would give")
        }
        _ if os::files::is_absent(error) => {
            flaws::in_path(path).map(|flaw| flaw.hint_if(flaws::exists)).unwrap_or_else(|| {
                let place = match std::env::current_dir() {
                    Ok(folder) if path.to_path().is_relative() => {
                        message!(" in {}", quoted(&paths::to_bytes(folder)))
                    }
                    Err(_) if path.to_path().is_relative() && flaws::lacks_working_directory() => {
                        message!(", since the working directory itself has been deleted")
                    }
                    _ => Bytes::new(),
                };
                message!("{} does not exist{}", name, place)
            })
        }
        ErrorKind::PermissionDenied => {
            message!("{} has no permission to read {}", os::process::user(), name)
        }
        _ => message!("{} cannot be read: {}", name, os::describe(error)),
    }
}

/// Describes a file without a zip's end record by how it starts.
fn what_it_is(path: &[u8]) -> Option<&'static str> {
    let head = File::open(path.to_path()).ok()?.bytes_at(0, 64 << 10).ok()?;
    let text = head.without_bom().trim_ascii_start().to_ascii_lowercase();
    let has_entries = head.find("PK\x03\x04");
    Some(match head.as_slice() {
        [] => "is empty; download or build it again",
        _ if has_entries == Some(0) || (head.starts_with(b"#!") && has_entries.is_some()) => {
            "starts as a zip but is cut off before its end; download or build it again"
        }
        _ if text.starts_with(b"version https://git-lfs") => {
            "is a Git LFS pointer, not the jar; run git lfs pull"
        }
        _ if text.starts_with(b"<")
            && ["<html", "<!doctype html", "<head", "<body"]
                .iter()
                .any(|tag| text.contains_str(tag)) =>
        {
            "is an HTML page, not a jar; check the address it was downloaded from"
        }
        _ if text.starts_with_any(&["<", "{"]) => {
            "is XML or JSON text, not a jar; check the address it was downloaded from"
        }
        [0xca, 0xfe, 0xba, 0xbe, ..] => {
            "is a class file, not a jar; run it by its class name, without -jar"
        }
        [0x1f, 0x8b, ..] => "is compressed with gzip, not a jar; unpack it first",
        _ => "is not a zip archive",
    })
}
