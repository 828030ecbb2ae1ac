//! Finding the home, and its version, from the places of the executable and the library.

use jli_core::release::{JDK_8, JDK_11, JDK_25, Version};
use jli_core::report::trace::Trace;
use jli_core::runtime::home::{Home, Origin};
use jli_core::runtime::identify;

use crate::{folder_with, write};

const FILES: &str = "8/jre/lib/amd64/libjava.so 8/lib/amd64/jli/libjli.so \
                     new/lib/libjava.so new/lib/libjli.so odd/jre/lib/libjava.so";

#[test]
fn homes() {
    let folder = folder_with(FILES);
    let base = folder.path();
    for (release, executable, library, expected) in [
        (&JDK_8, "8/bin/javac", "absent", Some("8/jre")),
        (&JDK_8, "8/jre/bin/java", "absent", Some("8/jre")),
        (&JDK_8, "8/bin/amd64/java", "absent", Some("8/jre")),
        (&JDK_8, "app/run", "8/lib/amd64/jli/libjli.so", Some("8/jre")),
        (&JDK_8, "new/bin/java", "new/lib/libjli.so", None),
        (&JDK_25, "new/bin/java", "absent", Some("new")),
        (&JDK_25, "new/lib/jspawnhelper", "absent", Some("new")),
        (&JDK_25, "app/bin/app", "new/lib/libjli.so", Some("new")),
        (&JDK_11, "odd/bin/java", "absent", Some("odd/jre")),
        (&JDK_25, "odd/bin/java", "absent", None),
    ] {
        let origin =
            Origin { executable: Some(base.join(executable)), library: Some(base.join(library)) };
        let found = Home::find(&origin, release, Trace::OFF);
        let found = found.map(|home| home.root).map_err(|failure| failure.status);
        assert_eq!(found, expected.map(|root| base.join(root)).ok_or(2), "{executable}");
    }
}

#[test]
fn versions() {
    let banner = "VM (x) for linux-amd64 JRE (Vendor) (21.0.4+7), built on\0";
    for (executable, file, content, expected) in [
        ("8/bin/java", "8/release", "JAVA_VERSION=\"1.8.0_112\"", Version::new(8, 112)),
        ("new/bin/java", "new/release", "A=b\r\nJAVA_VERSION=\"17.0.3\"\r\n", Version::new(17, 3)),
        ("new/bin/java", "new/lib/server/libjvm.so", banner, Version::new(21, 4)),
        ("new/bin/java", "new/release", "", Version::new(11, 0)),
    ] {
        let folder = folder_with(FILES);
        write(&folder.path().join(file), content);
        let origin = Origin { executable: Some(folder.path().join(executable)), library: None };
        assert_eq!(identify::version_on_disk(&origin), Some(expected), "{file}");
    }
}
