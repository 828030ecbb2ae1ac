//! Why a main class does not load, though it is where it should be.

use bstr::ByteSlice;

use super::class_path;
use super::sought::Sought;
use crate::formats::classfile::{ClassBody, ClassHead};
use crate::hints::runtime_classes::RuntimeClasses;
use crate::hints::search_path::{Found, SearchPath, names_in};
use crate::hints::wording::{dotted, quoted};
use crate::hints::{commands, flaws, jars, other_java};
use crate::release::Layout;
use crate::text::{Bytes, BytesExt};
use crate::{cat, message};

/// Ends the walk up a hierarchy that is circular, or absurd.
const MOST_SUPERTYPES: usize = 200;
/// Of the other classes that the main class names, no more are sought.
const MOST_REFERENCES: usize = 200;

/// The first release that runs a `main` method of any form, and the first that does so as a preview.
const ANY_MAIN: u32 = 25;
const ANY_MAIN_IN_PREVIEW: u32 = 21;

/// Packages that people expect in a JDK, and where to get them.
const FORMER_PARTS: [(&[&str], &str); 2] = [
    (
        &["javafx/"],
        "this JDK has no JavaFX; use one that has, or from Java 11 on put OpenJFX on the module path",
    ),
    (
        &[
            "javax/xml/bind/",
            "javax/activation/",
            "javax/xml/ws/",
            "javax/xml/soap/",
            "javax/jws/",
            "org/omg/",
        ],
        "Java 11 dropped that API from the JDK, so the program needs it as a dependency",
    ),
];

const JAVAFX_APPLICATION: &[u8] = b"javafx/application/Application";

type Rule = fn(&Unloadable) -> Option<Vec<Bytes>>;

/// The first that gives any hints is taken.
const RULES: [Rule; 10] = [
    bad_path,
    refused_jar,
    stale_signature,
    damaged_file,
    wrong_version,
    missing_type,
    javafx_on_class_path,
    kotlin_file,
    newer_form_of_main,
    missing_reference,
];

struct Unloadable<'a> {
    sought: Sought<'a>,
    found: Found<'a>,
    exception: Option<&'a [u8]>,
    runtime: RuntimeClasses<'a>,
}

pub fn explain(sought: Sought, found: Found, exception: Option<&[u8]>) -> Vec<Bytes> {
    let case = Unloadable { sought, found, exception, runtime: RuntimeClasses::of(sought.attempt) };
    RULES.iter().find_map(|rule| rule(&case)).unwrap_or_default()
}

impl Unloadable<'_> {
    /// The main class, and those of its supertypes that are on the class path.
    fn hierarchy(&self) -> Vec<ClassHead> {
        let mut pending = Vec::from_iter(self.found.head());
        let mut all = Vec::new();
        let mut budget = MOST_SUPERTYPES;
        while let Some(head) = pending.pop() {
            for supertype in
                head.supertypes().filter(|name| !name.starts_with(b"java/")).take(budget)
            {
                budget -= 1;
                pending
                    .extend(self.sought.search_path.find(supertype).and_then(|found| found.head()));
            }
            all.push(head);
        }
        all
    }

    fn is_missing(&self, class: &[u8]) -> bool {
        !class.starts_with(b"java/")
            && !self.sought.search_path.has(class)
            && !self.runtime_may_have(class)
    }

    fn runtime_may_have(&self, class: &[u8]) -> bool {
        self.sought.attempt.options.has(&["-Djava.system.class.loader"])
            || self.runtime.may_have(class)
    }

    fn needs(&self, class: &[u8]) -> Bytes {
        let main = dotted(self.sought.name);
        let place = quoted(self.found.place);
        message!(
            "{} was found in {}, but it needs {}, which is not on the class path",
            main,
            place,
            dotted(class)
        )
    }

    /// Why `class` is missing, as far as the launch tells.
    fn causes_of_lack(&self, class: &[u8]) -> Vec<Bytes> {
        let mut causes = self.sought.explain_lack_of(class);
        if causes.is_empty() {
            causes = class_path::broken_references(self.found.place);
        }
        causes
    }
}

