//! Why a main class is not where Java has looked for it.

use bstr::ByteSlice;

use super::sought::Sought;
use super::{argument, class_path};
use crate::formats::jar;
use crate::hints::search_path::{Found, SearchPath, short_name};
use crate::hints::wording::{dotted, quoted, shell_word};
use crate::hints::{commands, jars};
use crate::os::{ToPath, paths};
use crate::text::{Bytes, BytesExt};
use crate::{cat, message};

/// Those of Spring Boot 3.2 on, and of earlier versions, that start any class of a fat jar.
const BOOT_LAUNCHERS: [&str; 2] = [
    "org.springframework.boot.loader.launch.PropertiesLauncher",
    "org.springframework.boot.loader.PropertiesLauncher",
];

pub fn is_in_place(found: &Found, class: &[u8]) -> bool {
    found.file == cat!(class, ".class")
}

impl Sought<'_> {
    /// Those with the short name, or with the one that Kotlin gives the class of a file.
    fn similar_classes(&self) -> Vec<Found<'_>> {
        let name = self.name.strip_suffix(b".class").unwrap_or(self.name).replace(".", "/");
        let short = short_name(&name);
        self.search_path.classes_named(&[short, &cat!(short, "Kt")])
    }

    pub fn explain_in_jar(&self) -> Vec<Bytes> {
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

    pub fn explain_on_class_path(&self) -> Vec<Bytes> {
        if let Some(hint) = argument::explain(self).or_else(|| self.in_working_directory()) {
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

    /// Java looks there only if no class path is given.
    fn in_working_directory(&self) -> Option<Bytes> {
        let (stated, source) = self.attempt.stated_class_path()?;
        let here = SearchPath::new(b".");
        let found = here.find(self.name)?;
        let class = found.head()?.name;
        is_in_place(&found, &class).then(|| {
            let class_path = cat!(stated, paths::LIST_SEPARATOR, ".");
            message!(
                "{} lacks the working directory, which has {}; {}",
                source,
                quoted(&found.file),
                commands::for_class(&class_path, &class, self.args)
            )
        })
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
            || !jars::runnable::is_runnable(found.place)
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
        let jar = shell_word(found.place);
        let main = shell_word(&dotted(class));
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
