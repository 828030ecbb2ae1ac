# shellcheck shell=bash disable=SC2034 # the cases use these names
# What the cases for Windows may use, beside or in place of ../prelude.sh.

# shellcheck source=tests/suite/cases/prelude.sh
. "$0/tests/suite/cases/prelude.sh"
export FEATURE
WINE=$0/tests/scripts/wine.sh
HERE=$(printf 'Z:%s' "$PWD" | tr / '\134')
rm fake && cp -a "$HARNESS/fake" fake

wine() { "$WINE" "$@"; }
tool() { wine "$JAVA_HOME/bin/$1.exe" "${@:2}"; }
jli() { JLI_STATE_DIR="$HERE\\state" wine "$BUILD/jli.exe" "$@"; }
fake() { JDK_ALTERNATE_VM=./fake "$@"; }
japanese() { CODE_PAGE=932 "$@"; }

# As a script, so that a proposed change can be applied to it.
mkdir scripts
# shellcheck disable=SC2016 # expanded by that script
printf '#!/bin/sh\nexec "%s" "$JAVA_HOME/bin/java.exe" "$@"\n' "$WINE" >scripts/java
chmod +x scripts/java
PATH=$PWD/scripts:/usr/bin:/bin

own_jdk() {
    cp -al "$PREFIX" jdk
    JAVA_HOME=$PWD/jdk
}

# Starts a program of the JDK with exactly this command line, and prints its whole status.
line() { PROGRAM=Z:$JAVA_HOME/bin/${PROGRAM:-java}.exe LINE=$1 wine "$HARNESS/raw.exe"; }

# Has cmd.exe run a line, with the JDK on its path.
batch() {
    printf '@set PATH=%s\\bin\r\n@%s\r\n' "$(printf 'Z:%s' "$JAVA_HOME" | tr / '\134')" "$1" >line.bat
    wine cmd /c line.bat
}

# Adds programs of the harness to the bin folder of ./jdk.
with() {
    [ -e jdk ] || own_jdk
    for name; do cp "$HARNESS/$name.exe" jdk/bin; done
}

# Makes a folder look like a JRE of JDK 8, with our launcher and a fake VM.
jre_8() {
    mkdir -p "$1/bin/server" "$1/lib/amd64"
    touch "$1/bin/java.dll"
    cp fake/jvm.dll "$1/bin/server"
    echo '-server KNOWN' >"$1/lib/amd64/jvm.cfg"
    launcher_8 "$1"
}

launcher_8() {
    mkdir -p "$1/bin"
    cp "$BUILD/jli.dll" "$HARNESS/tool8.exe" "$1/bin"
    cp "$HARNESS/launcher8.exe" "$1/bin/launcher.exe"
}

# Sets a value below the JREs' key, in the hive HKLM or HKCU: register HIVE SUBKEY NAME VALUE
JRE_KEY='Software\JavaSoft\Java Runtime Environment'
register() { wine reg add "$1\\$JRE_KEY${2:+\\$2}" /f /v "$3" /d "$4" >/dev/null; }
unregister() { for hive in HKLM HKCU; do wine reg delete "$hive\\$JRE_KEY" /f &>/dev/null; done; true; }

# Runs a function of this shell with a screen. Wine's desktop belongs to a prefix, so it gets a copy.
on_screen() {
    Xvfb -displayfd 3 3>display 2>/dev/null &
    local screen=$!
    until [ -s display ]; do sleep 0.1; done
    cp -al "$WINEPREFIX" prefix
    WINEPREFIX=$PWD/prefix DISPLAY=:$(<display) "$@"
    WINEPREFIX=$PWD/prefix wineserver --kill
    kill $screen
}

stock_jdk() {
    PREFIX=$PREFIX/../STOCK own_jdk
}

listing() { (cd jdk && find bin -maxdepth 1 -iname '*jli*' -exec sha256sum {} + | sort); }
