//! The class that a launch has asked for.

use super::class_path;
use crate::hints::search_path::SearchPath;
use crate::hints::wording::dotted;
use crate::hints::{AttemptedLaunch, commands};
use crate::os::paths;
use crate::text::Bytes;
use crate::{cat, message};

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
}
