# shellcheck shell=bash
# Counts the checks of a script, which names what it tests in `subject`.

passed=0 failed=0 subject=

# expect STATUS TEXT COMMAND...: the output, with | for its line ends, must contain TEXT.
expect() {
    local status=0 output
    output=$("${@:3}" 2>&1) || status=$?
    if [[ $status = "$1" && "${output//$'\n'/|}|" = *"$2"* ]]; then
        passed=$((passed + 1))
    else
        failed=$((failed + 1))
        printf 'FAILED on %s: %s\nwanted status %s and: %s\ngot %s and: %s\n' "$subject" "${*:3}" "$1" "$2" "$status" "$output"
    fi
}

conclude() {
    echo "$1: $passed passed, $failed failed"
    [ $failed = 0 ]
}
