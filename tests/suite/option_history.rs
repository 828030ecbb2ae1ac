//! The hints' table of removed and added options is true of each real JDK.

use jli_core::release::option_history::{ADDED, REMOVED, too_new, too_old};

use crate::support::jdk::{Jdk, Side};
use crate::support::{temporary_folder, transcript};

/// The VM's words for an option that it does not know, as opposed to a bad value.
const REFUSALS: [&str; 4] =
    ["Unrecognized", "is no longer a supported", "is not supported.", "Could not find agent"];

/// A name of the table as a user would give it.
fn example(name: &str) -> String {
    let option = match name {
        "-XX:CMSIncremental*" => "-XX:+CMSIncrementalMode",
        "-XX:CMS*" => "-XX:CMSInitiatingOccupancyFraction=70",
        "-XX:UseCMS*" => "-XX:+UseCMSInitiatingOccupancyOnly",
        "-XX:BiasedLocking*" => "-XX:BiasedLockingStartupDelay=0",
        "-XX:AOTMode" => "-XX:AOTMode=off",
        "-XX:MaxRAM" => "-XX:MaxRAM=1g",
        "--finalization" => "--finalization=enabled",
        _ if name.starts_with("-XX:AOTC") || name.ends_with("AtExit") => &format!("{name}=a"),
        "-Xlog:*" => "-Xlog:gc",
        "--illegal-access" => "--illegal-access=warn",
        "--enable-final-field-mutation" => "--enable-final-field-mutation=ALL-UNNAMED",
        "--illegal-final-field-mutation" => "--illegal-final-field-mutation=warn",
        "--illegal-native-access" => "--illegal-native-access=warn",
        "--sun-misc-unsafe-memory-access" => "--sun-misc-unsafe-memory-access=warn",
        _ if name.ends_with(":*") || name.ends_with("=*") => &name.replace('*', "/tmp"),
        _ if name.ends_with("Size") => &format!("{name}=8m"),
        _ if name.ends_with("Fraction") || name.ends_with("Files") => &format!("{name}=2"),
        _ => &name.replace("-XX:", "-XX:+").replace('*', ""),
    };
    option.into()
}

fn mistakes_on(jdk: &Jdk) -> Vec<String> {
    let folder = temporary_folder();
    let names =
        REMOVED.iter().flat_map(|row| row.names).chain(ADDED.iter().flat_map(|row| row.names));
    let mistake = |name: &&str| {
        let option = example(name);
        let mut java = jdk.command(Side::Stock, "java");
        java.arg("-XX:+UnlockExperimentalVMOptions").arg(&option).arg("-version");
        let output = java.current_dir(folder.path()).output().unwrap();
        let said = transcript(&output);
        let is_refused =
            !output.status.success() && REFUSALS.iter().any(|words| said.contains(words));
        let option = option.as_bytes();
        let gets_hint =
            too_old(option, jdk.feature).is_some() || too_new(option, jdk.feature).is_some();
        (is_refused != gets_hint)
            .then(|| format!("{name} on {}, hint: {gets_hint}\n{said:.300}", jdk.name))
    };
    // Stock 11 and 17 refuse this one by a fault of their own, which ours does not share.
    let is_fixed = |name: &str| name == "--disable-@files" && (11..=17).contains(&jdk.feature);
    names.filter(|name| !is_fixed(name)).filter_map(mistake).collect()
}

pub fn an_option_gets_a_hint_just_where_it_is_refused(jdk: &Jdk) {
    let mistakes = mistakes_on(jdk);
    assert!(mistakes.is_empty(), "{}", mistakes.join("\n"));
}

on_jdks! {
    an_option_gets_a_hint_just_where_it_is_refused: JDK_8, JDK_11, JDK_17, JDK_21, JDK_25;
}
