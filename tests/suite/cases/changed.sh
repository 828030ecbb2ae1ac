# shellcheck shell=bash
# Makes java and javac call the function `changes`, which applies what hints have proposed.

shopt -s extglob
GAP=$'\x1f'

# Replaces a text with the further words, in LINE and in JAVA_TOOL_OPTIONS. A blank in the text may
# stand between two arguments. Without words, the option that starts with the text goes.
replace_text() {
    local old=$1 words
    shift
    words=$(IFS=$GAP; printf %s "$*")
    if [ $# = 0 ]; then
        LINE=${LINE/"$old"*([!"$GAP"])"$GAP"/}
        [ -z "$JAVA_TOOL_OPTIONS" ] || JAVA_TOOL_OPTIONS=${JAVA_TOOL_OPTIONS/"$old"*([! ])/}
        return
    fi
    [ -z "$JAVA_TOOL_OPTIONS" ] || JAVA_TOOL_OPTIONS=${JAVA_TOOL_OPTIONS/"$old"/"$*"}
    [[ $LINE == *"$old"* ]] || old=${old// /$GAP}
    LINE=${LINE/"$old"/"$words"}
}

changed() (
    printf -v LINE "%s$GAP" "$@"
    changes
    mapfile -td "$GAP" args < <(printf %s "$LINE")
    command "${args[@]}"
)

java() { changed java "$@"; }
javac() { changed javac "$@"; }
