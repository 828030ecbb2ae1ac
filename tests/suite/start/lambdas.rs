//! The dump resolves lambdas against the stand-ins alone, which hold only a part of a program.

use std::fs;

use crate::site::{Run, Site, assert_has};
use crate::support::ROOT;
use crate::support::jdk::Jdk;

fn with_program(jdk: &'static Jdk, script: &str) -> Site {
    let site = Site::new(jdk);
    let mut shell = site.shell(&format!("{script}; jar cf app.jar -C classes ."));
    shell.env("SOURCES", format!("{ROOT}/tests/java/lambdas")).env("JLI_START", "stock").prints();
    site
}

fn a_lambda_works_whichever_class_is_left_out(jdk: &'static Jdk) {
    let site = with_program(jdk, "javac -d classes $SOURCES/Nest.java");
    let args = "-cp first:app.jar lambdas.Nest";
    for left_out in ["Nest", "Nest$Other", "Nest$Value", "Nest$Maker"] {
        site.clear_cache();
        let script = format!(
            "rm -rf first; mkdir -p first/lambdas; cp 'classes/lambdas/{left_out}.class' first/lambdas"
        );
        site.shell(&script).prints();
        site.warm(args);
        site.java(args).says("using");
        assert_has(&site.equals_stock(args), "own private, other's private, made\n");
    }
}

fn the_lambdas_of_a_whole_nest_are_archived(jdk: &'static Jdk) {
    let site = with_program(jdk, "javac -d classes $SOURCES/Nest.java");
    let args = "-cp app.jar lambdas.Nest";
    site.warm(args);
    let report = site.explain(args);
    let made =
        report["loaded_classes"].as_u64().unwrap() - report["archived_classes"].as_u64().unwrap();
    // There are three lambdas, and some releases make one class for method handles.
    assert!(report["hit"] == true && made <= 1, "{report:#}");
}

fn the_dump_resolves_no_dynamic_constant(jdk: &'static Jdk) {
    let script = "asm=--add-exports=java.base/jdk.internal.org.objectweb.asm=ALL-UNNAMED
                  javac $asm -d classes $SOURCES/Constant.java; java $asm -cp classes lambdas.Constant $PWD/effects";
    let site = with_program(jdk, script);
    site.warm("-cp app.jar lambdas.Generated");
    site.assert_archived("app.jar", "-cp app.jar lambdas.Generated");
    // The run that warms, and the two that check the archive.
    assert_eq!(fs::read_to_string(site.path("effects")).unwrap(), "!!!");
}

on_jdks! {
    a_lambda_works_whichever_class_is_left_out: JDK_17, JDK_25;
    the_lambdas_of_a_whole_nest_are_archived: JDK_21, JDK_25;
    the_dump_resolves_no_dynamic_constant: JDK_17, JDK_21;
}
