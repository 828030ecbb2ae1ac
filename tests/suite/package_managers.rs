//! Real dpkg and rpm, in a root of their own, keep an installation through updates.

use std::fs;
use std::path::Path;
use std::process::{Command, Output};

use jli_core::installation::identity;
use jli_core::os::jdk_places::SYSTEM_FOLDERS;

use crate::own_root;
use crate::site::assert_has;
use crate::support::jdk::{JDK_11, JDK_25, Jdk, Side};
use crate::support::{ROOT, image, succeed, temporary_folder, transcript, write};

/// JDK 25 gets the library beside its own, JDK 11 in its place, and the third JDK gets none.
const BESIDE: &str = "usr/lib/jvm/beside/lib/jvm";
const REPLACED: &str = "usr/lib/jvm/replaced/lib/jvm";
const OTHER: &str = "usr/lib/jvm/other/lib/jvm";
const JDKS: [(&str, &Jdk); 3] = [(BESIDE, &JDK_25), (REPLACED, &JDK_11), (OTHER, &JDK_25)];
const LIBRARY: &str = "lib/libjli.so";

#[derive(Clone, Copy)]
pub enum Manager {
    Dpkg,
    Rpm,
}

struct System {
    manager: Manager,
    root: tempfile::TempDir,
}

impl System {
    fn run(&self, words: &[&str]) -> Output {
        let output = own_root::command(self.root.path(), words).output().unwrap();
        assert!(output.status.success(), "{words:?}: {}", transcript(&output));
        output
    }

    fn jli(&self, args: &[&str]) -> String {
        transcript(&self.run(&[&["chroot", ".", "/usr/bin/jli"], args].concat()))
    }

    /// Runs the manager with its options for one action, and returns what it says.
    fn manage(&self, for_dpkg: &[&str], for_rpm: &[&str], subject: &str) -> String {
        let root = format!("--root={}", self.root.path().display());
        let words = match self.manager {
            Manager::Dpkg => [&["dpkg", &root, "--log=/dev/null"], for_dpkg, &[subject]].concat(),
            Manager::Rpm => [&["rpm", &root, "--nodeps"], for_rpm, &[subject]].concat(),
        };
        transcript(&own_root::command(self.root.path(), &words).output().unwrap())
    }

    fn install(&self, package: &Path) -> String {
        let said =
            self.manage(&["--install"], &["--upgrade", "--replacepkgs"], package.to_str().unwrap());
        assert_has(&said, "status: 0");
        said
    }

    /// The files of the JDKs that the manager finds changed.
    fn changed_files(&self) -> Vec<String> {
        let said = self.manage(&["--verify"], &["--verify", "--nouser", "--nogroup"], "jdk");
        said.lines().filter_map(|line| Some(line.split_once(" /")?.1.into())).collect()
    }

    /// Installs a package that holds the launcher's library and the `release` file of each JDK.
    fn update_jdks(&self, version: u8, stated_release: Option<u32>) -> String {
        let folder = temporary_folder();
        for (home, jdk) in JDKS {
            let release = format!("JAVA_VERSION=\"{}\"", stated_release.unwrap_or(jdk.feature));
            for (file, content) in [(LIBRARY, stock(jdk, version)), ("release", release.into())] {
                write(folder.path().join(format!("files/{home}/{file}")), content);
            }
        }
        self.install_files(folder, "jdk", version)
    }

    /// Installs a package with a whole runtime.
    fn add_runtime(&self, name: &str) -> String {
        let folder = temporary_folder();
        let home = folder.path().join("files/usr/lib/jvm").join(name);
        fs::create_dir_all(home.parent().unwrap()).unwrap();
        succeed(Command::new("cp").arg("-r").arg(image::home(&JDK_11, Side::Stock, "")).arg(home));
        self.install_files(folder, name, 1)
    }

    /// Makes a package of what is below `files` in the folder.
    fn install_files(&self, folder: tempfile::TempDir, name: &str, version: u8) -> String {
        let path = |name: &str| folder.path().join(name);
        let fields = format!("Version: {version}\nSummary: s\n");
        let script = match self.manager {
            Manager::Dpkg => {
                let control =
                    format!("Package: {name}\nArchitecture: all\nMaintainer: m\nDescription: d\n");
                write(path("files/DEBIAN/control"), fields + &control);
                "dpkg-deb --root-owner-group -Znone --build files package"
            }
            Manager::Rpm => {
                let spec = format!(
                    "Name: {name}\nRelease: 1\nLicense: l\nAutoReqProv: no\n%description\n%files\n"
                );
                write(path("spec"), fields + &spec);
                r#"find files -not -type d -printf '/%P\n' >>spec
                   rpmbuild --quiet -bb --buildroot "$PWD/files" --dbpath "$PWD/db" -D "_topdir $PWD" -D "_rpmdir $PWD" \
                   -D '_rpmfilename package' -D '_build_id_links none' -D '_binary_payload w0.ufdio' spec"#
            }
        };
        let script = format!("chmod -R u=rwX,go=rX files; {script}");
        succeed(Command::new("sh").args(["-ec", &script]).current_dir(folder.path()));
        self.install(&path("package"))
    }

