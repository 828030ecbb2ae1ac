//! The installer's commands for one JDK.

use std::path::{Path, PathBuf};

use anyhow::{Error, Result, bail};
use jli_core::jdks::Folders;
use jli_core::os::jdk_places::HOMES;
use jli_core::os::paths;

use super::apply::Hands;
use super::installation::Installation;
use super::list::List;
use super::objections::{self, Allowance, Objection};
use super::observe::observe;
use super::plan::{self, Order};
use super::start_check;
use super::steps::{Plan, Step};
use crate::conf::Assignment;
use crate::jdk::Jdk;
use crate::os;
use crate::output::{command_for, warn};
use crate::package::Shipped;

#[derive(clap::Args, Clone, Copy)]
pub struct Installer {
    /// Print the steps, and change nothing
    #[arg(long = "dry-run")]
    pub is_dry_run: bool,
}

type Planner = fn(&Installation, &Order) -> Result<Plan, String>;

impl Installer {
    pub fn install(self, jdk: &Jdk, settings: &[Assignment], allowance: Allowance) -> Result<()> {
        let objections = self.put_library_into(jdk, plan::install, settings, allowance)?;
        if let Some(around) = jdk.surrounding_jdk().filter(|around| around.our_library().is_none())
        {
            warn(&format!(
                "this is only the JRE within a JDK, so {}/bin/java and the tools stay on stock. For those, run: {}",
                around.home().display(),
                command_for(around.home(), "install")
            ));
        }
        objections.iter().filter_map(Objection::reminder).for_each(|text| warn(&text));
        Ok(())
    }

    pub fn refresh(self, jdk: &Jdk, allowance: Allowance) -> Result<()> {
        self.put_library_into(jdk, plan::refresh, &[], allowance).map(drop)
    }

    /// Returns the objections that the user has accepted.
    fn put_library_into(
        self,
        jdk: &Jdk,
        planner: Planner,
        settings: &[Assignment],
        allowance: Allowance,
    ) -> Result<Vec<Objection>> {
        let shipped = Shipped::read()?;
        let _lock = self.lock(&jdk.folders.libraries)?;
        let found = observe(jdk.home(), Some(&jdk.folders.libraries), &shipped.content)?;
        let objections = objections::examine(jdk, &found)?;
        let order =
            Order { version: &shipped.version, objections: &objections, allowance, settings };
        let plan = planner(&found, &order).map_err(Error::msg)?;
        // A run that is killed must not leave an installation which the list lacks.
        if os::may_write(&jdk.folders.libraries) {
            self.update_list(|list| list.add(jdk.home()));
        }
        self.carry_out(&plan, &shipped)?;
        Ok(objections)
    }

    /// `path` names a JDK, or what is left of one. No `refresh` installs into it again.
    pub fn uninstall_by_name(self, path: &Path) -> Result<()> {
        if let Some(home) = remains_at(path) {
            return self.remove_remains(&home);
        }
        let jdk = Jdk::at(path)?;
        let whole = jdk.surrounding_jdk();
        self.update_list(|list| list.exclude(whole.as_ref().unwrap_or(&jdk).home()));
        self.uninstall(&jdk)
    }

    pub fn uninstall(self, jdk: &Jdk) -> Result<()> {
        let _lock = self.lock(&jdk.folders.libraries)?;
        let plan = plan::uninstall(&installation_of(jdk)?).map_err(Error::msg)?;
        self.carry_out(&plan, &Shipped::default())?;
        self.update_list(|list| list.remove(jdk.home()));
        Ok(())
    }

    pub fn remove_remains(self, home: &Path) -> Result<()> {
        let _lock = self.lock(home)?;
        self.carry_out(&plan::remove_remains(&observe(home, None, &[])?), &Shipped::default())?;
        self.update_list(|list| list.remove(home));
        Ok(())
    }

    /// The JDK's own files decide what is installed, so a list that cannot be written stops nothing.
    pub fn update_list(self, change: impl Fn(&mut List)) {
        if !self.is_dry_run
            && let Err(error) = List::update(change)
        {
            warn(&format!(
                "the list of installations stays as it is, so name this JDK to jli refresh: {error:#}"
            ));
        }
    }

    fn lock(self, folder: &Path) -> Result<Option<std::fs::File>> {
        // On some platforms the lock is a file, and a user who cannot make it can change nothing either.
        match os::lock(folder) {
            Err(_) if !os::may_write(folder) => Ok(None),
            locked => locked.map(Some),
        }
    }

    fn carry_out(self, plan: &Plan, shipped: &Shipped) -> Result<()> {
        if !self.is_dry_run {
            let start = |wanted: &_| start_check::check(wanted, &shipped.version);
            return Hands { library: &shipped.content, start: &start, say: &|text| say!("{text}") }
                .apply(plan);
        }
        let changes_nothing = plan.folders().is_empty();
        for step in plan.steps() {
            match step {
                Step::Say(text) if changes_nothing => say!("{text}"),
                Step::Say(_) => {}
                step => say!("would {step}"),
            }
        }
        match &plan.failure {
            Some(failure) => bail!("it would then end with this error: {failure}"),
            None => Ok(()),
        }
    }
}

/// For those who need not know whether a library is this package's very file.
pub fn installation_of(jdk: &Jdk) -> Result<Installation> {
    observe(jdk.home(), Some(&jdk.folders.libraries), &[])
}

/// The home at `path`, if it has the files of an installation and a package manager has removed its JDK.
pub fn remains_at(path: &Path) -> Option<PathBuf> {
    if Folders::at(path).is_some() {
        return None;
    }
    let homes = HOMES.iter().map(|nested| path.join(nested)).chain([path.into()]);
    let mut real = homes.filter_map(|home| paths::real(&home).ok());
    real.find(|home| observe(home, None, &[]).is_ok_and(|found| found.has_traces()))
}
