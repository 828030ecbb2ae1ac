//! Debian's tools that rewrite classes give stock's results on a warm cache.

use crate::site::{Run, Site, assert_has};
use crate::support::ROOT;
use crate::support::jdk::Jdk;

const LIBRARIES: &str = "mockito-core byte-buddy byte-buddy-agent objenesis aspectjweaver";

/// Returns the options that name its class path.
fn with_program(jdk: &'static Jdk) -> (Site, String) {
    let site = Site::new(jdk);
    let jars: String =
        LIBRARIES.split(' ').map(|name| format!(":/usr/share/java/{name}.jar")).collect();
    let script = format!(
        r#"cp -r "$SOURCES" program; mkdir program/mockito-extensions
           echo mock-maker-inline >program/mockito-extensions/org.mockito.plugins.MockMaker
           javac -g -nowarn --release 8 -Xlint:-options -cp {jars} program/*.java
           jar cf app.jar -C program .; jar xf /usr/share/java/org.jacoco.agent.jar jacocoagent.jar"#
    );
    let sources = format!("{ROOT}/tests/programs/rewriting");
    site.shell(&script).env("SOURCES", sources).env("JLI_START", "stock").prints();
    (site, format!("-cp app.jar{jars}"))
}

fn mockito_mocks_a_final_class(jdk: &'static Jdk) {
    let (site, class_path) = with_program(jdk);
    let args = format!("{class_path} Mocking");
    site.warm(&args);
    site.java(&args).says("has got an agent");
    assert_has(&site.equals_stock(&args), "mocked, hello world");
}

fn agents_rewrite_a_class_that_has_been_archived(jdk: &'static Jdk) {
    let (site, class_path) = with_program(jdk);
    let program = format!("--add-opens=java.base/java.lang=ALL-UNNAMED {class_path} Greeter");
    site.warm(&program);
    site.assert_archived("app.jar", &program);

    let weaving = format!("-javaagent:/usr/share/java/aspectjweaver.jar {program}");
    assert_has(&site.equals_stock(&weaving), "woven HELLO WORLD");

    let covering =
        format!("-javaagent:jacocoagent.jar=append=false,sessionid=one,includes=Greeter {program}");
    let [stock, ours] = [site.stock(&covering), site.java(&covering)].map(|mut java| {
        assert_eq!(java.prints(), "hello world\n");
        // The header, with the session's name and its two times, takes 27 bytes.
        std::fs::read(site.path("jacoco.exec")).unwrap().split_off(27)
    });
    assert!(ours == stock && ours.windows(7).any(|name| name == b"Greeter"), "{stock:?} {ours:?}");
}

on_jdks! {
    mockito_mocks_a_final_class: JDK_17;
    agents_rewrite_a_class_that_has_been_archived: JDK_17;
}