fn bad_path(case: &Unloadable) -> Option<Vec<Bytes>> {
    let Found { place, file, .. } = &case.found;
    let cannot_name = |path| flaws::java_cannot_name(path, case.sought.attempt);
    Some(vec![cannot_name(&cat!(place, "/", file)).or_else(|| cannot_name(place))?])
}

/// Java passes over such a jar in silence, so its classes seem to be missing.
fn refused_jar(case: &Unloadable) -> Option<Vec<Bytes>> {
    let Sought { search_path, attempt, .. } = case.sought;
    let hierarchy = case.hierarchy();
    let lacking =
        case.exception.and_then(|text| text.after_prefix("java.lang.NoClassDefFoundError: "));
    let needed = hierarchy.iter().map(|head| head.name.as_slice()).chain(lacking);
    let mut places =
        Vec::from_iter(needed.filter_map(|class| Some(search_path.find(class)?.place)));
    places.dedup();
    Some(vec![places.into_iter().find_map(|jar| jars::file::explain_strictness(jar, attempt))?])
}

fn stale_signature(case: &Unloadable) -> Option<Vec<Bytes>> {
    let complaint = case.exception?.after_prefix("java.lang.SecurityException")?;
    if !complaint.contains_str("signature file") && !complaint.contains_str("digest error") {
        return None;
    }
    let is_signature = |name: &[u8]| {
        name.starts_with(b"META-INF/")
            && [".SF", ".RSA", ".DSA", ".EC"].iter().any(|end| name.ends_with_ignoring_case(end))
    };
    let mut files = names_in(case.found.place, is_signature);
    files.first()?;
    files.truncate(20);
    Some(vec![message!(
        "{} has a signature that does not fit its content, as when a shaded jar keeps that of a \
         dependency; if you built it so, leave these files out of it: {}",
        quoted(case.found.place),
        files.join(&b' ')
    )])
}

fn damaged_file(case: &Unloadable) -> Option<Vec<Bytes>> {
    if case.found.head().is_some() && ClassBody::parse(&case.found.content).is_some() {
        return None;
    }
    let main = dotted(case.sought.name);
    let place = quoted(case.found.place);
    Some(vec![message!(
        "the file of {} in {} is not a whole class file; compile it again",
        main,
        place
    )])
}

fn wrong_version(case: &Unloadable) -> Option<Vec<Bytes>> {
    let attempt = case.sought.attempt;
    let this = attempt.version.feature;
    let explain = |head: &ClassHead| {
        let needed = head.needs_java();
        let problem = if needed > this {
            message!(
                "needs Java {}, this is Java {}; use a newer JDK, or compile with --release {}",
                needed,
                this,
                this
            )
        } else if head.uses_preview && needed < this {
            message!(
                "uses preview features of Java {}, this is Java {}; compile it again",
                needed,
                this
            )
        } else if head.uses_preview && !attempt.options.has(&["--enable-preview"]) {
            message!("uses preview features; add --enable-preview")
        } else {
            return None;
        };
        let hint = message!("{} {}", dotted(&head.name), problem);
        Some([vec![hint], other_java::for_options_and(Some(head), attempt)].concat())
    };
    case.hierarchy().iter().find_map(explain)
}

