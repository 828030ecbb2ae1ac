# shellcheck shell=bash disable=SC2034 # the cases use these names
# What every case may use. The arguments are the build's folder, the release, the JDK's prefix,
# and the folder of its jvm.cfg below its home.

BUILD=$1 FEATURE=$2 PREFIX=$3 LIB=$4
# A value of LD_LIBRARY_PATH that causes a re-exec.
OTHER_VM=$PWD/fake/${LIB#jre/}/server

probe() { java "$@" -cp classes Probe; }
hello() { java "$@" -cp classes Hello; }
act() { java -cp classes Act "$@"; }
jli() { JLI_STATE_DIR=$PWD/state "$BUILD/jli" "$@"; }
traced() { _JAVA_LAUNCHER_DEBUG=1 "$@"; }
status() { "$@"; echo "status $?"; }

# Runs on a VM that only prints its options, its stack and the environment.
fake() { JDK_ALTERNATE_VM=$PWD/fake "$@"; }

# Runs a command once for each word of the first argument, which it gets last.
each() {
    local words word
    read -ra words <<<"$1"
    for word in "${words[@]}"; do status "${@:2}" "$word"; done
}

# Runs the steps of Flags.java. Without the VM's counters, a start lasts five seconds, and so outlasts them.
during_start() { JLI_CACHE_DIR=/dev/null java -XX:-UsePerfData -cp classes Flags "$@"; }
after_start() { JLI_CACHE_DIR=/dev/null java -cp classes Flags await-end "$@"; }

# Switches to ./jdk, a copy in which files may be replaced, though not changed in place.
own_jdk() {
    cp -al "$PREFIX" jdk
    JAVA_HOME=$PWD/jdk${JAVA_HOME#"$PREFIX"}
    PATH=$JAVA_HOME/bin:/usr/bin:/bin
}

# Replaces a file below the home of ./jdk with standard input.
replace() {
    [ -e jdk ] || own_jdk
    rm -f "$JAVA_HOME/$1"
    cat >"$JAVA_HOME/$1"
}

cfg() { replace "$LIB/jvm.cfg" < <(printf '%b' "$1"); }

conf() {
    [ -e jdk ] || own_jdk
    find jdk -name libjli.so -not -path '*/bin/*' | while read -r library; do printf '%b' "$1" >"${library%/*}/jli.conf"; done
}

fake_splash() {
    if [ "$FEATURE" = 8 ]; then set -- fake/splash8.so; else set -- fake/splash.so; fi
    replace "$LIB/libsplashscreen.so" <"$1"
}

# Makes JREs for -version: to find, whose java only says how it was called.
other_jres() {
    for name; do
        mkdir -p "jres/$name/bin"
        # shellcheck disable=SC2016 # expanded by that script
        printf '#!/bin/sh\necho "$0 $* [$_JAVA_VERSION_SET] [$_JAVA_SPLASH_FILE]"\n' >"jres/$name/bin/java"
        chmod +x "jres/$name/bin/java"
    done
    export JAVA_VERSION_PATH=$PWD/jres
}

# Runs a program without root's right to read and write everything.
unprivileged() {
    if [ "$(id -u)" = 0 ]; then setpriv --reuid 65534 --regid 65534 --clear-groups "$@"; else "$@"; fi
}

# Runs shell code with mounts of its own, as root or as a user mapped to root.
isolated() {
    if [ "$(id -u)" = 0 ]; then set -- bash -c "$1"; else set -- --map-root-user bash -c "$1"; fi
    unshare --mount "$@"
}
