# shellcheck shell=sh
# Runs shell functions as tests, each in a fresh folder, and reports in TAP.

srcdir=$(cd "${srcdir:-.}" && pwd)
PATH=$(pwd):$PATH
LANG=C.UTF-8
export PATH LANG
unset LC_ALL LC_CTYPE NO_COLOR TMUX

skip_all() {
    printf '1..1\nok 1 # SKIP %s\n' "$1"
    printf '%s: skipped, since %s\n' "${0##*/}" "$1" >&2
    exit 0
}

# Ends the present test as skipped.
skip() {
    echo "$1"
    exit 77
}

fail() {
    printf '%s\n' "$@"
    exit 1
}

same() {
    [ "$1" = "$2" ] || fail "got:      $1" "expected: $2"
}

has() {
    grep -Eq -e "$2" "$1" || fail "no '$2' in $1:" "$(cat "$1")"
}

lacks() {
    ! grep -Eq -e "$2" "$1" || fail "'$2' is in $1:" "$(cat "$1")"
}

# Runs every function of this script whose name starts with test_.
run_tests() {
    names=$(sed -n 's/^\(test_[a-z0-9_]*\)() {$/\1/p' "$0")
    number=0
    for name in $names; do
        number=$((number + 1))
        work=$(mktemp -d)
        (
            set -e
            cd "$work"
            HOME=$work XDG_STATE_HOME=$work/state
            export HOME XDG_STATE_HOME
            "$name"
        ) >"$work/.log" 2>&1
        case $? in
        0) echo "ok $number - ${name#test_}" ;;
        77) echo "ok $number - ${name#test_} # SKIP $(cat "$work/.log")" ;;
        *)
            echo "not ok $number - ${name#test_}"
            sed 's/^/# /' "$work/.log"
            ;;
        esac
        rm -rf "$work"
    done
    echo "1..$number"
}
