//! The files of a generated deployment.

use std::collections::BTreeMap;
use std::path::Path;

use fastrand::Rng;

use crate::support::deployed::{self, MAIN, MARKED, SIGNED};
use crate::support::jdk::Jdk;
use crate::support::zip::Zip;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    Jar,
    Sealed,
    MultiRelease,
    Signed,
    Folder,
    Missing,
}

/// One element of the class path, or of a jar's `Class-Path`.
#[derive(Debug)]
pub struct Place {
    pub kind: Kind,
    classes: Vec<&'static str>,
    /// The earlier place whose `Class-Path` names it.
    pub named_by: Option<usize>,
    /// It is a symbolic link into another folder.
    is_link: bool,
}

/// How the program is named on the command line.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Form {
    ClassPath,
    Wildcard,
    Jar,
    /// The main class is on the class path, and the packages `a` and `b` are modules.
    AddedModules,
    Module,
}

#[derive(Debug)]
pub struct Layout {
    pub form: Form,
    /// The first holds the main class.
    pub places: Vec<Place>,
    has_launcher_agent: bool,
    /// The name of the folder that holds the places.
    pub lib: &'static str,
}

/// What differs from the files that the cache has learnt from.
#[derive(Debug, Default)]
pub struct Edition {
    /// Each file's code changes with this chance, but never its size.
    pub changed_percent: u8,
    /// Folders gain every class, and missing jars appear.
    pub has_grown: bool,
    pub removed: Option<usize>,
    pub seed: u64,
}

#[derive(PartialEq)]
pub enum Node {
    File(Vec<u8>),
    Link(String),
}

pub type Tree = BTreeMap<String, Node>;

pub fn one_in(count: u8, random: &mut Rng) -> bool {
    random.u8(..count) == 0
}

impl Layout {
    pub fn generate(random: &mut Rng, jdk: &Jdk) -> Self {
        let forms = [Form::ClassPath, Form::ClassPath, Form::Jar, Form::Jar, Form::Wildcard];
        let modular: &[_] =
            if jdk.feature == 8 { &[] } else { &[Form::AddedModules, Form::Module] };
        let form = random.choice([&forms, modular].concat()).unwrap();
        let mut places: Vec<Place> = Vec::new();
        for index in 0..random.usize(2..7) {
            let can_name = |place: &Place| matches!(place.kind, Kind::Jar | Kind::Sealed);
            let namers: Vec<_> = (0..index).filter(|&other| can_name(&places[other])).collect();
            let is_named = form == Form::Jar || one_in(3, random);
            let odd = [
                Kind::Sealed,
                Kind::MultiRelease,
                Kind::Signed,
                Kind::Folder,
                Kind::Folder,
                Kind::Missing,
            ];
            let is_plain = index == 0 || random.bool();
            places.push(Place {
                kind: if is_plain { Kind::Jar } else { random.choice(odd).unwrap() },
                classes: MARKED.into_iter().filter(|_| random.u8(..7) <= index as u8).collect(),
                named_by: if is_named { random.choice(namers) } else { None },
                is_link: one_in(4, random),
            });
        }
        let lib = random.choice(["lib", "lib", "l=é 1", "v[1];%20^{}"]).unwrap();
        Self { form, places, has_launcher_agent: form == Form::Jar && one_in(3, random), lib }
    }

    /// A place's name in its folder.
    pub fn name_of(&self, index: usize) -> String {
        let ending = if self.places[index].kind == Kind::Folder { "/" } else { ".jar" };
        format!("p{index}{ending}")
    }

    pub fn tree(&self, edition: &Edition, effects: &Path) -> Tree {
        let mut writer = Writer {
            layout: self,
            edition,
            effects,
            tree: Tree::new(),
            random: Rng::with_seed(edition.seed),
        };
        for (index, place) in self.places.iter().enumerate() {
            if place.named_by.is_none() {
                writer.add_place(index, self.lib);
            }
        }
        writer.add_jar("plugins.jar", &MARKED[2..], Zip::default());
        let outer = deployed::outer_jar(&writer.marked("outer.jar", &MARKED[2..]));
        writer.tree.insert("outer.jar".into(), Node::File(outer.bytes()));
        writer.add_jar("modules/first.jar", &MARKED[..4], Zip::default());
        writer.add_jar("modules/second.jar", &MARKED[4..7], Zip::default());
        writer.add_jar("main-module/program.jar", &MAIN, Zip::default());
        writer.add_folder("patch/", &MARKED[..1]);
        writer.tree
    }
}

