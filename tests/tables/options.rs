//! From arguments to a `Plan`, for `java` and for a tool.

use jli_core::command::invocation::Tool;
use jli_core::command::options::{self, Circumstances, Reading};
use jli_core::command::{Mode, Reports, Stream, Usage};
use jli_core::release::{JDK_8, JDK_11, JDK_25, Release};

use crate::{joined, words};

fn read(release: &Release, tool: Option<&Tool>, args: &str) -> Reading {
    let context = Circumstances {
        release,
        tool,
        application_home: Some(b"/jdk"),
        class_path_variable: None,
        sorted_wildcards: false,
        tracing: false,
        pid: 7,
    };
    options::read(words(args), &context)
}

/// The refusal, or else the VM's options without the launcher's own properties.
fn outcome(mut reading: Reading) -> String {
    reading.plan.vm_options.retain(|option| !option.starts_with(b"-Dsun.java."));
    match reading.refusal {
        Some(refusal) => String::from_utf8(refusal.text).unwrap(),
        None => joined(&reading.plan.vm_options).replace("-Djava.class.path", "CP"),
    }
}

#[test]
fn vm_options() {
    let modern_8 = JDK_8.modernised().unwrap();
    for (release, args, expected) in [
        (&JDK_8, "-Dx A", "CP=. -Dx"),
        (&JDK_25, "-Dx A", "-Dx CP=."),
        (&JDK_8, "-cp a -classpath b A", "CP=. CP=a CP=b"),
        (&JDK_25, "-cp a -jar b.jar -Dx", "CP=a CP=b.jar"),
        (&JDK_11, "-mx1g -verbosegc -cs A", "-Xmx1g -verbose:gc CP=."),
        (&JDK_25, "-p a --add-opens b -m m/C", "--module-path=a --add-opens=b -Djdk.module.main=m"),
        (&JDK_8, "--add-opens=b A", "CP=. --add-opens=b"),
        (modern_8, "--add-opens b --class-path=c A", "CP=. CP=c"),
        (
            modern_8,
            "-p a A",
            "Error: -p needs the module system of Java 9 or later; this is Java 8",
        ),
        (&JDK_25, "-cp -Dx A", "Error: -cp requires class path specification"),
        (&JDK_25, "--source 11 -jar a", "Error: Option -jar is not allowed with --source"),
    ] {
        assert_eq!(outcome(read(release, None, args)), expected, "{args}");
    }
}

#[test]
fn targets() {
    for (release, args, mode, expected) in [
        (&JDK_25, "A -jar b", Mode::Class, "A -jar b"),
        (&JDK_25, "-jar -Dx a.jar -cp", Mode::Jar, "a.jar -cp"),
        (&JDK_8, "-jar -cp c a.jar", Mode::Class, "a.jar"),
        (&JDK_11, "--module=m/C -server", Mode::Module, "m/C -server"),
        (
            &JDK_11,
            "--source 11 f x",
            Mode::Source,
            "jdk.compiler/com.sun.tools.javac.launcher.Main f x",
        ),
    ] {
        let target = read(release, None, args).plan.target.unwrap();
        let found = joined(&[vec![target.name], target.args].concat());
        assert_eq!((target.mode, found.as_str()), (mode, expected), "{args}");
    }
}

#[test]
fn reports() {
    let usage = |usage| Reports { usage: Some(usage), ..Reports::default() };
    let version = Reports { version_then_exit: true, ..Reports::default() };
    for (release, args, expected, is_incomplete) in [
        (&JDK_8, "", usage(Usage::Standard), true),
        (&JDK_25, "", usage(Usage::Concise), true),
        (&JDK_8, "-cp", usage(Usage::Standard), true),
        (&JDK_25, "-X A", usage(Usage::Extra), false),
        (&JDK_25, "-version -bogus", version.clone(), false),
        (&JDK_25, "--version", Reports { stream: Stream::Stdout, ..version }, false),
    ] {
        let plan = read(release, None, args).plan;
        assert_eq!((plan.reports, plan.incomplete), (expected, is_incomplete), "{args}");
    }
}

#[test]
fn tool_mode() {
    let javac = Tool {
        built_in_args: words("-J-ms8m Javac"),
        class_path: words("/lib/tools.jar /classes"),
        expands_wildcards: true,
    };
    let start = "-Dapplication.home=/jdk CP=/jdk/lib/tools.jar:/jdk/classes -Xms8m";
    for (args, options, own) in [
        ("A.java", "", "A.java"),
        ("-J-Xmx1g -cp x -J-Dy -version", " -Xmx1g -Dy", "-cp x -version"),
        ("-cp -J-Dy -jar", " -Dy", "-cp -jar"),
    ] {
        let reading = read(&JDK_8, Some(&javac), args);
        let target = reading.plan.target.clone().unwrap();
        assert_eq!((&*target.name, &*joined(&target.args)), (&b"Javac"[..], own), "{args}");
        assert_eq!(outcome(reading), format!("{start}{options}"), "{args}");
    }
    for (args, error) in [
        ("-J -Dx", "Error: The -J option should not be followed by a space."),
        ("--class-path=", "Error: --class-path= requires class path specification"),
    ] {
        assert_eq!(outcome(read(&JDK_25, Some(&javac), args)), error);
    }
}
