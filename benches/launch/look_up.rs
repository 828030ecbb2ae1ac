//! What the launcher's look-up of an archive costs.

use std::path::Path;
use std::process::Command;

use crate::measure::{ARCHIVE_IS_USED, Run, medians};
use crate::page::Table;
use crate::support::jdk::{Jdk, Side};
use crate::support::{RELEASE, fixtures, succeed, temporary_folder, write};
use crate::{Part, Selection};

pub const PART: Part = Part {
    name: "look-up",
    title: "Finding an archive",
    method: "\
The launcher takes this long to find and check an archive, in 51 runs. A cache that is *restored* has been unpacked from a tar file together with the
JDK's main files, as the layers of an image are.",
    oldest_java: 11,
    measure,
};

/// An image's layers give each file a new identity, and a container's root is often read-only.
const RESTORE: &str = r#"
    files="cache $(find jdk -type f -name modules -o -type f -name libjvm.so)"
    tar cf layer.tar $files; rm -r $files; tar xf layer.tar
"#;
const READ_ONLY: &str = r#"mount --bind -o ro cache cache; exec "$@""#;

/// A warmed cache in `work`, for a JDK of its own.
fn prepare(jdk: &Jdk, work: &Path, class_path: &str) {
    let jar = fixtures::zip_of(&fixtures::FOLDER, &["Hello"]);
    for index in 0..200 {
        write(
            work.join(format!("lib/{index}.jar")),
            jar.clone().with("number", index.to_string()).bytes(),
        );
    }
    // In the package of the archived classes, where the look-up must list them all.
    (0..1000).for_each(|index| write(work.join(format!("classes/C{index}.class")), ""));
    jdk.linked_copy(Side::Ours, work.join("jdk"));
    let jli = RELEASE.join("jli");
    succeed(&mut hello(&[jli.to_str().unwrap(), "cache", "warm", "--"], jdk, work, class_path));
}

fn hello(wrapper: &[&str], jdk: &Jdk, work: &Path, class_path: &str) -> Command {
    let mut command = jdk.command(Side::Ours, wrapper[0]);
    command.args(&wrapper[1..]).arg(jdk.home_in(&work.join("jdk")).join("bin/java"));
    command.args(["-cp", class_path, "Hello"]).current_dir(work);
    command.env("JLI_START", "auto").env("JLI_CACHE_DIR", work.join("cache"));
    command
}

fn measure(jdk: &Jdk, _: &Selection) -> Vec<Table> {
    let cases = [
        ("one jar", "lib/0.jar", false),
        ("one jar, restored and read-only", "lib/0.jar", true),
        ("200 jars", "lib/*", false),
        ("200 jars, and 1,000 classes before them", "classes:lib/*", false),
    ];
    let runs = cases.map(|(_, class_path, is_restored)| -> Run {
        let folder = temporary_folder();
        prepare(jdk, folder.path(), class_path);
        let mut wrapper = vec!["env"];
        if is_restored {
            succeed(Command::new("sh").args(["-ec", RESTORE]).current_dir(folder.path()));
            wrapper = vec!["unshare", "--map-root-user", "--mount", "sh", "-ec", READ_ONLY, "sh"];
        }
        Box::new(move || {
            let trace = succeed(
                hello(&wrapper, jdk, folder.path(), class_path).env("_JAVA_LAUNCHER_DEBUG", "1"),
            );
            assert!(trace.contains(ARCHIVE_IS_USED) && trace.contains("hello 0"), "{trace}");
            let suffix = " micro seconds to look up the start-up cache";
            trace.lines().find_map(|line| line.strip_suffix(suffix)?.parse().ok()).unwrap()
        })
    });
    let mut table = Table::new(&["Class path", "Time, ms"]);
    for ((what, ..), microseconds) in cases.iter().zip(medians(51, &runs)) {
        table.add_row(&[what], &[format!("{:.1}", microseconds / 1000.0)]);
    }
    vec![table]
}
