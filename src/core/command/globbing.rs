//! Which of the application's arguments Java is to expand, where no shell has done so.

use super::invocation::Invocation;
use crate::release::Release;
use crate::text::Bytes;
use crate::text::command_line::Word;
use crate::{cat, message};

const UNCHANGED: &str = "passing arguments as-is.";

#[derive(Debug, Default, PartialEq)]
pub struct Globbing {
    /// If any argument is a pattern: each with a `T` before it if it is one, or else an `F`.
    pub marked_args: Option<Vec<Bytes>>,
    pub trace: Vec<Bytes>,
}

/// An argument is a pattern if the word that it came from is one, and it still has that word's text.
pub fn plan(args: &[Bytes], invocation: &Invocation, release: &Release) -> Globbing {
    let (Some(words), [_, ..]) = (&invocation.words, args) else { return Globbing::default() };
    let mut trace = Vec::new();
    let partners = if args.len() > words.len() {
        Err(message!(
            "Warning: app args is larger than the original, {} {}\n{}",
            args.len(),
            words.len(),
            UNCHANGED
        ))
    } else if release.knows_first_app_arg {
        partners_from(invocation.app_arg_index, args, words, &mut trace)
    } else {
        last_partners(args, words)
    };
    let partners = match partners {
        Ok(partners) => partners,
        Err(warning) => {
            trace.push(warning);
            return Globbing { marked_args: None, trace };
        }
    };
    let mark = |(arg, word): (&Bytes, &Word)| {
        cat!(if word.is_pattern && word.text == *arg { "T" } else { "F" }, arg)
    };
    let marked: Vec<_> = args.iter().zip(partners).map(mark).collect();
    trace.extend(marked.iter().cloned());
    let has_pattern = marked.iter().any(|arg| arg.starts_with(b"T"));
    Globbing { marked_args: has_pattern.then_some(marked), trace }
}

/// An `index` of 0 means a tool.
fn partners_from<'a>(
    index: i32,
    args: &[Bytes],
    words: &'a [Word],
    trace: &mut Vec<Bytes>,
) -> Result<Vec<&'a Word>, Bytes> {
    let Ok(index) = usize::try_from(index) else {
        return Err(message!("Warning: first app arg index not found, {}\n{}", index, UNCHANGED));
    };
    let is_tool = index == 0;
    let first = index.max(1);
    let own = words.get(first..).unwrap_or_default();
    let shown = own.first().map_or(&[][..], |word| &word.text);
    trace.push(message!("AppArgIndex: {} points to {}", first, shown));
    let partners: Vec<_> = own.iter().filter(|word| !(is_tool && is_for_vm(word))).collect();
    if partners.len() != args.len() {
        return Err(message!(
            "Warning: app args count doesn't match, {} {}\n{}",
            partners.len(),
            args.len(),
            UNCHANGED
        ));
    }
    Ok(partners)
}

fn last_partners<'a>(args: &[Bytes], words: &'a [Word]) -> Result<Vec<&'a Word>, Bytes> {
    let mut partners: Vec<_> = words.iter().filter(|word| !is_for_vm(word)).collect();
    partners.drain(..partners.len().saturating_sub(args.len()));
    if partners.len() != args.len() || partners.first().map(|word| &word.text) != args.first() {
        return Err(message!("Warning: app args parsing error\npassing arguments as-is"));
    }
    Ok(partners)
}

fn is_for_vm(word: &Word) -> bool {
    word.text.starts_with(b"-J")
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::release::{JDK_8, JDK_25};
    use crate::text::command_line::split;

    #[test]
    fn arguments_are_paired_with_their_words() {
        for (release, line, index, args, marked, last_line) in [
            (&JDK_25, r#"java A * "?""#, 2, "* ?", "T* F?", "F?"),
            (&JDK_25, "java A a", 2, "a", "", "Fa"),
            (&JDK_25, "java A -J*", 2, "-J*", "T-J*", "T-J*"),
            (&JDK_25, "javac -J-Dx -cp * *", 0, "-cp a.jar *", "F-cp Fa.jar T*", "T*"),
            (&JDK_25, "java A.java *", 2, "A.java *", "", "count doesn't match, 1 2"),
            (&JDK_25, "java A *", -1, "*", "", "index not found, -1"),
            (&JDK_25, "app", 2, "a *", "", "larger than the original, 2 1"),
            (&JDK_8, "javac a -J-Dx *", -1, "a *", "Fa T*", "T*"),
            (&JDK_8, "java A * -Jx", -1, "* -Jx", "", "parsing error"),
        ] {
            let words = split(line.as_bytes(), |_| false).into_iter().map(|(word, _)| word);
            let invocation = Invocation {
                words: Some(words.collect()),
                app_arg_index: index,
                ..Default::default()
            };
            let found =
                plan(&Vec::from_iter(args.split(' ').map(Bytes::from)), &invocation, release);
            assert_eq!(
                found.marked_args.unwrap_or_default().join(&b' '),
                marked.as_bytes(),
                "{line}"
            );
            assert!(
                String::from_utf8_lossy(found.trace.last().unwrap()).contains(last_line),
                "{line}"
            );
        }
    }
}
