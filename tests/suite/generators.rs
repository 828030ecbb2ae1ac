//! What generated launches are made of. They stay clear of the inputs in docs/differences.md,
//! which `cases/differences.txt` pins.

use proptest::collection::vec;
use proptest::option::weighted;
use proptest::prelude::*;
use proptest::sample::select;

const WORDS: &str = "\
    -cp -classpath --class-path --class-path=lib/* --class-path= lib/* a:lib/*: -jar -jar a.jar \
    a.jar A b.C Hello.java x - -- -version -showversion --show-version -fullversion \
    --full-version --version -help -X --help -server -client -a -b -XXaltjvm=server \
    -XXaltjvm=none -d32 -d64 -Dx=y -Djava.class.path=z -Xss1m -Xss300k -ss2m -mx1g -Xss1x \
    -verbosegc -debug -prof:x -cs -Xfuture -noverify -Xdiag -XshowSettings:vm -splash:s \
    -Djava.awt.headless=true -Djava.awt.headless=no -version:1.7 -version:1..7 \
    -jre-restrict-search -no-jre-restrict-search -p --module-path=m --add-opens --add-modules=m \
    --finalization --illegal-native-access=warn --enable-final-field-mutation --enable-final-field-mutation= \
    --patch-module --enable-native-access -d --describe-module=m --source --source=11 --dry-run \
    --list-modules --validate-modules --show-module-resolution -Xshare:dump @f @f @g @@x @ @none \
    -J-server -J-d64 -J-Dx -J-Xss2m -J-cp -Jlib/* -J -J-jar -Ja.jar -J-version";

#[derive(Clone, Debug)]
pub struct Launch {
    pub program: &'static str,
    pub args: Vec<String>,
    pub variables: Vec<(&'static str, String)>,
    pub jvm_cfg: String,
    pub argument_files: [String; 2],
    pub manifest: String,
    pub deflated: bool,
}

fn word() -> impl Strategy<Value = String> {
    select(WORDS.split(' ').chain(["", "--source 11 -Dx"]).collect::<Vec<_>>())
        .prop_map(String::from)
}

fn text(pieces: &'static [&'static str], most: usize) -> impl Strategy<Value = String> {
    vec(select(pieces), 0..most).prop_map(|pieces| pieces.concat())
}

fn variables() -> impl Strategy<Value = Vec<(&'static str, String)>> {
    let quoted = text(&[" ", " ", "\t", "\"", "'", "-Da", "-cp ", "\\", "#", "@f"], 6);
    let options = prop_oneof![quoted, vec(word(), 0..3).prop_map(|words| words.join(" "))];
    let plain = select(vec![
        ("CLASSPATH", ""),
        ("CLASSPATH", "c:lib/*"),
        ("JDK_ALTERNATE_VM", "client"),
        ("LD_LIBRARY_PATH", "elsewhere"),
        ("_JAVA_SPLASH_FILE", "inherited"),
        ("_JAVA_SPLASH_JAR", "a.jar"),
    ]);
    let options = options.prop_map(|value| ("JDK_JAVA_OPTIONS", value));
    let plain = plain.prop_map(|(name, value)| (name, value.into()));
    vec(prop_oneof![1 => options, 3 => plain], 0..2)
}

fn jvm_cfg() -> impl Strategy<Value = String> {
    let flag = || select(&["-server", "-client", "-a", "-b", "xa", "#c"][..]);
    let kind = select(
        &["KNOWN", "KNOWNx", "IGNORE", "WARN", "ERROR", "ALIASED_TO", "IF_SERVER_CLASS", "odd", ""]
            [..],
    );
    let line = (flag(), select(&[" ", "\t "][..]), kind, weighted(0.6, flag())).prop_map(
        |(flag, gap, kind, target)| format!("{flag}{gap}{kind} {}\n", target.unwrap_or_default()),
    );
    weighted(0.3, vec(line, 0..5)).prop_map(|lines| {
        lines.map_or("-server KNOWN\n-client IGNORE\n".into(), |lines| lines.concat())
    })
}

fn argument_file() -> impl Strategy<Value = String> {
    // A comment gets a line of its own, since one that touches an argument is a listed difference.
    let pieces = &[
        "-Da",
        "-Db",
        "t",
        " ",
        "\t",
        "\n",
        "\r\n",
        "\x0c",
        "\x0b",
        "\"",
        "'",
        "\\",
        "\\n",
        "\\\n",
        "é",
        "x\n#c\"\n",
        "@g",
    ];
    prop_oneof![text(pieces, 12), vec(word(), 0..4).prop_map(|words| words.join("\n"))]
        .prop_map(|text| text + "\n")
}

fn manifest() -> impl Strategy<Value = String> {
    let line = select(
        &[
            "Main-Class: A",
            "splashscreen-image: i",
            "SplashScreen-Image: ",
            "JRE-Version: 1.7",
            "A: b",
            " c",
            " ",
            "",
            "A:",
            "A",
            ": ",
            "A: \0",
        ][..],
    );
    vec((line, select(&["\n", "\r\n", "\r"][..])), 0..5)
        .prop_map(|lines| lines.iter().flat_map(|&(line, end)| [line, end]).collect())
}

prop_compose! {
    pub fn launch()(
        program in select(&["java", "java", "java", "javac", "jar"][..]),
        mut args in vec(word(), 0..6),
        module in weighted(0.1, select(vec![vec!["-m", "m/A"], vec!["--module=m"], vec!["-m"]])),
        variables in variables(),
        jvm_cfg in jvm_cfg(),
        argument_files in [argument_file(), argument_file()],
        manifest in manifest(),
        deflated in any::<bool>(),
    ) -> Launch {
        // Last, since what follows a module is a listed difference.
        args.extend(module.into_iter().flatten().map(String::from));
        Launch { program, args, variables, jvm_cfg, argument_files, manifest, deflated }
    }
}
