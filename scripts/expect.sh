# shellcheck shell=bash
# For the scripts that try an executable as a user would. Source it.

# expect STATUS TEXT COMMAND... checks that the command ends so, and prints that.
expect() {
    local output status=0
    output=$("${@:3}" 2>&1) || status=$?
    [[ $status == "$1" && $output == *"$2"* ]] && return
    printf '%s\n' "$output" "error: expected status $1 and '$2', and got $status, from: ${*:3}" >&2
    exit 1
}
