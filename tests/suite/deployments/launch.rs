//! The command line of a generated deployment.

use fastrand::Rng;

use super::layout::{Form, Kind, Layout, one_in};
use crate::support::deployed::{MARKED, NESTED_SPELLINGS};
use crate::support::jdk::Jdk;

const OPTIONS: [&str; 14] = [
    "-Xmx100m",
    "-Xmx40g",
    "-XX:MaxRAMPercentage=60.0",
    "-Xms16m -Xmn15m -XX:+UseParallelGC",
    "-Xmn512m -XX:+UseSerialGC",
    "-XX:+UseG1GC",
    "-XX:-UseCompressedOops",
    "-XX:ActiveProcessorCount=1",
    "-Djdk.util.jar.version=8",
    "-Dfile.encoding=ISO-8859-1",
    "-ea",
    "-Dcom.sun.management.jmxremote",
    "-javaagent:AGENT",
    "-javaagent:AGENT=main.Main",
];
const MODULAR_OPTIONS: [&str; 4] = [
    "--add-opens=java.base/no.such=ALL-UNNAMED",
    "--add-modules=java.instrument",
    "--patch-module=first=BASE/patch",
    "-Djdk.attach.allowAttachSelf",
];

/// Before 17 its notice, which has the process's id, cannot be switched off.
const FLIGHT_RECORDER: &str = "-XX:StartFlightRecording -Xlog:jfr+startup=off";

const DISTURBANCES: [[&str; 2]; 7] = [
    ["", ""],
    ["", ""],
    ["mv current was; ln -s / current", "mv -T was current"],
    ["mv current was", "mv was current"],
    [
        "find releases -type f -name '*.jar' -exec mv {} {}.was ';' -exec cp agent.jar {} ';'",
        r#"find releases -name '*.was' -exec sh -c 'mv "$0" "${0%.was}"' {} ';'"#,
    ],
    [SAVE_AND_CLEAR, RESTORE],
    [SAVE_AND_DELETE, RESTORE],
];
/// A copy is put back afterwards, so that the next run has an archive too.
const SAVE_AND_CLEAR: &str = "mkdir -p cache; cp -al cache saved; jli cache clear 2>/dev/null";
/// An agent that attaches later needs the stand-ins, as it needs the JDK's own files.
const SAVE_AND_DELETE: &str =
    "mkdir -p cache; grep -q attach= /proc/$PPID/cmdline || mv cache saved";
const RESTORE: &str = "[ ! -e saved ] || { rm -rf cache; mv saved cache; }";

#[derive(Debug)]
pub struct Launch {
    /// The working directory, below the site.
    pub folder: &'static str,
    /// The deployment's folder, as the command line spells it.
    pub base: String,
    /// The order of the class path's elements.
    order: Vec<usize>,
    pub options: Vec<String>,
    /// The options are given in `JAVA_TOOL_OPTIONS`.
    uses_variable: bool,
    /// Shell code that the program runs halfway, and code that undoes it.
    pub disturbance: [&'static str; 2],
    nested_spelling: &'static str,
    actions: Vec<String>,
}

impl Launch {
    pub fn generate(random: &mut Rng, jdk: &Jdk, layout: &Layout, site: &str) -> Self {
        let (folder, base) = match random.u8(..4) {
            0 => ("", format!("{site}/current")),
            1 => ("", "current".into()),
            2 => ("current", ".".into()),
            _ => ("releases/1", ".".into()),
        };
        let places = layout.places.iter().enumerate();
        let mut order: Vec<_> =
            places.filter(|(_, place)| place.named_by.is_none()).map(|(at, _)| at).collect();
        random.shuffle(&mut order);
        // Folders first, as Jib and test runners have it.
        if random.bool() {
            order.sort_by_key(|&index| layout.places[index].kind != Kind::Folder);
        }
        let nested_spelling = random.choice(NESTED_SPELLINGS).unwrap();
        let mut launch = Self {
            folder,
            base,
            order,
            options: Vec::new(),
            uses_variable: false,
            disturbance: ["", ""],
            nested_spelling,
            actions: Vec::new(),
        };
        if random.bool() {
            launch.choose_options(random, jdk);
        }
        launch.choose_actions(random);
        launch
    }

