#!/bin/bash
# Runs the C harness for aarch64, musl-x86_64 or musl-aarch64, in a made-up JDK with fake VMs.
set -eu

here=$(cd "$(dirname "$0")" && pwd)
# shellcheck source=c-tests/expect.sh
. "$here/expect.sh"
subject=$1 fetch=$here/../packaging/fetch.sh
build=$("$here/../packaging/build.sh" "$subject") real_jdk=$("$fetch" 8.0.472)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"
home=$work/jdk

# proot lets an emulated program start another, with no handler registered in the kernel.
case $subject in
aarch64) run=(proot -q "$("$fetch" qemu)/usr/bin/qemu-aarch64-static -L $("$fetch" debian-trixie-arm64-25)") ;;
musl-aarch64) run=(proot -q "$("$fetch" qemu)/usr/bin/qemu-aarch64-static -L $("$fetch" musl-arm64)") ;;
*) run=() ;;
esac
run+=(env -u LD_LIBRARY_PATH LC_ALL=C.UTF-8 LIBJAVA="$home/lib/libjava.so")

compile() {
    "$here/cross-cc.sh" "$subject" -I"$here/../include" -isystem "$real_jdk/include" -isystem "$real_jdk/include/linux" "$@"
}

make_jdk() {
    mkdir -p "$home"/{bin,lib/server,lib/fake} META-INF classes
    cp "$build/libjli.so" "$home/lib"
    echo 'JAVA_VERSION="21.0.1"' >"$home/release"
    printf -- '-server KNOWN\n-fake KNOWN\n' >"$home/lib/jvm.cfg"
    compile -shared -fPIC -Wl,-soname,libjvm.so "$here/exiting_jvm.c" -o "$home/lib/server/libjvm.so"
    compile -shared -fPIC "$here/fake_jvm.c" -o "$home/lib/fake/libjvm.so"
    echo 'int JNI_GetCreatedJavaVMs(void); int use(void) { return JNI_GetCreatedJavaVMs(); }' >java.c
    compile -shared -fPIC java.c -L"$home/lib/server" -ljvm -o "$home/lib/libjava.so"
    patchelf --remove-rpath "$home/lib/libjava.so"
    local link=(-DMODULAR -L"$home/lib" -ljli "-Wl,-rpath,$home/lib")
    compile "$here/../docs/examples/launcher.c" "${link[@]}" -o "$home/bin/java"
    compile "$here/../docs/examples/launcher.c" -DTOOL='"Act"' "${link[@]}" -o "$home/bin/tool"
    compile "$here/exports.c" "${link[@]}" -o "$home/bin/exports"
    compile "$here/host.c" -ldl -o "$home/bin/host"
    "$real_jdk/bin/javac" -d classes "$here/../tests/java/classic/Hello.java"
    printf 'Main-Class: Hel\r\n lo\r\nmain-class: a: b\r\n\r\n' >META-INF/MANIFEST.MF
    "$real_jdk/bin/jar" cfM good.jar META-INF -C classes .
    printf 'A: b\nbad\n' >META-INF/MANIFEST.MF
    "$real_jdk/bin/jar" cfM bad.jar META-INF
    cp good.jar é.jar
}

common_checks() {
    expect 0 '' "$here/check-file.sh" "$build/libjli.so"
    expect 0 'exports work' "${run[@]}" "$home/bin/exports" good.jar bad.jar
    expect 1 'option -Dsun.java.command=good.jar a' "${run[@]}" "$java" -fake -jar good.jar a
    expect 1 'stack 2' "${run[@]}" "$java" -fake -Xss2m A
    expect 1 'option -Dx' "${run[@]}" "$home/bin/tool" -J-fake -J-Dx
    # With this path, a host on musl is not executed again.
    expect 0 'returned 1|closed 0' "${run[@]}" LD_LIBRARY_PATH="$home/lib/server:$home/lib:$home/../lib" "$home/bin/host" "$home/lib/libjli.so" -cp
    # These hints come from the exit handler, on a thread with the C library's default stack.
    expect 1 "no main class|hint: the class's full name is Hello" "${run[@]}" "$java" -cp good.jar hello
    expect 1 'the locale is LC_ALL=C' "${run[@]}" LC_ALL=C "$java" -cp é.jar Hello
    expect 0 'lib/libjli.so: jli ' "${run[@]}" "$build/jli" status --check "$home"
    expect 1 "use jli-$("${run[@]}" "$build/jli" --version | cut -d' ' -f2)-linux-x86_64.tar.gz" "${run[@]}" "$build/jli" install foreign
}

