//! Where the launcher's errors and warnings appear.

use super::failure::Failure;
use crate::os::{desktop, stdio};
use crate::text::Bytes;

/// Stands in for the stack trace of an exception.
pub const EXCEPTION_IN_BOX: &str = "A Java Exception has occurred.";

#[derive(Clone, Copy, Debug, Default)]
pub enum ErrorDisplay {
    #[default]
    Stderr,
    /// Each message is a box that waits for the user, since `javaw` has no console.
    MessageBoxes(fn(&[u8])),
}

impl ErrorDisplay {
    /// A platform without message boxes ignores the flag.
    pub fn of_launcher(is_javaw: bool) -> Self {
        desktop::MESSAGE_BOX.filter(|_| is_javaw).map_or(Self::Stderr, Self::MessageBoxes)
    }

    pub fn has_boxes(self) -> bool {
        matches!(self, Self::MessageBoxes(_))
    }

    pub fn show(self, text: &[u8]) {
        self.show_with(text, &Vec::new);
    }

    pub fn show_failure(self, failure: &Failure, hints: &dyn Fn() -> Vec<Bytes>) {
        failure.earlier.iter().for_each(|text| self.show(text));
        self.show_with(&failure.text, hints);
    }

    /// On stderr the text does not wait until the hints have been worked out.
    pub fn show_with(self, text: &[u8], hints: &dyn Fn() -> Vec<Bytes>) {
        match self {
            Self::Stderr => {
                stdio::error_line(text);
                hints().iter().for_each(|hint| stdio::error_line(hint));
            }
            Self::MessageBoxes(show) => {
                let mut lines = hints();
                lines.insert(0, text.into());
                show(&lines.join(&b'\n'));
            }
        }
    }
}
