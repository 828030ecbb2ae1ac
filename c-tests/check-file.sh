#!/bin/sh
# Checks a built library's SONAME, symbols, versions and size.
set -eu

expected=$({
    for name in Launch ManifestIterate ReportMessage ReportErrorMessage ReportErrorMessageSys \
        ReportExceptionDescription SetTraceLauncher GetStdArgs GetStdArgc; do
        echo "JLI_$name@@SUNWprivate_1.1"
    done
    for name in InitArgProcessing AddArgsFromEnvVar PreprocessArg GetAppArgIndex List_new List_add \
        MemAlloc StringDup MemFree; do
        echo "JLI_$name"
    done
} | sort)
fail() { echo "$1: $2" >&2 && exit 1; }

[ "$(readelf -W --dyn-syms "$1" | awk '$5 == "GLOBAL" && $7 != "UND" { print $8 }' | sort)" = "$expected" ] || fail "$1" "wrong exports"
readelf -d "$1" | grep -q 'soname: \[libjli.so\]' || fail "$1" "wrong SONAME"
readelf -d "$1" | grep -q NODELETE || fail "$1" "can be unloaded"
[ "$(wc -c <"$1")" -lt $((1280 * 1024)) ] || fail "$1" "1.25 MiB or larger"
! grep -aqE 'clap_builder|serde_json' "$1" || fail "$1" "holds the jli command's dependencies"
