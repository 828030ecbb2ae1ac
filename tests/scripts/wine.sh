#!/bin/sh
# Runs a Windows program under Wine, in a prefix of the tests' own. Usage: wine.sh PROGRAM ARGUMENT...
# WINEPREFIX names the prefix, which is made if need be. CODE_PAGE=932 gives Japanese for 1252.
# WINE_CRASHES names a file that gains a line if Wine itself crashes.
set -eu

# A randomly placed heap now and then covers an address that Wine needs, and Wine ends with status 1.
[ -n "${HAS_FIXED_ADDRESSES:-}" ] || HAS_FIXED_ADDRESSES=1 exec setarch --addr-no-randomize "$0" "$@"

root=$(cd "$(dirname "$0")/../.." && pwd)
export WINEPREFIX="${WINEPREFIX:?}" WINEDEBUG="${WINEDEBUG:--all}" LC_ALL=C.UTF-8
# Only a window needs Wine's desktop, which takes a second to start.
desktop=
[ -n "${DISPLAY:-}" ] || desktop=,explorer.exe
# Wine's own C runtime buffers stderr differently, so one beside the program is preferred.
export WINEDLLOVERRIDES="mscoree,mshtml,winemenubuilder.exe$desktop=;ucrtbase=n,b"

# The first program starts Wine's services, which must not keep a test's pipes open. They end, and
# the server with them, a minute after the last program.
(
    flock 9
    if [ ! -d "$WINEPREFIX" ]; then
        wineboot --init && winecfg -v win10
        mkdir "$WINEPREFIX/locales"
        localedef -i ja_JP -f UTF-8 "$WINEPREFIX/locales/ja_JP.UTF-8"
        "$root/c-tests/cross-cc.sh" windows-x86_64 -shared "$root/c-tests/windows/bcryptprimitives.c" \
            -o "$WINEPREFIX/drive_c/windows/system32/bcryptprimitives.dll"
        wineserver --wait
    fi 9>&-
    if wineserver --persistent=60 9>&-; then wineboot 9>&-; fi
) 9>"$WINEPREFIX.lock" </dev/null >>"$WINEPREFIX.log" 2>&1

[ "${CODE_PAGE:-1252}" = 1252 ] || export LOCPATH="$WINEPREFIX/locales" LC_ALL=ja_JP.UTF-8
status=0
wine "$@" || status=$?
# Wine turns a program's own crash into a status of Windows, and never into this signal, SIGSEGV.
[ "$status" != 139 ] || echo "$*" >>"${WINE_CRASHES:-/dev/null}"
exit "$status"