struct Writer<'a> {
    layout: &'a Layout,
    edition: &'a Edition,
    effects: &'a Path,
    tree: Tree,
    random: Rng,
}

impl Writer<'_> {
    fn add_place(&mut self, index: usize, folder: &str) {
        let place = &self.layout.places[index];
        let name = self.layout.name_of(index);
        let mut folders = vec![folder.to_owned()];
        if place.is_link {
            // A `Class-Path` may be resolved in either folder, so both get what it names.
            let link = format!("{folder}/{}", name.trim_end_matches('/'));
            self.tree.insert(link, Node::Link(format!("store{index}/{name}")));
            folders.insert(0, format!("{folder}/store{index}"));
        }
        let mut manifest = format!("Implementation-Version: {index}\n");
        let places = self.layout.places.iter().enumerate();
        let named: Vec<_> = places.filter(|(_, other)| other.named_by == Some(index)).collect();
        if !named.is_empty() {
            let detour = ["", "./", "absent.jar x/../"][index % 3];
            let names: Vec<_> = named
                .iter()
                .map(|(at, _)| format!("{detour}{}", self.layout.name_of(*at)))
                .collect();
            manifest += &format!("Class-Path: {}\n", names.join(" "));
        }
        for (other, _) in named {
            folders.iter().for_each(|folder| self.add_place(other, folder));
        }
        if self.edition.removed != Some(index) {
            self.add_content(index, &format!("{}/{name}", folders[0]), manifest);
        }
    }

    fn add_content(&mut self, index: usize, path: &str, mut manifest: String) {
        let place = &self.layout.places[index];
        let mut classes = place.classes.clone();
        let mut jar = Zip::default();
        if index == 0 {
            classes.extend(MAIN);
            manifest += "Main-Class: main.Main\n";
            if self.layout.has_launcher_agent {
                manifest += "Launcher-Agent-Class: main.Weaver\n";
            }
        }
        match place.kind {
            Kind::Folder if self.edition.has_grown => return self.add_folder(path, &MARKED),
            Kind::Folder => return self.add_folder(path, &classes),
            Kind::Missing if !self.edition.has_grown => return,
            Kind::Signed => {
                let content = SIGNED[usize::from(self.is_changed())].clone();
                return drop(self.tree.insert(path.into(), Node::File(content)));
            }
            Kind::Sealed => manifest += "Sealed: true\n",
            Kind::MultiRelease => {
                manifest += "Multi-Release: true\n";
                for class in classes.iter().step_by(2) {
                    let name = format!("META-INF/versions/9/{}", deployed::file_name(class));
                    jar = jar.with(&name, deployed::class(class, "for 9"));
                }
            }
            Kind::Jar | Kind::Missing => {}
        }
        self.add_jar(path, &classes, jar.with_manifest(manifest));
    }

    fn add_jar(&mut self, path: &str, classes: &[&str], mut jar: Zip) {
        jar.entries.extend(self.marked(path, classes).entries);
        self.tree.insert(path.into(), Node::File(jar.bytes()));
    }

    fn add_folder(&mut self, path: &str, classes: &[&str]) {
        for (name, content) in self.marked(path, classes).with("notes.txt", "").entries {
            self.tree.insert(format!("{path}{name}"), Node::File(content));
        }
    }

    fn marked(&mut self, path: &str, classes: &[&str]) -> Zip {
        let mark = format!("{path}#{}", if self.is_changed() { "new" } else { "old" });
        deployed::with_effects_in(deployed::jar(classes, &mark), self.effects)
    }

    fn is_changed(&mut self) -> bool {
        self.random.u8(..100) < self.edition.changed_percent
    }
}
