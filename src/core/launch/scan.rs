//! Checking the jar and choosing the splash image: before the runtime is found, or from JDK 25 on
//! after the options are read.

use super::Launch;
use crate::command::{Mode, Plan, early};
use crate::formats::jar::{self, JarError, Manifest};
use crate::release::{EarlyScan, Release};
use crate::report::failure::Failure;
use crate::runtime::selection::{self, SELECTED_VARIABLE};
use crate::{os, splash};

impl Launch {
    /// Checks the jar, chooses the splash image and perhaps hands over to another JRE.
    pub(super) fn scan_early(&self) -> Result<(), Failure> {
        let scan = self.release.early_scan;
        if scan == EarlyScan::Absent || os::env::is_set(SELECTED_VARIABLE) {
            return Ok(());
        }
        let findings = early::scan(&self.invocation.args, &self.release.syntax);
        if scan == EarlyScan::RefusesJreSelection {
            let refusals =
                findings.jre_options.iter().filter_map(|&(_, option)| selection::refusal(option));
            refusals.for_each(|text| os::stdio::error_line(text.as_bytes()));
        }
        let manifest =
            findings.jar.map(|jar| manifest_of(jar, self.release)).transpose()?.unwrap_or_default();
        splash::choose(&findings.splash, findings.jar.map(|jar| (jar, &manifest)));
        if scan == EarlyScan::SelectsJre {
            self.select_jre(&findings.jre_options, &manifest)
        } else {
            Ok(())
        }
    }

    /// Without an early scan, the splash image is chosen from the options, which may check the jar.
    pub(super) fn scan_late(&self, plan: &Plan) -> Result<(), Failure> {
        if self.release.early_scan == EarlyScan::Absent {
            let may_name_image = !plan.splash.headless && plan.splash.file.is_none();
            let jar =
                plan.target.as_ref().filter(|target| target.mode == Mode::Jar && may_name_image);
            let jar = jar.map(|target| target.name.as_slice());
            let manifest = jar.map(|jar| manifest_of(jar, self.release)).transpose()?;
            splash::choose(&plan.splash, jar.zip(manifest.as_ref()));
        }
        Ok(())
    }
}

fn manifest_of(path: &[u8], release: &Release) -> Result<Manifest, Failure> {
    let manifest = jar::open(path).and_then(|jar| match jar.oddity() {
        Some(_) if !release.follows_odd_zip64 => Err(JarError::BadDirectory),
        _ => jar.checked_manifest(),
    });
    manifest.map_err(|error| error.into_failure(path))
}