# The number of images of the process that say so.
corrections() { "${run[@]}" _JAVA_LAUNCHER_DEBUG=1 "$@" "$java" -fake A 2>&1 | grep -c 'mustsetenv: TRUE'; }

musl_checks() {
    local prefix=$home/lib/fake:$home/lib:$home/../lib
    expect 1 "LD_LIBRARY_PATH=$prefix|" "${run[@]}" "$java" -fake A
    expect 1 "LD_LIBRARY_PATH=$prefix:|" "${run[@]}" LD_LIBRARY_PATH= "$java" -fake A
    expect 1 "LD_LIBRARY_PATH=$prefix:$home/lib/fake|" "${run[@]}" LD_LIBRARY_PATH="$home/lib/fake" "$java" -fake A
    expect 1 "LD_LIBRARY_PATH=$prefix:${prefix}x|" "${run[@]}" LD_LIBRARY_PATH="${prefix}x" "$java" -fake A
    expect 0 '2|' corrections
    expect 0 '1|' corrections LD_LIBRARY_PATH="$prefix:/x"
    # Without a locale, musl has UTF-8.
    expect 0 'status 1 and 0 hints' count_hints env -u LC_ALL -u LC_CTYPE -u LANG "$java" -cp é.jar Hello
}

# musl asks the search path before the RPATH, and the second execution points it at the JDK's own library.
beside_checks() {
    mv "$home/lib/libjli.so" "$home/bin"
    echo 'int JLI_Launch(void) { return 42; }' >stock.c
    compile -shared -fPIC -Wl,-soname,libjli.so stock.c -o "$home/lib/libjli.so"
    # shellcheck disable=SC2016 # the loader expands it
    patchelf --force-rpath --set-rpath '$ORIGIN:$ORIGIN/../lib' "$java"
    expect 1 "LD_LIBRARY_PATH=$home/lib/fake:$home/lib:$home/../lib|" "${run[@]}" "$java" -fake A
    expect 1 "hint: the class's full name is Hello" "${run[@]}" "$java" -cp good.jar hello
    echo JLI_HINTS=off >"$home/lib/jli.conf"
    expect 0 'status 1 and 0 hints' count_hints "$java" -cp good.jar hello
}

count_hints() {
    local status=0
    "${run[@]}" "$@" 2>errors || status=$?
    echo "status $status and $(grep -c hint: errors) hints"
}

aarch64_checks() {
    expect 1 '0|' corrections
    # With pages of 64 KiB, qemu's SVE instructions fault on memory of the loader that plain loads can read.
    local large_pages=("$("$fetch" qemu)/usr/bin/qemu-aarch64-static" -p 65536 -cpu "max,sve=off")
    expect 1 'option -Dsun.java.command=good.jar' "${large_pages[@]}" -L "$("$fetch" debian-trixie-arm64-25)" "$java" -fake -jar good.jar
}

java=$home/bin/java
make_jdk
mkdir -p foreign/lib
cp "$real_jdk/jre/lib/amd64/libjava.so" foreign/lib
common_checks
if [[ $subject = musl-* ]]; then
    musl_checks
    beside_checks
else
    aarch64_checks
fi
conclude "c-tests for $subject"
