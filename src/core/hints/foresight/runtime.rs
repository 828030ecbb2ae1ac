//! What Java needs to initialise itself: its own classes, a working directory, and a class loader.

use std::io::ErrorKind;
use std::path::Path;

use bstr::ByteSlice;

use crate::formats::jar::{self, JarError};
use crate::formats::jimage::Image;
use crate::hints::runtime_classes::RuntimeClasses;
use crate::hints::search_path::{SearchPath, short_name};
use crate::hints::wording::quoted;
use crate::hints::{AttemptedLaunch, flaws, other_java};
use crate::message;
use crate::os::paths;
use crate::release::Layout;
use crate::text::Bytes;

/// Every VM loads it, and it lies far back among those that every VM loads.
const NEEDED_CLASS: &[u8] = b"/java.base/sun/nio/cs/UTF_8.class";

/// The file of the JDK's own classes. A VM may get by with one that lacks only its later parts.
pub fn damaged_classes(attempt: &AttemptedLaunch, libjvm: &Path) -> Option<Bytes> {
    let root = &attempt.home.root;
    let (file, is_cut_off) = if attempt.release.layout == Layout::PerArchitecture {
        let file = root.join("lib/rt.jar");
        let is_cut_off = matches!(jar::open(&paths::to_bytes(&file)), Err(JarError::NoEndRecord));
        (file, is_cut_off)
    } else {
        let verdict =
            Image::of_runtime(root).and_then(|image| image.is_cut_off_before(NEEDED_CLASS));
        let is_cut_off = verdict.unwrap_or_else(|error| error.kind() == ErrorKind::InvalidData);
        (root.join("lib/modules"), is_cut_off)
    };
    let problem = match file.try_exists() {
        _ if is_cut_off => "is cut off or damaged",
        Ok(false) => "is missing",
        _ => return None,
    };
    // The VM takes the classes that lie beside its own real file. A JDK's build has them in folders.
    let are_these_its_classes = paths::real(libjvm).ok()?.starts_with(paths::real(root).ok()?)
        && !["classes", "modules"].iter().any(|folder| root.join(folder).is_dir())
        && !attempt.options.has(&["-Xbootclasspath:", "-Xbootclasspath/p", "--patch-module"]);
    are_these_its_classes.then(|| {
        message!(
            "{}, which holds Java's own classes, {}; install or copy this JDK again",
            quoted(&paths::to_bytes(file)),
            problem
        )
    })
}

pub fn deleted_working_directory(_: &AttemptedLaunch) -> Option<Bytes> {
    flaws::lacks_working_directory().then(|| {
        message!("the working directory has been deleted, and Java needs one; change to a folder that exists")
    })
}

pub fn system_class_loader(attempt: &AttemptedLaunch) -> Option<Bytes> {
    let (option, name) = attempt.options.last(&["-Djava.system.class.loader="])?;
    let class = name.replace(".", "/");
    // A native agent can add to the class path, and a jar spells other letters in another way.
    if name.is_empty() || !name.is_ascii() || attempt.options.has(&["-agent", "-Xrun"]) {
        return None;
    }
    let search_path = SearchPath::new(attempt.options.class_path().unwrap_or(b"."));
    let this = attempt.version.feature;
    let found = search_path.find(&class);
    let head = found.as_ref().and_then(|found| found.head());
    let problem = match &head {
        Some(head) if head.needs_java() > this => {
            message!("needs Java {}, and this is Java {}", head.needs_java(), this)
        }
        None if found.is_none() => message!("is not on the class path"),
        _ => return None,
    };
    // A multi-release jar may have another version of it.
    let is_versioned = |file: &[u8]| file.starts_with(b"META-INF/versions/");
    let similar = search_path.classes_named(&[short_name(&class)]);
    if similar.iter().any(|other| is_versioned(&other.file))
        || RuntimeClasses::of(attempt).may_have(&class)
    {
        return None;
    }
    let hint =
        message!("{} names the class {}, which {}", attempt.with_origin(option), name, problem);
    let elsewhere = head.map(|head| other_java::for_options_and(Some(&head), attempt));
    Some(
        [vec![hint], Vec::from_iter(elsewhere.into_iter().flatten().take(1))]
            .concat()
            .join(&b"; "[..]),
    )
}
