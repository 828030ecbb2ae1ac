//! Which archive a launch uses, and when it records.

use jli_core::start::look_up::decision::{Decision, EntryFacts, Scope, decide, falls_short};
use jli_core::start::stored::{BuildFailure, Miss, Notes};

const ALL: Option<Scope> = Some(Scope::AllJars);
const KNOWN: Option<Scope> = Some(Scope::JarsOfOtherArchives);

fn changed() -> Miss {
    Miss::Changed("a.jar".into())
}

/// The words say what an entry is. A number gives it a fitting archive with so many classes.
fn entry(words: &str) -> EntryFacts {
    let has = |word: &str| words.split(' ').any(|own| own == word);
    let failure = [
        ("failed", BuildFailure::NoRoom),
        ("slow", BuildFailure::TooSlow),
        ("visited", BuildFailure::GotAgent),
        ("agent", BuildFailure::LoadsAgent),
    ];
    let failure = failure.into_iter().find(|(word, _)| has(word)).map(|(_, why)| why);
    let misfit = [("changed", changed()), ("refused", Miss::RefusedBefore)];
    let misfit = misfit.into_iter().find(|(word, _)| has(word)).map(|(_, miss)| Err(miss));
    let archive = words.split(' ').find_map(|word| word.parse().ok()).map(Ok).or(misfit);
    EntryFacts {
        is_own: has("own"),
        is_recent: has("recent"),
        has_archive: archive.is_some(),
        usable: archive.unwrap_or(Err(failure.clone().map_or(Miss::NoArchive, Miss::Unbuilt))),
        failure,
    }
}

#[test]
fn one_rule_says_when_to_record() {
    let failed = || Err(Miss::Unbuilt(BuildFailure::NoRoom));
    let many = ["1 recent"; 20].join(",");
    for (entries, short_runs, archive, record) in [
        // The first run, and one while its record waits.
        ("", 0, Err(Miss::NoArchive), ALL),
        ("own recent", 0, Err(Miss::NoArchive), ALL),
        // The launch's own archive, until a run falls short.
        ("own 5 recent", 0, Ok(0), None),
        ("own 5 recent", 1, Ok(0), ALL),
        ("9,own 5", 0, Ok(1), None),
        ("own changed", 0, Err(changed()), ALL),
        ("own refused", 9, Err(Miss::RefusedBefore), None),
        // A jar has changed.
        ("changed recent", 0, Err(changed()), KNOWN),
        ("changed recent", 1, Err(changed()), ALL),
        ("3,changed,7,5", 0, Ok(2), None),
        ("3,changed,7,5", 1, Ok(2), ALL),
        // Jars that keep changing wait longer.
        ("changed recent,3 recent", 1, Ok(1), None),
        ("changed recent,3 recent", 2, Ok(1), ALL),
        (&many, 7, Ok(19), None),
        (&many, 8, Ok(19), ALL),
        ("recent", 0, Err(Miss::NoArchive), None),
        ("failed recent", 0, Err(Miss::NoArchive), None),
        ("failed recent", 1, Err(Miss::NoArchive), ALL),
        // A failure is tried again after an hour, unless it would come again.
        ("own failed recent", 9, failed(), None),
        ("own failed", 0, failed(), ALL),
        ("own 5 failed recent", 9, Ok(0), None),
        ("5,own agent", 9, Err(Miss::Unbuilt(BuildFailure::LoadsAgent)), None),
        ("own slow", 9, Err(Miss::Unbuilt(BuildFailure::TooSlow)), None),
        ("5,own visited", 0, Err(Miss::Unbuilt(BuildFailure::GotAgent)), ALL),
        ("5,agent", 0, Err(Miss::NoArchive), KNOWN),
        ("own 5,agent", 0, Ok(0), None),
    ] {
        let facts = Vec::from_iter(entries.split_terminator(',').map(entry));
        assert_eq!(
            decide(&facts, short_runs),
            Decision { archive, record },
            "{entries} after {short_runs}"
        );
    }
}

#[test]
fn a_run_falls_short_by_many_classes_that_no_record_has_explained() {
    for (archived, others, unavoidable, is_short) in [
        (500, 99, &[][..], false),
        (500, 100, &[], true),
        (9000, 400, &[], false),
        (1500, 3000, &[3100], false),
        (1500, 3000, &[200, 2950], false),
        (1500, 3000, &[2000], true),
        (1500, 3000, &[5000], true),
    ] {
        assert_eq!(
            falls_short(archived, others, unavoidable),
            is_short,
            "{archived} {others} {unavoidable:?}"
        );
    }
}

#[test]
fn a_shortfall_lasts_until_it_is_recorded_or_stops_coming() {
    let mut notes = Notes::default();
    let mut after = |count, fell_short, has_recorded| {
        (0..count).for_each(|_| notes.count_run("key", fell_short, has_recorded));
        notes.short_runs("key")
    };
    assert_eq!([after(2, true, false), after(15, false, true), after(1, true, true)], [2, 2, 0]);
    assert_eq!([after(1, true, false), after(16, false, true)], [1, 0]);
}
