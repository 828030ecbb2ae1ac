//! Why two launches have different entries.

use jli_core::start::recipe::Recipe;

use super::shown;

pub struct Difference {
    pub subject: &'static str,
    pub here: String,
    pub there: String,
}

pub fn between(here: &Recipe, there: &Recipe) -> Vec<Difference> {
    let same = here.class_path_entries().zip(there.class_path_entries());
    let common_entries = same.take_while(|(ours, theirs)| ours == theirs).count();
    let pairs = facts(here, common_entries).into_iter().zip(facts(there, common_entries));
    let differing = pairs.filter(|(here, there)| here != there);
    differing.map(|((subject, here), (_, there))| Difference { subject, here, there }).collect()
}

/// All that is in the key. Of the class path it has the first entry that is not a common one.
fn facts(recipe: &Recipe, common_entries: usize) -> [(&'static str, String); 10] {
    let or_none = |text: &[u8]| if text.is_empty() { "none".into() } else { shown(text) };
    let class_path = match recipe.class_path_entries().nth(common_entries) {
        Some(entry) => format!("entry {} is {}", common_entries + 1, shown(entry)),
        None => format!("{common_entries} entries"),
    };
    let folders =
        if recipe.may_skip_folders { "passed over" } else { "none, or kept for an agent" };
    [
        ("program", shown(&recipe.program)),
        ("JDK", recipe.root.display().to_string()),
        ("versions of jli and the VM", shown(&recipe.variant)),
        ("class path", class_path),
        ("module path", or_none(&recipe.module_path)),
        ("working directory", recipe.folder_in_key().display().to_string()),
        ("object layout", or_none(&recipe.layout.join(&b' '))),
        ("locale", or_none(&recipe.locale)),
        ("the JDK's own archive", if recipe.stock_shares { "present" } else { "absent" }.into()),
        ("folders before jars", folders.into()),
    ]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_class_path_differs_at_its_first_other_entry() {
        let recipe =
            |class_path: &str| Recipe { class_path: class_path.into(), ..Recipe::default() };
        for (here, there, expected) in [
            ("/a:/b", "/a:/b", vec![]),
            ("/a:/b:/c", "/a:/x:/y", vec!["entry 2 is /b | entry 2 is /x"]),
            ("/a", "/a:/b", vec!["1 entries | entry 2 is /b"]),
        ] {
            let found = between(&recipe(here), &recipe(there));
            assert_eq!(
                Vec::from_iter(found.iter().map(|one| format!("{} | {}", one.here, one.there))),
                expected
            );
        }
    }
}
