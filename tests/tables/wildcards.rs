//! Class path wildcards.

use jli_core::command::wildcards;

use crate::folder_with;

#[test]
fn expansion() {
    let folder = folder_with(
        "l/b.jar l/A.JAR l/c.Jar l/.h.jar l/x:y.jar l/d/e.jar none/a star/* star/a.jar",
    );
    let base = folder.path().to_str().unwrap();
    for (class_path, expected) in [
        ("%/l/*", "%/l/.h.jar:%/l/A.JAR:%/l/b.jar"),
        (":a:%/l/d//*::", ":a:%/l/d//e.jar::"),
        ("%/l/*.jar:%/l*:%/l/**", "%/l/*.jar:%/l*:%/l/**"),
        ("%/none/*:%/absent/*", "%/none/*:%/absent/*"),
        ("%/star/*", "%/star/*"),
    ] {
        let expanded = wildcards::expand(class_path.replace('%', base).as_bytes(), true);
        assert_eq!(String::from_utf8(expanded).unwrap().replace(base, "%"), expected);
    }
}
