#!/bin/bash
# Runs the C harness, which the Makefile has built into $1, on copies of real JDKs: first on the
# stock library, to prove the expectations, then on ours ($2).
set -eu

built=$(realpath "$1") library=$(realpath "$2") here=$(cd "$(dirname "$0")" && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"
# shellcheck source=c-tests/expect.sh
. "$here/expect.sh"

jar_with_manifest() {
    mkdir -p META-INF
    printf '%b' "$2" >META-INF/MANIFEST.MF
    "$home/bin/jar" cfM "$1" META-INF -C "$home/classes" .
}

common_checks() {
    expect 0 'exports work' "$home/bin/exports" good.jar bad.jar
    expect 0 "$home/lib/libjli.so" "$home/bin/launcher" -cp good.jar Act library
    expect 42 '' "$home/bin/launcher" -cp good.jar Act exit 42
    expect 0 'example full version "1.0"' "$home/bin/launcher" -fullversion
    expect 0 'Usage: launcher' "$home/bin/launcher" -help
    expect 0 '[-Dapplication.home='"$home"', -Dtool=yes, -Dx]' "$home/bin/tool" options -J-Dx -J-cp -Jgood.jar
    expect 1 'should not be followed by a space' "$home/bin/tool" -J

    local host=("$home/bin/host" "$home/lib/libjli.so")
    expect 0 'hello 1|returned 0|closed 0' "${host[@]}" -cp good.jar Hello a
    expect 0 '(null) full version "(null)"|returned 0' "${host[@]}" -fullversion
    expect 0 'returned 1|closed 0' "${host[@]}" -cp
    expect 0 'returned 1|closed 0' "${host[@]}" -cp good.jar Act throw
    expect 1 'Unable to access jarfile' "${host[@]}" -jar absent.jar
    expect 0 'file too short|returned 6' "${host[@]}" -XXaltjvm=./text
    expect 0 'undefined symbol: JNI_GetCreatedJavaVMs|returned 6' "${host[@]}" -XXaltjvm="$built/lacking"
    expect 1 'Could not create the Java Virtual Machine' "${host[@]}" -XXaltjvm="$built/fake" A
}

checks_of_ours() {
    local valgrind=(valgrind -q --error-exitcode=77 --suppressions="$here/valgrind.supp")
    expect 0 'exports work' "${valgrind[@]}" --leak-check=full --errors-for-leak-kinds=definite "$home/bin/exports" good.jar bad.jar
    expect 0 'hello 0|returned 0' "$built/$flavour/host" "$home/lib/libjli.so" -cp good.jar Hello
    expect 1 'Could not create the Java Virtual Machine' env TWICE=1 "$home/bin/host" "$home/lib/libjli.so" -cp good.jar Hello
    # A real VM drowns valgrind in reports of its own, and its options are leaked on purpose.
    expect 1 'option -Dsun.java.command=good.jar a' "${valgrind[@]}" "$home/bin/launcher" -XXaltjvm="$built/fake" -jar good.jar a
    expect 1 'option -Dx' "${valgrind[@]}" "$home/bin/tool" -J-XXaltjvm="$built/fake" -J-Dx -cp '*'
    expect 0 'returned 6|closed 0' "${valgrind[@]}" "$home/bin/host" "$home/lib/libjli.so" -XXaltjvm=./text
}

mkdir text
echo >text/libjvm.so
for version in 8.0.472 25.0.2; do
    cp -a "$("$here/../packaging/fetch.sh" $version)" $version
    if [ $version = 8.0.472 ]; then home=$work/$version flavour=classic; else home=$work/$version/lib/jvm flavour=modular; fi
    cp "$built/$flavour"/* "$home/bin"
    mkdir "$home/classes"
    "$home/bin/javac" -d "$home/classes" "$here"/../tests/java/classic/{Act,Hello}.java
    jar_with_manifest good.jar 'Main-Class: Hel\r\n lo\r\nmain-class: a: b\r\n\r\nName: x\r\n'
    jar_with_manifest bad.jar 'A: b\nbad\n'
    subject="stock $version"
    common_checks
    subject="our $version"
    cp --remove-destination "$library" "$home/lib/libjli.so"
    common_checks
    checks_of_ours
done
conclude c-tests
