//! Checking the jar and choosing the splash image: before the runtime is found, or from JDK 25 on
//! after the options are read.

use super::Launch;
use crate::command::{Mode, Plan, early};
use crate::formats::jar::{self, JarError, Manifest};
use crate::release::{EarlyScan, Release};
use crate::report::failure::Failure;
use crate::runtime::other_jre;

impl Launch {
    /// Checks the jar, chooses the splash image and perhaps hands over to another JRE.
    pub(super) fn scan_early(&mut self) -> Result<(), Failure> {
        let scan = self.release.early_scan;
        if scan == EarlyScan::Absent || self.selected_jre.is_some() {
            return Ok(());
        }
        let findings = early::scan(&self.invocation.args, &self.release.syntax);
        if scan == EarlyScan::RefusesJreSelection {
            for text in
                findings.jre_options.iter().filter_map(|&(_, option)| other_jre::refusal(option))
            {
                self.invocation.errors.show(text.as_bytes());
            }
        }
        let manifest = match findings.jar {
            Some(jar) => manifest_of(jar, self.release)?,
            None => Manifest::default(),
        };
        self.splash.choose(&findings.splash, findings.jar.map(|jar| (jar, &manifest)));
        if scan == EarlyScan::SelectsJre {
            self.selected_jre = self.select_jre(&findings.jre_options, &manifest)?;
        }
        Ok(())
    }

    /// Without an early scan, the splash image is chosen from the options, which may check the jar.
    pub(super) fn scan_late(&mut self, plan: &Plan) -> Result<(), Failure> {
        if self.release.early_scan != EarlyScan::Absent {
            return Ok(());
        }
        let may_name_image = !plan.splash.headless && plan.splash.file.is_none();
        match &plan.target {
            Some(target) if target.mode == Mode::Jar && may_name_image => {
                let manifest = manifest_of(&target.name, self.release)?;
                self.splash.choose(&plan.splash, Some((&target.name, &manifest)));
            }
            _ => self.splash.choose(&plan.splash, None),
        }
        Ok(())
    }
}

fn manifest_of(path: &[u8], release: &Release) -> Result<Manifest, Failure> {
    let jar = jar::open(path).map_err(|error| error.into_failure(path))?;
    if jar.oddity().is_some() && !release.follows_odd_zip64 {
        return Err(JarError::BadDirectory.into_failure(path));
    }
    jar.checked_manifest().map_err(|error| error.into_failure(path))
}
