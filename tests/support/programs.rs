//! Real programs doing real offline work, on the files in tests/programs.

use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::net::TcpListener;
use std::path::Path;
use std::process::Command;
use std::sync::LazyLock;

use super::jdk::{Jdk, Side};
use super::{ROOT, fetch, remove_tree, succeed, temporary_folder, write};

pub struct Program {
    pub name: &'static str,
    /// Run as it is, or from conda-forge's folder if it starts with `conda:`.
    command: &'static str,
    /// A file that it must make, or else a text that it must print.
    makes: Option<&'static str>,
    prints: &'static str,
}

const fn maker(name: &'static str, command: &'static str, file: &'static str) -> Program {
    Program { name, command, makes: Some(file), prints: "" }
}

const fn printer(name: &'static str, command: &'static str, prints: &'static str) -> Program {
    Program { name, command, makes: None, prints }
}

pub static BENCHMARKED: [Program; 6] = [
    maker("javac", "javac -d target src/main/java/demo/Words.java", "target/demo/Words.class"),
    printer("clojure", "clojure words.clj", "{3 2, 5 2}"),
    // Not through Debian's script, which has a slash after a jar. JDK 25 can train no AOT cache with that.
    maker(
        "antlr4",
        "java -cp /usr/share/java/stringtemplate4.jar:/usr/share/java/antlr4.jar:/usr/share/java/antlr4-runtime.jar:\
         /usr/share/java/antlr3-runtime.jar:/usr/share/java/treelayout.jar org.antlr.v4.Tool -o target Sums.g4",
        "target/SumsParser.java",
    ),
    maker("plantuml", "conda:plantuml -ttxt -o target launch.puml", "target/launch.atxt"),
    printer("groovy", "conda:groovy words.groovy", "[3:2, 5:2]"),
    maker(
        "mvn",
        "conda:mvn -o -q -B -Dmaven.repo.local=repository compile",
        "target/classes/demo/Words.class",
    ),
];

/// It needs Java 11, and [`prepare_http_tool`].
pub static HTTP_TOOL: Program = printer("HTTP tool", "java -cp fetch.jar Fetch", "200 tea");

/// These two still need their task.
pub static MAVEN_TESTS: Program = printer(
    "mvn test",
    "conda:mvn -o -B -Dmaven.repo.local=repository -f modules",
    "Failures: 0, Errors: 0, Skipped: 0, Time",
);
pub static GRADLE_WITH_DAEMON: Program = printer(
    "gradle test",
    "conda:gradle --offline -q -g gradle-home -p modules",
    "demo.AppTest SUCCESS",
);
/// Not through Debian's script, which asks for a security manager that JDK 25 refuses.
pub static ANT: Program = maker(
    "ant",
    "java -Dant.home=/usr/share/ant -cp /usr/share/java/ant.jar:/usr/share/java/ant-launcher.jar org.apache.tools.ant.Main -S",
    "target/words",
);
pub static GRADLE: Program =
    printer("gradle", "conda:gradle --offline --no-daemon -q -g gradle-home run", "5: 2");

/// Gradle 9 needs Java 17, so JDK 8 gets Debian's Gradle 4, without its script for Java 17.
pub static GRADLE_FOR_8: Program = printer(
    "gradle",
    "java -cp /usr/share/gradle/lib/gradle-launcher-4.4.1.jar org.gradle.launcher.GradleMain --offline --no-daemon -q -g gradle-home run",
    "5: 2",
);

static CONDA: LazyLock<String> = LazyLock::new(|| format!("{}/bin/", fetch("programs").display()));

/// A fresh copy of the programs' input files.
pub fn workplace() -> tempfile::TempDir {
    let folder = temporary_folder();
    succeed(
        Command::new("cp").arg("-r").arg(format!("{ROOT}/tests/programs/.")).arg(folder.path()),
    );
    succeed(
        Command::new("cp")
            .args(["-rs", "/usr/share/maven-repo"])
            .arg(folder.path().join("repository")),
    );
    folder
}

/// Builds the tool in a workplace, and starts its server on the loopback address for the rest of this run.
pub fn prepare_http_tool(jdk: &Jdk, work: &Path) {
    let script = "javac -d fetch Fetch.java; jar cf fetch.jar -C fetch .";
    succeed(jdk.command(Side::Stock, "sh").args(["-ec", script]).current_dir(work));
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    write(work.join("address"), format!("http://{}/", listener.local_addr().unwrap()));
    std::thread::spawn(move || {
        for mut client in listener.incoming().map(Result::unwrap) {
            let request = BufReader::new(&client).lines().map(Result::unwrap);
            request.take_while(|line| !line.is_empty()).for_each(drop);
            client.write_all(b"HTTP/1.1 200 OK\r\nContent-Length: 3\r\n\r\ntea").unwrap();
        }
    });
}

impl Program {
    /// Also removes what an earlier run made.
    pub fn command(&self, jdk: &Jdk, side: Side, work: &Path) -> Command {
        remove_tree(&work.join("target"));
        fs::create_dir(work.join("target")).unwrap();
        let mut words = self.command.split(' ').map(|word| word.replace("conda:", &CONDA));
        let mut command = jdk.command(side, words.next().unwrap());
        command
            .args(words)
            .current_dir(work)
            .env("HOME", work)
            .env("CONDA_PREFIX", CONDA.trim_end_matches("/bin/"));
        command
    }

    /// Checks a run, and returns what it made.
    pub fn result(&self, output: &std::process::Output, work: &Path) -> Vec<u8> {
        let printed = String::from_utf8_lossy(&output.stdout).contains(self.prints);
        assert!(output.status.success() && printed, "{}: {}", self.name, super::transcript(output));
        self.makes.map(|file| fs::read(work.join(file)).expect(file)).unwrap_or_default()
    }
}
