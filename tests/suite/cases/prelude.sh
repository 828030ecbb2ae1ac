# shellcheck shell=bash disable=SC2034 # the cases use these names
# What every case may use. The arguments are the build's folder, the release and the JDK's prefix.

BUILD=$1 FEATURE=$2 PREFIX=$3
if [ "$FEATURE" = 8 ]; then LIB=jre/lib/amd64; else LIB=lib; fi
# A value of LD_LIBRARY_PATH that causes a re-exec.
OTHER_VM=$PWD/fake/${LIB#jre/}/server

probe() { java "$@" -cp classes Probe; }
hello() { java "$@" -cp classes Hello; }
act() { java -cp classes Act "$@"; }
jli() { "$BUILD/jli" "$@"; }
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
    find jdk -name libjli.so | while read -r library; do printf '%b' "$1" >"${library%/*}/jli.conf"; done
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

tree() { (find jdk -not -type d -printf '%p %i %m %U %s %T@ %l\n' && find jdk -type d) | sort; }
# shellcheck disable=SC2154 # the case sets `before`
unchanged() { [ "$(tree)" = "$before" ] && echo unchanged; }

# Says which library a java executable loads.
ours() {
    if grep -aq '@(#)libjli-rs' "$("${1:-java}" -cp classes Act library)"; then echo on ours; else echo on stock; fi
}

# Puts a jli command into ./other whose library claims another version of the same length.
other_version() {
    mkdir other
    cp "$BUILD/jli" other
    sed "s/libjli-rs [0-9.]*/libjli-rs $1/" "$BUILD/libjli.so" >other/libjli.so
}

# Installs and uninstalls with a fault, such as rename:signal=KILL, at the first call of its kind,
# then at the second, and so on. The JDK must start each time, and the next run finish the job.
at_every_step() {
    local step faults
    faulty() {
        strace -o trace -e "inject=$1:when=$step" "$BUILD/jli" "${@:2}" >/dev/null
        if grep -q 'INJECTED\|killed by' trace; then faults=$((faults + 1)); fi
        if ! { jdk/bin/java -fullversion && jdk/jre/bin/java -fullversion && jli "${@:2}" >/dev/null; }; then echo "BROKEN by $* at $step"; fi
    } 2>/dev/null
    for ((step = 1, faults = 1; faults > 0; step++)); do
        faults=0
        faulty "$1" install jdk --set JLI_HINTS=off
        [ "$(jli status jdk | grep -c ': jli 0[0-9.]*$\|JLI_HINTS=off')" = 4 ] || echo "BROKEN: not installed after $1 at $step"
        faulty "$1" uninstall jdk
        unchanged >/dev/null || echo "BROKEN: not restored after $1 at $step"
        [ $faults = 0 ] || echo "survived $1 at $step"
    done
    [ $step -gt 2 ] || echo "BROKEN: $1 never happened"
}

# Switches the start-up cache on, in ./cache, and puts a jar of our own at ./a.jar.
caching() {
    own_jdk
    # A build starts over if an input's ctime changes, as it does when other cases make links.
    find jdk -type f -path '*/lib/*' \( -name libjvm.so -o -name modules -o -path 'jdk/jre/lib/*.jar' \) \
        -exec sh -c 'for file; do cp -p "$file" copy && mv copy "$file"; done' - {} +
    export JLI_START=cached JLI_CACHE_DIR=$PWD/cache
    cp jars/act.jar a.jar
}

app() { java "$@" -jar a.jar version; }
why() { traced "$@" | grep -a 'Start-up cache'; }

# Waits for the builders.
built() {
    while compgen -G 'cache/*/pending' >/dev/null; do sleep 0.1; done
    flock cache true
}

warmed() { caching && app "$@" >/dev/null && built; }

# Changes the program in ./a.jar, but neither its size, its mtime nor its inode.
rebuild() {
    touch -r a.jar stamp
    cat jars/act-two.jar >a.jar
    touch -r stamp a.jar
}

# The pid of the process that waits for the lock on ./cache.
waiting_builder() { awk -v inode=":$(stat -c %i cache)" '$2 == "->" && $7 ~ inode "$" { print $6; found = 1 } END { exit !found }' /proc/locks; }
