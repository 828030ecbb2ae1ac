//! Telling which version a launch belongs to.

use std::fs::{self, File};
use std::path::Path;

use bstr::ByteSlice;

use super::home::{Home, Origin};
use crate::command::invocation::Invocation;
use crate::formats::limits;
use crate::installation::settings;
use crate::os::jdk_files;
use crate::release::{JDK_8, JDK_11, Layout, Version};
use crate::report::trace::Trace;
use crate::text::{self, BytesExt};

/// A JDK's own executable states its version. Any other caller may pass none, as jpackage does, or
/// one of its own, so then the runtime on disk decides.
pub fn version_of_launch(invocation: &Invocation, origin: &Origin) -> Version {
    stated_by_jdk(invocation).or_else(|| version_on_disk(origin)).unwrap_or(JDK_8.first)
}

fn stated_by_jdk(invocation: &Invocation) -> Option<Version> {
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

/// Asks the `release` file, then the VM's file, and at last assumes the oldest that fits.
pub fn version_of_runtime(root: &Path, libraries: &Path, layout: Layout) -> Version {
    let mut stated = version_in_release_file(root);
    if layout == Layout::PerArchitecture && root.ends_with("jre") {
        stated = stated.or_else(|| version_in_release_file(root.parent()?));
    }
    let libjvm = libraries.join("server").join(jdk_files::LIBJVM);
    let oldest = if layout == Layout::Modular { JDK_11.first } else { JDK_8.first };
    stated.or_else(|| version_in_libjvm(&libjvm)).unwrap_or(oldest)
}

fn version_in_release_file(folder: &Path) -> Option<Version> {
    let file = File::open(folder.join("release")).ok()?;
    let Ok(Some(text)) = limits::CONFIGURATION.read(file) else { return None };
    Version::parse(settings::value_in(&text, "JAVA_VERSION")?)
}

/// HotSpot holds a line such as `… VM (…) for PLATFORM JRE (vendor) (11.0.30+7), built on …`.
fn version_in_libjvm(path: &Path) -> Option<Version> {
    let content = fs::read(path).ok()?;
    let (_, rest) = content.split_once_str(jdk_files::PLATFORM_IN_VM_VERSION)?;
    let line = text::lines(rest.before("\0")).next()?;
    let (names, _) = line.split_once_str(", built on")?;
    let (_, version) = names.rsplit_once_str("(")?;
    Version::parse(version)
}
