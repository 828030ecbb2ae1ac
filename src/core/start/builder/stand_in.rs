//! Writing the stand-in jars.

use std::io::{self, Write};
use std::path::Path;

use super::jars::Jars;
use super::selection::Selection;
use crate::cat;
use crate::formats::jar::JarWriter;
use crate::os::files::{self, Readers};
use crate::start::stored::{KnownJar, StandIn, archive};
use crate::text::Bytes;

pub fn write_all(folder: &Path, jars: &Jars, selection: &Selection) -> io::Result<Vec<KnownJar>> {
    let mut known = Vec::new();
    for (number, (_, jar)) in jars.all.iter().enumerate() {
        let stand_in = match selection.files_of_stand_in(number) {
            Some((manifest, classes)) => {
                Some(write(&StandIn::path(folder, number), number, manifest, &classes)?)
            }
            None => None,
        };
        known.push(KnownJar {
            content: jar.content().unwrap_or_default(),
            file_name: jar.file_name(),
            stand_in,
        });
    }
    Ok(known)
}

/// Returns the file's size.
fn write(
    path: &Path,
    number: usize,
    manifest: &[u8],
    classes: &[(&[u8], &Bytes)],
) -> io::Result<u64> {
    let mut writer = JarWriter::default();
    let anchor = StandIn::anchor(number);
    writer.add(b"META-INF/MANIFEST.MF", manifest);
    writer.add(&cat!(anchor, ".class"), &empty_class(&anchor));
    // The class list counts on each class.
    if !classes.iter().all(|(name, file)| writer.add(&cat!(name, ".class"), file)) {
        return Err(io::ErrorKind::FileTooLarge.into());
    }
    files::create(path, Readers::All)?.write_all(&writer.finish())?;
    Ok(archive::finish_file(path)?.len())
}

/// A final, synthetic class of Java 8 without members.
fn empty_class(name: &[u8]) -> Bytes {
    let text = |text: &[u8]| cat!([1], (text.len() as u16).to_be_bytes(), text);
    let constants = cat!([0, 5], text(name), [7, 0, 1], text(b"java/lang/Object"), [7, 0, 3]);
    cat!(b"\xca\xfe\xba\xbe\0\0\0\x34", constants, [0x10, 0x30, 0, 2, 0, 4], [0; 8])
}
