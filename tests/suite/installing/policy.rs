//! The settings of a user and of the machine, and `jli config`.

use serde_json::{Value, json};

use crate::site::{APP, Run, Site, VERSION_ONE, assert_has, is_root};
use crate::support::jdk::{Jdk, Side};
use crate::support::{fixtures, write};

const USERS_FILE: &str = ".config/jli/jli.conf";

impl Site {
    /// With a JDK of its own on our library, and no variable for a setting.
    fn for_settings(jdk: &'static Jdk) -> Self {
        let mut site = Self::with_own_jdk(jdk, Side::Ours);
        site.start = "";
        std::fs::create_dir(site.path("etc")).unwrap();
        site
    }

    /// Shell code for which the site is the user's home, and its folder `etc` is the machine's.
    fn on_own_machine(&self, script: &str) -> std::process::Command {
        let mut shell = self
            .isolated("--mount", &format!("mount --bind etc /etc; unset JLI_CACHE_DIR; {script}"));
        shell.env("HOME", self.name());
        shell
    }
}

fn the_order_is_variable_user_jdk_machine(jdk: &'static Jdk) {
    let site = Site::for_settings(jdk);
    let conf_of_jdk = site.home.join("lib/jli.conf");
    for (change, variable, value, source, file) in [
        (":", "", "on", "default", None),
        (
            "jli config set --machine JLI_HINTS=off",
            "",
            "off",
            "machine",
            Some("/etc/jli.conf".into()),
        ),
        ("echo JLI_HINTS=on >$JAVA_HOME/lib/jli.conf", "", "on", "jdk", Some(conf_of_jdk.clone())),
        ("umask 0; jli config set JLI_HINTS=off", "", "off", "user", Some(site.path(USERS_FILE))),
        (":", "on", "on", "variable", None),
        ("jli config unset JLI_HINTS", "", "on", "jdk", Some(conf_of_jdk.clone())),
    ] {
        site.on_own_machine(change).prints();
        let run = |script| site.on_own_machine(script).env("JLI_HINTS", variable).outcome();
        assert_eq!(run("java -jar absent").contains("hint: "), value == "on", "{change}");
        let all = site.on_own_machine("jli config --json").env("JLI_HINTS", variable).prints();
        let all: Value = serde_json::from_str(&all).unwrap();
        assert_eq!(
            all[0],
            json!({"name": "JLI_HINTS", "value": value, "source": source, "file": file})
        );
    }
    let said = site
        .on_own_machine("jli config set --machine JLI_HINTS=off JLI_START=auto; jli config")
        .prints();
    assert_has(&said, &format!("JLI_HINTS=on from {} applies here", conf_of_jdk.display()));
    assert_has(&said.replace(' ', ""), "JLI_START=autofrom/etc/jli.conf\n");
    assert_has(&site.on_own_machine("jli config set JLI_START=fast").outcome(), "status: 2");
}

fn a_users_file_keeps_its_other_lines_and_its_link(jdk: &'static Jdk) {
    let site = Site::for_settings(jdk);
    write(site.path("dotfiles/jli.conf"), "# mine\nJLI_HINTS=off\n");
    let script = "mkdir -p other/jli; ln -s ../../dotfiles/jli.conf other/jli; export XDG_CONFIG_HOME=$PWD/other
        jli config set JLI_WILDCARDS=sorted >/dev/null; cat dotfiles/jli.conf; java -jar absent 2>&1 || :";
    assert_eq!(
        site.on_own_machine(script).prints(),
        "# mine\nJLI_HINTS=off\nJLI_WILDCARDS=sorted\nError: Unable to access jarfile absent\n"
    );
}

fn a_file_that_another_user_can_change_does_not_count(jdk: &'static Jdk) {
    let sudo = if is_root() { "" } else { "sudo" };
    for (file, damage) in [
        ("etc/jli.conf", "chmod o+w etc/jli.conf"),
        ("etc/jli.conf", &format!("{sudo} chown 65534 etc/jli.conf")),
        (USERS_FILE, "chmod o+w .config/jli/jli.conf"),
        (USERS_FILE, "chmod o+w .config"),
        (
            USERS_FILE,
            "mkdir -m 777 open; mv .config/jli/jli.conf open; ln -s $PWD/open/jli.conf .config/jli",
        ),
    ] {
        let site = Site::for_settings(jdk);
        write(site.path(file), "JLI_HINTS=off");
        site.shell(damage).prints();
        let outcome = site.on_own_machine("java -jar absent").outcome();
        assert_eq!(
            outcome.matches("jli.conf is ignored: another user can change").count(),
            1,
            "{outcome}"
        );
        assert_has(&outcome, "hint: ");
    }
}

fn a_bad_file_gives_one_warning(jdk: &'static Jdk) {
    let site = Site::for_settings(jdk);
    write(site.path("etc/jli.conf"), "\u{feff}# ours\r\nJLI_START=fast\r\nnonsense\r\n");
    site.shell("mkdir -p .config/jli; mkfifo .config/jli/jli.conf").prints();
    let outcome = site.on_own_machine(&format!("java {APP}")).outcome();
    assert_has(&outcome, VERSION_ONE);
    assert_has(
        &outcome,
        "Warning: line 2 of /etc/jli.conf is ignored: JLI_START=fast: expected stock or",
    );
    assert_has(&outcome, "jli/jli.conf is ignored: it is not a file");
    assert_eq!(outcome.matches("Warning").count(), 2, "{outcome}");
}

fn the_cache_may_lie_in_each_users_home(jdk: &'static Jdk) {
    let site = Site::for_settings(jdk);
    write(site.path("etc/jli.conf"), "JLI_START=cached\nJLI_CACHE_DIR=~/cache\n");
    site.on_own_machine(&format!("jli cache warm -- java {APP}")).outcome();
    site.on_own_machine(&format!("java {APP}")).says(&format!("using {}/cache/", site.name()));
    assert_eq!(site.on_own_machine(&format!("unset HOME; java {APP}")).prints(), VERSION_ONE);
    assert!(!site.path("~").exists());
}

fn without_files_two_calls_are_added_and_the_options_are_stocks(jdk: &'static Jdk) {
    let site = Site::for_settings(jdk);
    let probe = format!("java -cp {}/classes Act options", fixtures::FOLDER.display());
    let script = format!(
        "strace -f -qq -o trace -e trace=%file {probe}; grep -c -e '\"/etc/jli' -e '/.config' trace"
    );
    assert_eq!(site.on_own_machine(&script).prints(), "[]\n2\n");
}

on_jdks! {
    the_order_is_variable_user_jdk_machine: JDK_11, JDK_25;
    a_users_file_keeps_its_other_lines_and_its_link: JDK_25;
    a_file_that_another_user_can_change_does_not_count: JDK_25;
    a_bad_file_gives_one_warning: JDK_8, JDK_25;
    the_cache_may_lie_in_each_users_home: JDK_25;
    without_files_two_calls_are_added_and_the_options_are_stocks: JDK_25;
}
