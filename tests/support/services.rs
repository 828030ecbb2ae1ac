//! Real services, deployed in the ways that people deploy them.

use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Command, Output, Stdio};
use std::time::Instant;

use super::jdk::{Jdk, Side};
use super::{deployed, fetch, succeed, temporary_folder, write};

pub struct Service {
    pub name: &'static str,
    pub oldest_java: u32,
    command: &'static str,
    /// The value of `CATALINA_OPTS`.
    tomcat_options: &'static str,
    /// What it prints once it is up.
    pub ready: &'static str,
}

const fn boot(name: &'static str, command: &'static str) -> Service {
    Service {
        name,
        oldest_java: 8,
        command,
        tomcat_options: "",
        ready: "Started BootLanguagServerBootApp",
    }
}

const fn tomcat(name: &'static str, tomcat_options: &'static str) -> Service {
    let command = "/usr/share/tomcat10/bin/catalina.sh run";
    Service { name, oldest_java: 11, command, tomcat_options, ready: "Server startup in" }
}

pub static FAT_JAR: Service = boot("fat jar", "java -jar fat.jar");
pub static FOLDERS_FIRST: Service = boot(
    "folders first",
    "java -cp resources:classes:libs/* org.springframework.ide.vscode.boot.app.BootLanguagServerBootApp",
);
pub static TOMCAT_WITH_AGENT: Service = tomcat("Tomcat, agent", "-javaagent:agent.jar");
pub static TOMCAT_WITH_JMX: Service = tomcat("Tomcat, JMX", "-Dcom.sun.management.jmxremote");

const SET_UP: &str = r#"
    "$JAR" c0fm fat.jar "$BOOT/META-INF/MANIFEST.MF" -C "$BOOT" BOOT-INF -C "$BOOT" org
    cp -r "$BOOT/BOOT-INF/classes" classes; cp -r "$BOOT/BOOT-INF/lib" libs
    mkdir resources; mv classes/application.properties resources

    mkdir -p tomcat/logs tomcat/temp tomcat/webapps; cp -r "$TOMCAT/etc" tomcat/conf
    cp -r "$TOMCAT-examples/examples" tomcat/webapps
    sed -i 's/port="8080"/port="0" address="127.0.0.1"/; s/port="8005"/port="-1"/' tomcat/conf/server.xml
"#;

/// A folder with the files of all the services.
pub fn workplace(jdk: &Jdk) -> tempfile::TempDir {
    let folder = temporary_folder();
    write(folder.path().join("agent.jar"), deployed::agent().bytes());
    let mut shell = Command::new("sh");
    shell.args(["-ec", SET_UP]).current_dir(folder.path());
    shell.env("JAR", jdk.home(Side::Stock).join("bin/jar")).env("BOOT", fetch("boot-app"));
    succeed(shell.env("TOMCAT", fetch("tomcat").join("usr/share/tomcat10")));
    folder
}

impl Service {
    /// The service's command line, after the words of a `wrapper`. Its input must be kept open.
    pub fn command(&self, wrapper: &[&str], jdk: &Jdk, side: Side, work: &Path) -> Command {
        let mut words = wrapper.iter().copied().chain(self.command.split(' '));
        let mut command = jdk.command(side, words.next().unwrap());
        command.args(words).current_dir(work).stdin(Stdio::piped());
        command.env("HOME", work).env("CATALINA_BASE", work.join("tomcat"));
        command.env("CATALINA_OPTS", self.tomcat_options);
        command
    }

    /// Starts the service, and kills it once it is up. Returns the seconds until then, and the output.
    pub fn until_ready(&self, mut command: Command) -> (f64, String) {
        let (output, input) = std::io::pipe().unwrap();
        let began = Instant::now();
        let mut child = command.stdout(input.try_clone().unwrap()).stderr(input).spawn().unwrap();
        drop(command);
        let mut lines = BufReader::new(output).lines().map(Result::unwrap);
        let mut log = String::new();
        let is_up = lines.any(|line| {
            log.extend([&line, "\n"]);
            assert!(!line.contains("SEVERE") && !line.contains(" ERROR "), "{}: {line}", self.name);
            line.contains(self.ready)
        });
        let seconds = began.elapsed().as_secs_f64();
        child.kill().unwrap();
        child.wait().unwrap();
        assert!(is_up, "{} has ended before it was up", self.name);
        (seconds, log)
    }

    /// It is 0 after a miss.
    pub fn share_from_archive(&self, jdk: &Jdk, work: &Path) -> f64 {
        let report = self.under_jli("explain --json", jdk, work).stdout;
        let report: serde_json::Value = serde_json::from_slice(&report).unwrap();
        if report[0]["hit"] == true { report[0]["share"].as_f64().unwrap() } else { 0.0 }
    }

    pub fn warm(&self, jdk: &Jdk, work: &Path) {
        let output = self.under_jli("warm", jdk, work);
        assert!(output.status.success(), "{}", super::transcript(&output));
    }

    /// Runs `jli cache ACTION --until READY -- SERVICE`.
    fn under_jli(&self, action: &str, jdk: &Jdk, work: &Path) -> Output {
        let jli = super::RELEASE.join("jli");
        let mut wrapper = vec![jli.to_str().unwrap(), "cache"];
        wrapper.extend(action.split(' ').chain(["--until", self.ready, "--"]));
        let mut command = self.command(&wrapper, jdk, Side::Ours, work);
        command.env("JLI_START", "cached").env("JLI_CACHE_DIR", work.join("cache"));
        let (input, _kept_open) = std::io::pipe().unwrap();
        command.stdin(input).output().unwrap()
    }
}
