//! Real dpkg and rpm, in a root of their own, keep an installation through updates.

use std::fs;
use std::path::Path;
use std::process::{Command, Output};

use jli_core::os::jdk_places::SYSTEM_FOLDERS;

use crate::own_root;
use crate::site::assert_has;
use crate::support::jdk::JDK_25;
use crate::support::{ROOT, succeed, temporary_folder, transcript, write};

/// The JDK on which `jli install` is run, and one beside it on which it is not.
const HOMES: [&str; 2] = ["usr/lib/jvm/chosen/lib/jvm", "usr/lib/jvm/other/lib/jvm"];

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

    /// Returns what the manager says.
    fn install(&self, package: &Path) -> String {
        let manager: &[&str] = match self.manager {
            Manager::Dpkg => &["dpkg", "--log=/dev/null", "--install"],
            Manager::Rpm => &["rpm", "--upgrade", "--nodeps", "--replacepkgs"],
        };
        let root = format!("--root={}", self.root.path().display());
        let (program, options) = manager.split_at(1);
        transcript(&self.run(&[program, &[&root], options, &[package.to_str().unwrap()]].concat()))
    }

    /// Installs a package that holds the launcher's library and the `release` file of both JDKs.
    fn update_jdks(&self, version: u32, library: &[u8], release: &str) -> String {
        let folder = temporary_folder();
        let path = |name: &str| folder.path().join(name);
        let mut names = String::new();
        for home in HOMES {
            for (file, content) in [("lib/libjli.so", library), ("release", release.as_bytes())] {
                write(path(&format!("files/{home}/{file}")), content);
                names += &format!("/{home}/{file}\n");
            }
        }
        let fields = format!("Version: {version}\nSummary: s\n");
        let script = match self.manager {
            Manager::Dpkg => {
                let control = "Package: jdk\nArchitecture: all\nMaintainer: m\nDescription: d\n";
                write(path("files/DEBIAN/control"), fields + control);
                "dpkg-deb --root-owner-group --build files package"
            }
            Manager::Rpm => {
                let spec =
                    "Name: jdk\nRelease: 1\nLicense: l\nAutoReqProv: no\n%description\n%files\n";
                write(path("spec"), fields + spec + &names);
                r#"rpmbuild --quiet -bb --buildroot "$PWD/files" --dbpath "$PWD/db" -D "_topdir $PWD" \
                   -D "_rpmdir $PWD" -D '_rpmfilename package' -D '_build_id_links none' spec"#
            }
        };
        let script = format!("chmod -R u=rwX,go=rX files; {script}");
        succeed(Command::new("sh").args(["-ec", &script]).current_dir(folder.path()));
        self.install(&path("package"))
    }

    fn read(&self, home: &str, file: &str) -> Vec<u8> {
        fs::read(self.root.path().join(home).join("lib").join(file)).unwrap()
    }
}

pub fn an_installation_lasts(manager: Manager, package: &Path) {
    let system = System { manager, root: temporary_folder() };
    let (root, [chosen, other]) = (system.root.path(), HOMES);
    for name in ["chosen", "other"] {
        own_root::add_jdk(root, name, &JDK_25);
    }
    let libc = "Package: libc6\nStatus: install ok installed\nVersion: 2.17\nArchitecture: all\n";
    write(root.join("var/lib/dpkg/status"), libc);
    let release = fs::read_to_string(root.join(chosen).join("release")).unwrap();
    let original = system.read(chosen, "libjli.so");
    let stock = |version: u8| [&original[..], &[version]].concat();
    system.update_jdks(1, &stock(1), &release);
    system.install(package);
    crate::packages::round_trip(&root.join("usr"));
    assert!(system.read(chosen, "libjli.so") == stock(1));
    let ours = fs::read(root.join("usr/lib/jli/libjli.so")).unwrap();
    system.jli(&["install", chosen, "--set", "JLI_HINTS=off"]);

    assert_has(&system.update_jdks(2, &stock(2), &release), "installed libjli");
    assert!(system.read(chosen, "libjli.so") == ours);
    assert!(system.read(chosen, "stock-libjli.so") == stock(2));
    assert!(system.read(other, "libjli.so") == stock(2));

    // What an earlier package of ours has left.
    let installed = root.join(chosen).join("lib/libjli.so");
    fs::remove_file(&installed).unwrap();
    write(&installed, [&ours[..], b"earlier"].concat());
    system.install(package);
    assert!(system.read(chosen, "libjli.so") == ours);

    assert_has(&system.update_jdks(3, &stock(3), "JAVA_VERSION=\"99\""), "stays on stock");
    assert!(system.read(chosen, "libjli.so") == stock(3));
    system.run(&["chroot", ".", &format!("/{chosen}/bin/java"), "-version"]);
    system.update_jdks(4, &stock(4), &release);
    assert!(system.read(chosen, "libjli.so") == ours);
    assert_eq!(system.read(chosen, "jli.conf"), b"JLI_HINTS=off\n");

    system.jli(&["uninstall", chosen]);
    assert!(system.read(chosen, "libjli.so") == stock(4));
    system.update_jdks(5, &stock(5), &release);
    assert!(system.read(chosen, "libjli.so") == stock(5));
}

#[test]
fn the_triggers_name_the_folders_that_are_searched() {
    let script = fs::read_to_string(format!("{ROOT}/packaging/dist.sh")).unwrap();
    assert_has(&script, &format!("jdk_folders='{}'", SYSTEM_FOLDERS.join(" ")));
}
