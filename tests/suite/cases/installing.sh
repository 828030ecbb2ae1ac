# shellcheck shell=bash
# What the cases of installing.txt use.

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