/// One that Java is sure to load before it calls `main`.
fn missing_type(case: &Unloadable) -> Option<Vec<Bytes>> {
    let hierarchy = case.hierarchy();
    let body = ClassBody::parse(&case.found.content)?;
    let mut needed: Vec<&[u8]> = Vec::new();
    if let Some(exception) = case.exception {
        needed.push(exception.after_prefix("java.lang.NoClassDefFoundError: ")?);
    } else {
        needed.extend(
            hierarchy
                .iter()
                .flat_map(ClassHead::supertypes)
                .map(Bytes::as_slice)
                .take(MOST_SUPERTYPES),
        );
        needed.extend(body.in_public_signatures.iter().take(MOST_REFERENCES));
    }
    let class =
        needed.into_iter().find(|class| !class.contains(&b' ') && case.is_missing(class))?;

    let mut causes = case.causes_of_lack(class);
    if causes.is_empty() {
        let former_part = FORMER_PARTS.iter().find(|(packages, _)| class.starts_with_any(packages));
        causes.extend(former_part.map(|(_, cure)| Bytes::from(*cure)));
    }
    if causes.is_empty()
        && let Some(jar) = case.sought.jar
    {
        let mut variants = jars::runnable::variants_of(jar).into_iter();
        if let Some(whole) = variants.find(|other| SearchPath::new(other).has(class)) {
            causes.push(message!(
                "its neighbour {} has it; {}",
                quoted(&whole),
                commands::for_jar(&whole, case.sought.args)
            ));
        }
    }
    causes.insert(0, case.needs(class));
    Some(causes)
}

fn javafx_on_class_path(case: &Unloadable) -> Option<Vec<Bytes>> {
    let is_application = case.hierarchy().iter().any(|head| head.name == JAVAFX_APPLICATION);
    let is_modular = case.sought.attempt.release.layout == Layout::Modular;
    (is_application && is_modular && !case.runtime_may_have(JAVAFX_APPLICATION)).then(|| {
        vec![message!(
            "JavaFX is on the class path, but a main class that extends Application needs it on the \
             module path, with --add-modules; or start from a main class that does not extend it"
        )]
    })
}

/// Kotlin puts a top-level `main` into a class of its own.
fn kotlin_file(case: &Unloadable) -> Option<Vec<Bytes>> {
    let has_main =
        |found: &Found| ClassBody::parse(&found.content).is_some_and(|body| body.has_classic_main);
    let class = cat!(case.sought.name, "Kt");
    (!has_main(&case.found) && has_main(&case.sought.search_path.find(&class)?)).then(|| {
        vec![message!(
            "the main method is in {}; {}",
            dotted(&class),
            case.sought.command_for(&class)
        )]
    })
}

/// As in `void main()`.
fn newer_form_of_main(case: &Unloadable) -> Option<Vec<Bytes>> {
    let Sought { name, search_path, attempt, .. } = case.sought;
    let this = attempt.version.feature;
    let has_preview = this >= ANY_MAIN_IN_PREVIEW && attempt.options.has(&["--enable-preview"]);
    if this >= ANY_MAIN || has_preview || case.exception.is_some() {
        return None;
    }
    let hierarchy = case.hierarchy();
    let files = Vec::from_iter(hierarchy.iter().filter_map(|head| search_path.find(&head.name)));
    let bodies = Vec::from_iter(files.iter().filter_map(|file| ClassBody::parse(&file.content)));
    let own = bodies.first()?;
    let is_runnable = own.has_static_main
        || own.is_constructible && bodies.iter().any(|body| body.has_instance_main);
    if !is_runnable || bodies.iter().any(|body| body.has_classic_main) {
        return None;
    }
    let hint = message!(
        "the main method of {} has a form that needs Java {} or later; this is Java {}, which \
         calls only public static void main(String[] args)",
        dotted(name),
        ANY_MAIN,
        this
    );
    let fits =
        |feature| feature >= ANY_MAIN && other_java::fits(feature, hierarchy.first(), attempt);
    Some([vec![hint], other_java::that_has(fits, attempt)].concat())
}

/// The verifier loads some of the classes that the code names. A program may also do without some, so
/// one is blamed only together with a cause.
fn missing_reference(case: &Unloadable) -> Option<Vec<Bytes>> {
    let body = ClassBody::parse(&case.found.content)?;
    if !body.has_classic_main || case.exception.is_some() {
        return None;
    }
    let class =
        body.in_code.into_iter().take(MOST_REFERENCES).find(|class| case.is_missing(class))?;
    let mut causes = case.causes_of_lack(class);
    causes.first()?;
    causes.insert(0, case.needs(class));
    Some(causes)
}