    /// The version of the package whose library `java` loads in each JDK, or `None` for ours.
    fn loaded(&self) -> [Option<u8>; 3] {
        let ours = fs::read(self.root.path().join("usr/lib/jli/libjli.so")).unwrap_or_default();
        JDKS.map(|(home, _)| Some(self.library_loaded_in(home)).filter(|file| *file != ours)?.pop())
    }

    fn library_loaded_in(&self, home: &str) -> Vec<u8> {
        let java = format!("/{home}/bin/java");
        let mapped = self.run(&["chroot", ".", &java, "-jar", "/act.jar", "library"]).stdout;
        let file = String::from_utf8(mapped).unwrap();
        fs::read(self.root.path().join(file.trim_end().trim_start_matches('/'))).unwrap()
    }
}

/// The JDK's own library, with the package's version as a last byte.
fn stock(jdk: &Jdk, version: u8) -> Vec<u8> {
    [fs::read(jdk.home(Side::Stock).join(LIBRARY)).unwrap(), vec![version]].concat()
}

pub fn an_installation_lasts(manager: Manager, package: &Path) {
    let system = System { manager, root: temporary_folder() };
    let root = system.root.path();
    for (name, jdk) in [("beside", &JDK_25), ("replaced", &JDK_11), ("other", &JDK_25)] {
        own_root::add_jdk(root, name, jdk);
    }
    write(root.join("act.jar"), crate::site::fixture("jars/act.jar"));
    let libc = "Package: libc6\nStatus: install ok installed\nVersion: 2.17\nArchitecture: all\n";
    write(root.join("var/lib/dpkg/status"), libc);
    system.update_jdks(1, None);
    system.install(package);
    crate::packages::round_trip(&root.join("usr"));
    assert_eq!(system.loaded(), [Some(1); 3]);
    for home in [BESIDE, REPLACED] {
        system.jli(&["install", home, "--set", "JLI_HINTS=off"]);
    }
    assert_eq!(system.changed_files(), [format!("{REPLACED}/lib/libjli.so")]);

    let said = system.update_jdks(2, None);
    assert_has(&said, &format!("{BESIDE} already has"));
    assert_has(&said, "installed libjli");
    assert_eq!(system.loaded(), [None, None, Some(2)]);

    // What an earlier package of ours has left. Upgrading ours uninstalls nothing.
    let installed = root.join(BESIDE).join("bin/libjli.so");
    let earlier = [fs::read(&installed).unwrap(), "earlier".into()].concat();
    write(&installed, earlier);
    assert!(!system.install(package).contains("removed"));
    assert_eq!(system.loaded(), [None, None, Some(2)]);

    assert_eq!(system.update_jdks(3, Some(99)).matches("is on stock").count(), 2);
    assert_eq!(system.loaded(), [Some(3); 3]);
    system.update_jdks(4, None);
    assert_eq!(system.loaded(), [None, None, Some(4)]);
    assert_eq!(system.jli(&["status"]).matches("JLI_HINTS=off").count(), 2);

    // A JDK that the manager adds is on our library at once, if the user has asked for that.
    let is_on_ours = |name| {
        identity::version_in(&system.library_loaded_in(&format!("usr/lib/jvm/{name}"))).is_some()
    };
    system.add_runtime("early");
    assert!(!is_on_ours("early"));
    system.jli(&["install", "--all", "--also-future"]);
    system.jli(&["uninstall", OTHER]);
    assert_has(&system.add_runtime("late"), "installed libjli");
    assert!(is_on_ours("late"));
    assert_eq!(system.loaded(), [None, None, Some(4)]);

    assert_has(&system.manage(&["--remove"], &["--erase"], "jli"), "status: 0");
    assert_eq!(system.loaded(), [Some(4); 3]);
    assert_eq!(system.changed_files(), [""; 0]);
    assert!(!root.join("var/lib/jli/installations").exists());
    let mut find = Command::new("find");
    find.arg(root.join("usr/lib/jvm"))
        .arg("-regex")
        .arg(r".*/\(jli[.-].*\|stock-.*\|bin/libjli.so\)");
    assert_eq!(succeed(&mut find), "");
}

#[test]
fn the_triggers_name_the_folders_that_are_searched() {
    let script = fs::read_to_string(format!("{ROOT}/packaging/dist.sh")).unwrap();
    assert_has(&script, &format!("jdk_folders='{}'", SYSTEM_FOLDERS.join(" ")));
}
