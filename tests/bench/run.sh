#!/bin/sh
# "make bench" runs this in the build folder. docs/benchmarks.md explains the figures.
set -eu
here=$(dirname "$0")
measure=tests/bench/measure
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
LC_ALL=C.UTF-8
export LC_ALL

# Discs of radius 1 and speed 40, over a fifth of a square.
make_gas() {
    awk -v balls="$1" 'BEGIN {
        pi = atan2(0, -1); side = sqrt(5 * pi * balls); across = int(sqrt(balls - 1)) + 1
        print "size", side, side
        for (i = 0; i < balls; i++) {
            heading = 2 * pi * rand()
            print "ball", (i % across + 0.5) * side / across, (int(i / across) + 0.5) * side / across,
                40 * cos(heading), 40 * sin(heading), "radius=1"
        }
    }' >"$work/gas"
}

# pace SIMULATED-SECONDS COMMAND...: the median of three runs, and the peak KiB
pace() {
    seconds=$1
    shift
    for _ in 1 2 3; do $measure cpu "$@"; done | sort -n |
        awk -v seconds="$seconds" 'NR == 2 { printf "%10.3g %9d", seconds / $1, $2 }'
}

# on_screen COLUMNS ROWS BITS-A-SECOND ROUND-TRIP COMMAND...
on_screen() {
    columns=$1 rows=$2 rate=$3 trip=$4
    shift 4
    figures=$($measure screen "$columns" "$rows" 12 "$rate" "$trip" "$@")
    # shellcheck disable=SC2086
    printf '%-34s %7s %6s %4s %9s %6s %6s %6s %7s\n' "$*" "${columns}x$rows" "$rate" "$trip" $figures
}

echo 'Simulated seconds a CPU second, and peak KiB'
${CXX:-c++} -O2 -o "$work/box2d" "$here/box2d_gas.cpp" -lbox2d 2>/dev/null ||
    echo '(no Box2D beside it: that needs g++ and libbox2d-dev)'
for balls in 1000 10000 100000; do
    make_gas $balls
    seconds=$((200000 / balls))
    printf '%-26s %s' "gas of $balls" "$(pace $seconds ./ballbounce --dump -d $seconds "$work/gas")"
    if [ -x "$work/box2d" ] && [ $balls -le 10000 ]; then
        printf '    Box2D %s' "$(pace $((seconds / 10)) "$work/box2d" "$work/gas" $((seconds / 10)))"
    fi
    echo
done
printf '%-26s %s\n' 'pile of 70' \
    "$(pace 60 ./ballbounce --dump -d 60 --seed 1 -n 70 -r 2 -g 30 --restitution 0.5 gas)" \
    'classic for a minute' "$(pace 60 ./ballbounce --print -d 60 --seed 1)" \
    'classic for a week' "$(pace 604800 ./ballbounce --print -d 604800 --seed 1)"

printf '\n%-34s %7s %6s %4s %9s %6s %6s %6s %7s\n' \
    'On a terminal' size bit/s trip bytes/s CPU% KiB fps 'quit s'
on_screen 80 24 1e9 0 ./ballbounce --seed 1
if command -v cmatrix >/dev/null; then
    on_screen 80 24 1e9 0 cmatrix
    on_screen 80 24 56000 0.2 cmatrix
else
    echo '(no cmatrix beside it: that is not installed)'
fi
on_screen 200 50 1e9 0 ./ballbounce --seed 1
on_screen 200 50 1e9 0 ./ballbounce --seed 1 -n 10000
on_screen 80 24 1e7 0.3 ./ballbounce --seed 1
for rate in 56000 9600; do
    on_screen 80 24 "$rate" 0.2 ./ballbounce --seed 1
    on_screen 200 50 "$rate" 0.2 ./ballbounce --seed 1 fan
done
