//! Telling which version a launch belongs to.

use std::fs::{self, File};
use std::path::Path;

use bstr::ByteSlice;

use super::home::{Home, Origin};
use crate::command::invocation::Invocation;
use crate::formats::assignments;
use crate::formats::limits;
use crate::os::jdk_files;
use crate::release::{JDK_8, JDK_11, Layout, Version};
use crate::report::trace::Trace;
use crate::text::{self, Bytes, BytesExt};

/// A JDK's own executable states its version. Any other caller may pass none, as jpackage does, or
/// one of its own, so then the runtime on disk decides.
pub fn version_of_launch(invocation: &Invocation, origin: &Origin) -> Version {
    stated_by_jdk(invocation).or_else(|| version_on_disk(origin)).unwrap_or(JDK_8.first)
}

pub fn stated_by_jdk(invocation: &Invocation) -> Option<Version> {
    let stated = Version::parse(&invocation.full_version)?;
    let is_from_jdk = if stated.feature == JDK_8.first.feature {
        Version::parse(&invocation.dot_version)?.feature == stated.feature
    } else {
        stated.feature > JDK_8.first.feature && invocation.dot_version == b"0.0"
    };
    is_from_jdk.then_some(stated)
}

pub fn version_on_disk(origin: &Origin) -> Option<Version> {
    let executable_only = Origin { library: None, ..origin.clone() };
    for origin in [&executable_only, origin] {
        for release in [&JDK_11, &JDK_8] {
            if let Ok(home) = Home::find(origin, release, Trace::OFF)
                && jdk_files::layout_of(&home.root, &home.libraries) == release.layout
            {
                return Some(version_of_runtime(&home.root, &home.libraries, release.layout));
            }
        }
    }
    None
}

/// Assumes the oldest version that fits, if the runtime states none.
pub fn version_of_runtime(root: &Path, libraries: &Path, layout: Layout) -> Version {
    let oldest = if layout == Layout::Modular { JDK_11.first } else { JDK_8.first };
    stated_version(&release_file(root).unwrap_or_default(), root, libraries).unwrap_or(oldest)
}

/// Asks the text of the `release` file, then the runtime's `java`, and then the VM's large file.
pub fn stated_version(release: &[u8], root: &Path, libraries: &Path) -> Option<Version> {
    let stated = assignments::value_in(release, "JAVA_VERSION").and_then(Version::parse);
    stated
        .or_else(|| version_in_executable(&read_small(&jdk_files::java_in(root))?))
        .or_else(|| version_in_libjvm(&libraries.join("server").join(jdk_files::LIBJVM)))
}

/// That of a JDK 8 lies above its runtime.
pub fn release_file(root: &Path) -> Option<Bytes> {
    let above = root.parent().filter(|_| root.ends_with("jre"));
    [root].into_iter().chain(above).find_map(|folder| read_small(&folder.join("release")))
}

fn read_small(path: &Path) -> Option<Bytes> {
    limits::CONFIGURATION.read(path.is_file().then(|| File::open(path))?.ok()?).ok()?
}

/// An executable holds the text that it passes as its full version: `1.8.0_472-b08`, or `11.0.30+7`.
fn version_in_executable(content: &[u8]) -> Option<Version> {
    let is_full_version = |text: &&[u8]| {
        let is_modern = text.first().is_some_and(u8::is_ascii_digit)
            && text.contains_str(".0.")
            && text.contains(&b'+');
        (text.starts_with(b"1.8.0_") || is_modern) && text.iter().all(u8::is_ascii_graphic)
    };
    let mut versions =
        content.split(|&byte| byte == 0).filter(is_full_version).filter_map(Version::parse);
    let first = versions.next()?;
    versions.all(|other| other == first).then_some(first)
}

/// HotSpot holds a line such as `… VM (…) for PLATFORM JRE (vendor) (11.0.30+7), built on …`.
fn version_in_libjvm(path: &Path) -> Option<Version> {
    let content = path.is_file().then(|| fs::read(path))?.ok()?;
    let (_, rest) = content.split_once_str(jdk_files::PLATFORM_IN_VM_VERSION)?;
    let line = text::lines(rest.before("\0")).next()?;
    let (names, _) = line.split_once_str(", built on")?;
    let (_, version) = names.rsplit_once_str("(")?;
    Version::parse(version)
}
