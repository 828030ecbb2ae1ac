//! Why Java has not found a main class.

use bstr::ByteSlice;

use super::search_path::{Found, SearchPath, short_name};
use super::wording::{dotted, quoted, shell_word};
use super::{
    AttemptedLaunch, class_path, commands, flaws, jar_file, main_argument, runnable_jar, unloadable,
};
use crate::command::Mode;
use crate::formats::jar;
use crate::os::{ToPath, locale, paths};
use crate::text::{Bytes, BytesExt};
use crate::{cat, message};

/// Those of Spring Boot 3.2 on, and of earlier versions, that start any class of a fat jar.
const BOOT_LAUNCHERS: [&str; 2] = [
    "org.springframework.boot.loader.launch.PropertiesLauncher",
    "org.springframework.boot.loader.PropertiesLauncher",
];

/// The main class of a launch, and where Java has looked for it.
#[derive(Clone, Copy)]
pub struct Sought<'a> {
    /// As the user or the manifest wrote it.
    pub name: &'a [u8],
    pub args: &'a [Bytes],
    pub class_path: &'a [u8],
    /// The class path is this jar, which was given with `-jar`.
    pub jar: Option<&'a [u8]>,
    pub search_path: &'a SearchPath,
    pub attempt: &'a AttemptedLaunch,
}

/// `exception` is what Java has thrown, unless it has exited with a message of its own.
pub fn explain(attempt: &AttemptedLaunch, exception: Option<&[u8]>) -> Vec<Bytes> {
    let Some(target) = &attempt.plan.target else { return Vec::new() };
    let (name, class_path, jar) = match target.mode {
        Mode::Jar => match main_class_in(&target.name, &target.args, attempt) {
            Ok(class) => (class, target.name.as_slice(), Some(target.name.as_slice())),
            Err(hint) => return vec![hint],
        },
        Mode::Class if !attempt.is_tool => {
            (target.name.clone(), attempt.options.class_path().unwrap_or(b"."), None)
        }
        _ => return Vec::new(),
    };
    let search_path = &SearchPath::new(class_path);
    let sought = Sought { name: &name, args: &target.args, class_path, jar, search_path, attempt };
    if jar.is_none() && locale::to_utf8(&name) != name {
        // A jar spells this name in another way, so a search would prove nothing.
        return Vec::from_iter(main_argument::explain(&sought));
    }
    match search_path.find(&name) {
        Some(found) if found.head().is_some_and(|head| !is_in_place(&found, &head.name)) => {
            Vec::from_iter(sought.correction(&found))
        }
        Some(found) => unloadable::explain(sought, found, exception),
        None if jar.is_some() => sought.explain_in_jar(),
        None => sought.explain_on_class_path(),
    }
}

/// The error is a hint.
fn main_class_in(jar: &[u8], args: &[Bytes], attempt: &AttemptedLaunch) -> Result<Bytes, Bytes> {
    if let Some(hint) = jar_file::explain(jar).or_else(|| flaws::java_cannot_name(jar, attempt)) {
        return Err(hint);
    }
    if jar.contains_str(paths::LIST_SEPARATOR) {
        return Err(message!(
            "{} has a '{}', where Java splits a class path; rename or move the jar",
            quoted(jar),
            paths::LIST_SEPARATOR
        ));
    }
    runnable_jar::main_class_of(jar)
        .ok_or_else(|| runnable_jar::explain_lack_of_main_class(jar, args))
}

fn is_in_place(found: &Found, class: &[u8]) -> bool {
    found.file == cat!(class, ".class")
}

