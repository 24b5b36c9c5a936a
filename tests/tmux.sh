# shellcheck shell=sh
# Drives the real program from a shell in tmux, on a socket of the test's own.

command -v tmux >/dev/null || skip_all "tmux is not installed"
command -v ps >/dev/null || skip_all "ps is not installed"

# These would change what the program sends, or how long it waits.
unset COLORTERM STY LINES COLUMNS

# tmux starts commands with this, and a packager's build user has no login shell.
SHELL=/bin/sh
export SHELL

in_tmux() {
    tmux -u -S "$HOME/.tmux" -f /dev/null "$@"
}

# The program goes first: the SIGCONT of a hang-up can stall LeakSanitizer for ever.
finish() {
    pkill -KILL -P "$(in_tmux display -p '#{pane_pid}')" || true
    in_tmux kill-server
}

# start COMMAND [COLUMNS ROWS]. When the command ends, the shell prints status=N.
start() {
    trap finish EXIT
    in_tmux new-session -d -x "${2:-80}" -y "${3:-24}" "ulimit -c 0; PS1='ready> ' exec sh -i" \; \
        set -g status off \; resize-window -x "${2:-80}" -y "${3:-24}"
    see '^ready>'
    enter "stty -g >modes"
    enter "$1; echo status=\$?"
}

enter() {
    in_tmux send-keys -l -- "$1" \; send-keys Enter
}

keys() {
    in_tmux send-keys -- "$@"
}

# Bytes as printf's %b reads them, as if the terminal had sent them.
send() {
    in_tmux send-keys -l -- "$(printf '%b' "$1")"
}

capture_with() {
    in_tmux capture-pane "$@" >screen
}

capture() {
    capture_with -p
}

await() {
    tries=0
    until "$@"; do
        tries=$((tries + 1))
        [ $tries -lt 600 ] || fail "never came true: $*" "$(cat screen)"
        sleep 0.03
    done
}

shows() {
    capture && grep -Eq -e "$1" screen
}

hides() {
    ! shows "$1"
}

see() {
    await shows "$1"
}

differs_from() {
    capture && ! cmp -s screen "$1"
}

equals() {
    capture && cmp -s screen "$1"
}

moves() {
    for _ in 1 2 3; do
        capture
        cp screen earlier
        await differs_from earlier
    done
}

state_is() {
    [ "$(in_tmux display -p "$1")" = "$2" ]
}

# The command that notes its process, for the tests that signal it.
noted() {
    echo "sh -c 'echo \$\$ >pid; exec ballbounce --seed 1 $1'"
}

# The shell has its screen and its modes back, and no stray input.
restored() {
    await state_is '#{alternate_on}#{cursor_flag}#{mouse_any_flag}' 010
    enter 'stty -g | cmp - modes && echo modes=same'
    see '^(ready> )?modes=same'
    lacks screen '[0-9];[0-9]+R'
}

quits() {
    keys q
    see 'status=0'
    restored
}
