#!/bin/sh
# `make run`: compiles and runs Demo.java with a JDK's own executables on the library just built.
# The JDK is $JDK, or else JDK 8 from conda-forge. It is not changed. $ARGS go to the program.
set -eu

root=$(cd "$(dirname "$0")/../.." && pwd)
jdk=${JDK:-$("$root/packaging/fetch.sh" 8.0.472)}
if [ ! -x "$jdk/bin/javac" ]; then
    echo "$jdk has no bin/javac. Name a JDK's home with: make run JDK=/path/to/jdk8" >&2
    exit 1
fi
jli=$root/target/release/jli
mkdir -p "$root/target/demo"
"$jli" run -- "$jdk/bin/javac" -d "$root/target/demo" "$root/docs/examples/Demo.java"
# xargs splits at blanks and honours quotes, but evaluates nothing.
printf '%s' "${ARGS:-}" | xargs "$jli" run -- "$jdk/bin/java" -cp "$root/target/demo" Demo
