//! What hints propose, as shell code that carries it out.

use std::sync::LazyLock;

use regex::Regex;

static COMMAND: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"(?m)run: (java .*?)( \.\.\.)*$").unwrap());
/// The first quoted text, and what is to stand for it.
static REPLACEMENT: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"(?m)^[^'\n]*'(.+?)' .*; (?:write (.*)|leave it out.*|use .*)$").unwrap()
});
static VARIABLE: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"(?:set|or) ([A-Z_]+=[\w.-]+)").unwrap());

/// The commands that are to be run instead.
pub fn commands(hints: &str) -> Vec<&str> {
    COMMAND.captures_iter(hints).map(|found| found.get(1).unwrap().as_str()).collect()
}

/// Code that has cmd.exe run `command`.
pub fn on_windows(command: &str) -> String {
    format!("batch {}", quoted(command))
}

fn quoted(text: &str) -> String {
    format!("'{}'", text.replace('\'', r"'\''"))
}

/// Code that makes `java` and `javac` apply all proposed changes, if there are any.
pub fn changes(hints: &str, is_on_windows: bool) -> Option<String> {
    let mut steps = Vec::new();
    for found in REPLACEMENT.captures_iter(hints) {
        let new_words = found.get(2).map_or("", |words| words.as_str());
        // But for its backslashes, bash reads a simple command of Windows as Windows does.
        let new_words =
            if is_on_windows { new_words.replace('\\', r"\\") } else { new_words.into() };
        steps.push(format!("replace_text {} {new_words}", quoted(&found[1])));
    }
    steps.extend(VARIABLE.captures_iter(hints).map(|found| format!("export {}", &found[1])));
    if hints.contains("move it to JDK_JAVA_OPTIONS") {
        steps.push("export JDK_JAVA_OPTIONS=$JAVA_TOOL_OPTIONS; unset JAVA_TOOL_OPTIONS".into());
    }
    (!steps.is_empty()).then(|| {
        format!(". \"$0/tests/suite/cases/changed.sh\"; changes() {{ {}; }}", steps.join("; "))
    })
}
