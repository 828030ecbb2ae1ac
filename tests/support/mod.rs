//! What the test suite and the benchmark share: JDK copies, fixtures, and running commands.

#![allow(dead_code, reason = "the suite and the benchmark each use a part")]

pub mod cache;
pub mod deployed;
pub mod fixtures;
pub mod image;
pub mod jdk;
pub mod libraries;
pub mod platform;
pub mod programs;
pub mod services;
pub mod wine;
pub mod zip;

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Output};
use std::sync::LazyLock;

pub const ROOT: &str = env!("CARGO_MANIFEST_DIR");

/// The folder of the release build, which is what users get and so what is tested.
pub static RELEASE: LazyLock<PathBuf> = LazyLock::new(|| {
    succeed(Command::new(env!("CARGO")).args(["build", "--release", "--locked"]).current_dir(ROOT));
    Path::new(env!("CARGO_TARGET_TMPDIR")).with_file_name("release")
});

/// An empty folder for this run. It is outside the checkout, and other users can enter it.
pub static SCRATCH: LazyLock<PathBuf> = LazyLock::new(|| {
    let name = format!("libjli-{}-{}", env!("CARGO_CRATE_NAME"), jli_core::os::process::user_id());
    let path = std::env::temp_dir().join(name);
    let lock = fs::File::create(path.with_extension("lock")).unwrap();
    lock.lock().unwrap();
    std::mem::forget(lock); // held until this run ends
    remove_tree(&path);
    fs::create_dir(&path).unwrap();
    path.canonicalize().unwrap()
});

pub fn temporary_folder() -> tempfile::TempDir {
    let open_to_all = std::os::unix::fs::PermissionsExt::from_mode(0o755);
    tempfile::Builder::new().prefix("t").permissions(open_to_all).tempdir_in(&*SCRATCH).unwrap()
}

pub fn remove_tree(path: &Path) {
    succeed(Command::new("rm").arg("-rf").arg(path));
}

/// The folder of a JDK or tool, which is installed if it is missing.
pub fn fetch(name: &str) -> PathBuf {
    succeed(Command::new(format!("{ROOT}/packaging/fetch.sh")).arg(name)).trim_end().into()
}

/// The stdout of a command that must succeed.
#[track_caller]
pub fn succeed(command: &mut Command) -> String {
    let output = command.output().unwrap_or_else(|error| panic!("{command:?}: {error}"));
    assert!(output.status.success(), "{command:?}\n{}", transcript(&output));
    String::from_utf8_lossy(&output.stdout).into_owned()
}

/// Status and both streams as one text, with invalid UTF-8 escaped and so still compared.
pub fn transcript(output: &Output) -> String {
    let text = |bytes: &[u8]| -> String {
        bytes
            .utf8_chunks()
            .map(|chunk| format!("{}{}", chunk.valid(), chunk.invalid().escape_ascii()))
            .collect()
    };
    format!(
        "[{}]\n[stdout]\n{}[stderr]\n{}",
        output.status,
        text(&output.stdout),
        text(&output.stderr)
    )
}

pub fn write(path: impl AsRef<Path>, content: impl AsRef<[u8]>) {
    fs::create_dir_all(path.as_ref().parent().unwrap()).unwrap();
    fs::write(path, content).unwrap();
}

/// A positive number that tunes a long run.
pub fn number_from_environment(name: &str, default: u32) -> u32 {
    let Ok(text) = std::env::var(name) else { return default };
    text.parse::<std::num::NonZeroU32>().unwrap_or_else(|error| panic!("{name}: {error}")).get()
}

/// Polls until `condition` holds. The limit only guards against a hang.
#[track_caller]
pub fn wait_until(mut condition: impl FnMut() -> bool) {
    let began = std::time::Instant::now();
    while !condition() {
        assert!(began.elapsed().as_secs() < 120, "what the test waits for has not happened");
        std::thread::sleep(std::time::Duration::from_millis(10));
    }
}
