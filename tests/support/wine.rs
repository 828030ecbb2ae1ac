//! Running Windows programs, and the Windows JDKs' copies.

use std::ffi::OsStr;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;

use super::platform::Platform;
use super::{ROOT, SCRATCH, fetch, succeed, transcript};

/// The C programs and fake libraries of `c-tests/windows`.
pub static HARNESS: LazyLock<PathBuf> = LazyLock::new(|| {
    let (folder, import) =
        (SCRATCH.join("windows"), Platform::Windows.build().join("libjli.dll.a"));
    succeed(Command::new(format!("{ROOT}/c-tests/windows/build.sh")).arg(&folder).arg(import));
    folder
});

static PREFIX: LazyLock<PathBuf> = LazyLock::new(|| fetch("wine").join("prefix"));

/// Gives `command` what `tests/scripts/wine.sh` and the cases' prelude need.
pub fn prepare(command: &mut Command) {
    command.env("WINEPREFIX", &*PREFIX).env("HARNESS", &*HARNESS);
}

pub fn command(program: impl AsRef<OsStr>) -> Command {
    let mut wine = Command::new(format!("{ROOT}/tests/scripts/wine.sh"));
    prepare(wine.env_clear().env("PATH", "/usr/bin:/bin").arg(program));
    wine
}

/// Copies the home at `original` to `stock`, and again with our DLL to `ours`.
pub fn make_copies(original: &Path, stock: &Path, ours: &Path) {
    succeed(Command::new("cp").args(["-a", "--reflink=auto"]).arg(original).arg(stock));
    let real_c_runtime = fetch("windows-conda-17.0.18").join("ucrtbase.dll");
    for file in [real_c_runtime, HARNESS.join("boxes.exe")] {
        succeed(Command::new("cp").arg("--remove-destination").arg(file).arg(stock.join("bin")));
    }
    succeed(Command::new("cp").arg("-al").arg(stock).arg(ours));
    fs::remove_file(ours.join("bin/jli.dll")).unwrap();
    fs::copy(Platform::Windows.build().join("jli.dll"), ours.join("bin/jli.dll")).unwrap();
    assert_eq!(
        [stock, ours].map(|home| loads_our_library(&home.join("bin/java.exe"))),
        [false, true]
    );
}

/// Looks into the jli.dll that Wine says it has loaded.
fn loads_our_library(java: &Path) -> bool {
    let output =
        command(java).arg("-fullversion").env("WINEDEBUG", "-all,+loaddll").output().unwrap();
    let log = transcript(&output);
    let path = log.split('"').find(|part| part.ends_with("jli.dll")).expect(&log);
    let file = fs::read(path.trim_start_matches("Z:").replace(r"\\", "/")).expect(path);
    jli_core::installation::identity::version_in(&file).is_some()
}
