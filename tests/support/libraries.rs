//! Real libraries that use nests and lambdas, each driven by a class in `tests/programs/libraries`.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::Mutex;

use super::jdk::{JDK_11, JDK_17, JDK_21, Jdk, Side};
use super::{ROOT, SCRATCH, fetch, succeed};

pub struct Library {
    pub name: &'static str,
    pub oldest_jdk: &'static Jdk,
    /// The names of Debian's jars; none for Checkstyle, which is conda-forge's.
    jars: &'static str,
    /// The main class and its arguments.
    pub command: &'static str,
    pub prints: &'static str,
}

pub static LIBRARIES: [Library; 7] = [
    Library {
        name: "Jetty",
        oldest_jdk: &JDK_17,
        jars: "jetty12-server jetty12-client jetty12-alpn-client jetty12-http jetty12-io jetty12-util \
               slf4j-api slf4j-nop",
        command: "demo.Jetty",
        prints: "you asked for /demo/words?length=3",
    },
    Library {
        name: "Tomcat",
        oldest_jdk: &JDK_17,
        jars: "tomcat11-embed-core jakarta-annotation-api",
        command: "demo.Tomcat",
        prints: "you asked for tea",
    },
    Library { name: "H2", oldest_jdk: &JDK_17, jars: "h2", command: "demo.H2", prints: "size 6: " },
    Library {
        name: "Lucene",
        oldest_jdk: &JDK_21,
        jars: "lucene9",
        command: "demo.Lucene",
        prints: "found word4 tea4",
    },
    Library {
        name: "JGit",
        oldest_jdk: &JDK_11,
        jars: "org.eclipse.jgit javaewah commons-codec slf4j-api slf4j-nop",
        command: "demo.JGit",
        prints: "-one\n two\ncommit ",
    },
    Library {
        name: "JUnit",
        oldest_jdk: &JDK_11,
        jars: "junit-platform-launcher junit-platform-engine junit-platform-commons junit-jupiter-api \
               junit-jupiter-engine junit-jupiter-params opentest4j apiguardian-api",
        command: "demo.JUnit",
        prints: "3 tests passed",
    },
    Library {
        name: "Checkstyle",
        oldest_jdk: &JDK_11,
        jars: "",
        command: "com.puppycrawl.tools.checkstyle.Main -c checks.xml Lucene.java",
        prints: "'300' is a magic number",
    },
];

/// Debian's manifests name the machine's own jars, and its Lucene lacks the files that name its services.
const SET_UP: &str = r#"
    echo 'Class-Path: absent.jar' >manifest
    for jar in *.jar; do [ "$jar" = checkstyle.jar ] || jar ufm "$jar" manifest 2>/dev/null; done
    cp -r "$SOURCES" sources; cp sources/checks.xml sources/Lucene.java .
    javac -proc:none -d driver -cp '*' sources/Run.java $(ls "sources/$NAME.java" 2>/dev/null)
    jar cf driver.jar -C driver . -C sources META-INF
    rm -r manifest sources driver
"#;

impl Library {
    /// Puts the jars and the input into `folder`. Returns the jars' names, the driver's first.
    pub fn deploy(&self, folder: &Path) -> Vec<String> {
        succeed(Command::new("cp").arg("-r").arg(self.prepared().join(".")).arg(folder));
        let name = |jar: PathBuf| jar.file_name().unwrap().to_str().unwrap().to_owned();
        ["driver.jar".into()].into_iter().chain(self.original_jars()).map(name).collect()
    }

    fn prepared(&self) -> PathBuf {
        static ONE_AT_A_TIME: Mutex<()> = Mutex::new(());
        let _turn = ONE_AT_A_TIME.lock().unwrap();
        let folder = SCRATCH.join("libraries").join(self.name);
        if !folder.exists() {
            fs::create_dir_all(&folder).unwrap();
            succeed(Command::new("cp").args(self.original_jars()).arg(&folder));
            let mut shell = self.oldest_jdk.command(Side::Stock, "sh");
            shell.env("SOURCES", format!("{ROOT}/tests/programs/libraries")).env("NAME", self.name);
            succeed(shell.args(["-ec", SET_UP]).current_dir(&folder));
        }
        folder
    }

    fn original_jars(&self) -> Vec<PathBuf> {
        if self.jars.is_empty() {
            return vec![fetch("checkstyle").join("libexec/checkstyle/checkstyle.jar")];
        }
        let folder = fetch("libraries").join("usr/share/java");
        self.jars.split_whitespace().map(|name| folder.join(format!("{name}.jar"))).collect()
    }
}