    pub fn choose_options(&mut self, random: &mut Rng, jdk: &Jdk) {
        let modular: &[_] = if jdk.feature == 8 { &[] } else { &MODULAR_OPTIONS };
        let recent: &[_] = if jdk.feature < 17 { &[] } else { &[FLIGHT_RECORDER] };
        let chosen = random.choice([&OPTIONS, modular, recent].concat()).unwrap();
        self.options = chosen.split(' ').map(String::from).collect();
        self.uses_variable = one_in(3, random);
    }

    /// Moves one element of the class path, or names it once more.
    pub fn reorder(&mut self, random: &mut Rng) {
        let from = random.usize(..self.order.len());
        let element = if random.bool() { self.order.remove(from) } else { self.order[from] };
        self.order.insert(random.usize(..=self.order.len()), element);
    }

    pub fn variable(&self, site: &str) -> Option<String> {
        let options = self.options.join(" ").replace("BASE", &self.base);
        self.uses_variable.then(|| options.replace("AGENT", &format!("{site}/agent.jar")))
    }

    pub fn choose_actions(&mut self, random: &mut Rng) {
        let verbs = ["use", "use", "use", "use", "use", "plugin", "nested", "find", "patch"];
        self.actions = (0..random.usize(4..14))
            .map(|_| {
                format!("{}={}", random.choice(verbs).unwrap(), random.choice(MARKED).unwrap())
            })
            .collect();
        self.actions.push("property=java.class.path".into());
        self.disturbance = random.choice(DISTURBANCES).unwrap();
        self.actions.insert(random.usize(..self.actions.len()), "change".into());
        if one_in(5, random) {
            self.actions.push("guard".into());
            self.actions.extend(
                MARKED.iter().filter(|_| random.bool()).map(|class| format!("new={class}")),
            );
        }
        if one_in(8, random) {
            self.actions.push("exit=3".into());
        }
    }

    /// Patches, before its first use, a class that the earlier runs have used as it is.
    pub fn patch_a_used_class(&mut self) {
        let used = self.actions.iter().find_map(|action| action.strip_prefix("use="));
        self.actions.insert(0, format!("patch={}", used.unwrap_or("a.A")));
    }

    pub fn args(&self, jdk: &Jdk, layout: &Layout, site: &str) -> Vec<String> {
        let names = self.order.iter().map(|&index| format!("BASE/LIB/{}", layout.name_of(index)));
        let class_path = names.collect::<Vec<_>>().join(":");
        let program = match layout.form {
            Form::ClassPath => format!("-cp {class_path} main.Main"),
            Form::Wildcard => "-cp BASE/LIB/* main.Main".into(),
            Form::Jar => "-jar BASE/LIB/p0.jar".into(),
            Form::AddedModules => {
                format!("-p BASE/modules --add-modules=ALL-MODULE-PATH -cp {class_path} main.Main")
            }
            Form::Module => {
                format!("-p BASE/main-module:BASE/modules -cp {class_path} -m program/main.Main")
            }
        };
        let mut args = if self.uses_variable { Vec::new() } else { self.options.clone() };
        if (17..24).contains(&jdk.feature) {
            args.push("-Djava.security.manager=allow".into());
        }
        args.push("-Dplugins=BASE/plugins.jar".into());
        args.push("-Douter=BASE/outer.jar".into());
        args.push(format!("-Dspelling={}", self.nested_spelling));
        if jdk.feature > 8 {
            let reader = if layout.form == Form::Module { "program" } else { "ALL-UNNAMED" };
            args.push(format!("--add-opens=java.base/java.lang={reader}"));
        }
        args.extend(program.split(' ').map(String::from));
        let has = |option: &str| self.options.iter().any(|own| own == option);
        if has("-Djdk.attach.allowAttachSelf") {
            args.push("attach=AGENT".into());
        }
        if has("-Xmx100m") {
            args.push("allocate=80".into());
        }
        args.extend(self.actions.iter().cloned());
        let agent = format!("{site}/agent.jar");
        args.iter()
            .map(|arg| {
                arg.replace("BASE", &self.base).replace("AGENT", &agent).replace("LIB", layout.lib)
            })
            .collect()
    }
}
