#!/bin/sh
# Fails if a source file outside the folders named os and abi, other than a build script, names the platform.
# Usage: check-seam.sh [FOLDER]
set -eu

platform='std::os::|\bos::(unix|windows|fd)\b|\blibc\b|\brustix\b|\blibloading\b|\bwindows_sys\b|\b(std|core)::arch\b'
conditions='cfg(_attr|_select)?!? *[({].*\b(unix|windows|target_[a-z]+)\b|cfg_select|\btarget_(os|arch|env|family)\b'
files='"[^"]*(\.so|\.dll|\.exe)"|"/(proc|sys|dev)/|"LD_[A-Z]'

if grep -rnE --include='*.rs' --exclude=build.rs --exclude-dir=os --exclude-dir=abi "$platform|$conditions|$files" "${1:-src}"; then
    echo "Only the folders named os and abi may name the platform; see docs/architecture.md." >&2
    exit 1
fi
