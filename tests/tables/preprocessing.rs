//! Argument files, `JDK_JAVA_OPTIONS` and shebang lines.

use jli_core::command::preprocess::Preprocessor;
use jli_core::release::JDK_25;
use jli_core::report::failure::Failure;

use crate::{folder_with, joined, write};

/// The expanded arguments, and the index past the main one.
fn expand(variable: &str, args: &[String]) -> Result<String, Failure> {
    let mut preprocessor = Preprocessor::new(&JDK_25.syntax);
    let mut all = preprocessor.variable(b"V", variable.as_bytes(), &|| &JDK_25)?;
    for arg in args {
        let replacement = preprocessor.argument(arg.as_bytes(), true, &|| &JDK_25)?;
        all.extend(replacement.unwrap_or_else(|| vec![arg.as_str().into()]));
    }
    Ok(format!("{} | {}", joined(&all), preprocessor.app_arg_index()))
}

#[test]
fn expansion() {
    let folder = folder_with("");
    let prefix = format!("@{}/", folder.path().display());
    write(&folder.path().join("options"), "\u{feff}-Da\r\n\r\n# note\r\n-Db");
    write(&folder.path().join("main"), "-jar a.jar @nested");
    for (variable, args, expected) in [
        ("", "-Dx", "-Dx | -1"),
        ("", "%options,A,%options", "-Da -Db A %options | 4"),
        ("", "-cp,A,B", "-cp A B | 4"),
        ("", "%main,%main", "-jar a.jar @nested %main | 3"),
        ("", "@@x", "@x | 2"),
        ("", "--disable-@files,%options", "--disable-@files %options | 3"),
        ("", "--source 11 -Dx,script", "--source 11 -Dx script | 5"),
        ("-Dv='1' %options", "A", "-Dv=1 -Da -Db A | 5"),
        ("A", "B", "Error: Cannot specify main class in environment variable V"),
        ("-version", "B", "Error: Option -version is not allowed in environment variable V"),
        ("'a", "B", "Error: Unmatched quote in environment variable V"),
        ("", "@/absent/file", "Error: could not open `/absent/file'"),
    ] {
        let words: Vec<_> = args.split(',').map(|arg| arg.replace('%', &prefix)).collect();
        let found = expand(&variable.replace('%', &prefix), &words)
            .unwrap_or_else(|failure| String::from_utf8(failure.text).unwrap());
        assert_eq!(found.replace(&prefix, "%"), expected, "{variable} {args}");
    }
}