impl Sought<'_> {
    /// The same launch for another class.
    pub fn command_for(&self, class: &[u8]) -> Bytes {
        let stated = self.attempt.stated_class_path().map(|(path, _)| path);
        commands::for_class(self.jar.or(stated).unwrap_or(self.class_path), class, self.args)
    }

    /// What the launch lacks that would give it `class`.
    pub fn explain_lack_of(&self, class: &[u8]) -> Vec<Bytes> {
        let Some(jar) = self.jar else {
            return class_path::explain_lack_of(class, self.class_path, self.attempt);
        };
        if let Some((ignored, source)) = self.attempt.stated_class_path()
            && SearchPath::new(ignored).has(class)
        {
            let run = commands::for_class(
                &cat!(jar, paths::LIST_SEPARATOR, ignored),
                self.name,
                self.args,
            );
            return vec![message!("-jar ignores {}, which has {}; {}", source, dotted(class), run)];
        }
        Vec::new()
    }

    /// Those with the short name, or with the one that Kotlin gives the class of a file.
    fn similar_classes(&self) -> Vec<Found<'_>> {
        let name = self.name.strip_suffix(b".class").unwrap_or(self.name).replace(".", "/");
        let short = short_name(&name);
        self.search_path.classes_named(&[short, &cat!(short, "Kt")])
    }

    fn explain_in_jar(&self) -> Vec<Bytes> {
        let mut hints = self.explain_lack_of(self.name);
        if !hints.is_empty() {
            return hints;
        }
        let file = cat!(self.name.replace(".", "/"), ".class");
        let mut hint = message!(
            "the manifest's Main-Class is {}, but the jar has no {}",
            quoted(self.name),
            quoted(&file)
        );
        match self.similar_classes().first() {
            Some(found) => {
                hint.extend(message!("; it has {}", quoted(&found.file)));
                if let Some(head) = found.head().filter(|head| is_in_place(found, &head.name)) {
                    hint.extend(message!(
                        ", so name that class there, or {}",
                        self.command_for(&head.name)
                    ));
                }
            }
            None => hints = class_path::broken_references(self.class_path),
        }
        hints.insert(0, hint);
        hints
    }

    fn explain_on_class_path(&self) -> Vec<Bytes> {
        if let Some(hint) = main_argument::explain(self) {
            return vec![hint];
        }
        // No class path could explain the lack of a class that cannot exist.
        let is_in_names =
            |byte: &u8| byte.is_ascii_alphanumeric() || b"./_$".contains(byte) || !byte.is_ascii();
        if !self.name.iter().all(is_in_names) {
            return Vec::new();
        }
        let mut hints: Vec<_> =
            self.similar_classes().iter().filter_map(|found| self.correction(found)).collect();
        if hints.is_empty() {
            hints = self.explain_lack_of(self.name);
        }
        let stem = self.name.replace(".", "/");
        if hints.is_empty() && cat!(stem, ".java").to_path().is_file() {
            hints.push(message!(
                "there is {}.java but no {}.class on the class path; compile it with javac",
                stem,
                stem
            ));
        }
        hints
    }

    /// For a class that has another name than the sought one, or lies elsewhere.
    pub fn correction(&self, found: &Found) -> Option<Bytes> {
        let class = found.head()?.name;
        // A file system may ignore case.
        let is_same_file = found.file.eq_ignore_ascii_case(&cat!(class, ".class"))
            && cat!(found.place, "/", class, ".class").to_path().is_file();
        if is_in_place(found, &class) || is_same_file {
            return Some(message!(
                "the class's full name is {}; {}",
                dotted(&class),
                self.command_for(&class)
            ));
        }
        let path = cat!(found.place, "/", found.file);
        let cure = self
            .command_for_fat_jar(found, &class)
            .or_else(|| commands::for_class_file(&path, self.args))
            .unwrap_or_else(|| message!("it must lie at {}.class below a class path entry", class));
        Some(message!("{} holds the class {}; {}", quoted(&path), dotted(&class), cure))
    }

    fn command_for_fat_jar(&self, found: &Found, class: &[u8]) -> Option<Bytes> {
        if !found.file.starts_with_any(&["BOOT-INF/classes/", "WEB-INF/classes/"])
            || !runnable_jar::is_runnable(found.place)
        {
            return None;
        }
        let reason = "only Spring Boot's launcher finds it there";
        if jar::checked_manifest(found.place).ok()?.get("Start-Class")? == dotted(class) {
            return Some(message!("{}, so {}", reason, commands::for_jar(found.place, self.args)));
        }
        let launcher = BOOT_LAUNCHERS
            .into_iter()
            .find(|launcher| self.search_path.has(launcher.as_bytes()))?;
        let (jar, main) = (shell_word(found.place), shell_word(&dotted(class)));
        Some(message!(
            "{}, so run: java -cp {} -Dloader.main={} {}{}",
            reason,
            jar,
            main,
            launcher,
            commands::elided(self.args)
        ))
    }
}
