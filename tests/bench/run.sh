#!/bin/sh
# "make bench" runs this in the build folder. docs/benchmarks.md explains the figures.
# BASELINE may name another build of ballbounce, which is then measured beside this one.
set -eu
here=$(dirname "$0")
measure=tests/bench/measure
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
LC_ALL=C.UTF-8
export LC_ALL
unset COLORTERM

# Discs of radius 1 and speed 40, over a fifth of a square.
make_gas() {
    awk -v balls="$1" 'BEGIN {
        srand(1); pi = atan2(0, -1); side = sqrt(5 * pi * balls); across = int(sqrt(balls - 1)) + 1
        print "size", side, side
        for (i = 0; i < balls; i++) {
            heading = 2 * pi * rand()
            print "ball", (i % across + 0.5) * side / across, (int(i / across) + 0.5) * side / across,
                40 * cos(heading), 40 * sin(heading), "radius=1"
        }
    }' >"$work/gas"
}

# make_pile BALLS WALLS: discs of radius 1 that fall from the top of a box
make_pile() {
    printf 'gravity 30\nrestitution 0.4\nsize 160 96\n%b' "$2" >"$work/pile"
    awk -v balls="$1" 'BEGIN {
        srand(1)
        for (i = 0; i < balls; i++)
            print "ball", 4 + i % 67 * 2.3, 1.2 + int(i / 67) * 2.3, 20 * rand() - 10, 0, "radius=1"
    }' >>"$work/pile"
}

# median SIMULATED-SECONDS FILE-OF-RUNS: the pace and the peak KiB of the middle one of five
median() {
    sort -n "$2" | awk -v seconds="$1" 'NR == 3 { printf "%10.3g %7d", seconds / $1, $2 }'
}

# simulate LABEL SIMULATED-SECONDS ARGUMENT...: the builds take turns, so that both meet the same load
simulate() {
    label=$1 seconds=$2
    shift 2
    : >"$work/own"
    : >"$work/baseline"
    for _ in 1 2 3 4 5; do
        $measure cpu ./ballbounce --seed 1 --dump -d "$seconds" "$@" >>"$work/own"
        [ -z "$baseline" ] ||
            $measure cpu "$baseline" --seed 1 --dump -d "$seconds" "$@" >>"$work/baseline"
    done
    printf '%-26s %s' "$label" "$(median "$seconds" "$work/own")"
    [ -z "$baseline" ] || printf '    baseline %s' "$(median "$seconds" "$work/baseline")"
    echo
}

# in_box2d SIMULATED-SECONDS SCENE
in_box2d() {
    [ -x "$work/box2d" ] || return 0
    for _ in 1 2 3 4 5; do
        $measure cpu "$work/box2d" "$2" "$1"
    done >"$work/own"
    printf '%-26s %s\n' '  in Box2D' "$(median "$1" "$work/own")"
}

# on_screen COLUMNS ROWS BITS-A-SECOND ROUND-TRIP COMMAND...
on_screen() {
    columns=$1 rows=$2 rate=$3 trip=$4
    shift 4
    figures=$($measure screen "$columns" "$rows" 12 "$rate" "$trip" "$@")
    # shellcheck disable=SC2086
    printf '%-44s %7s %6s %4s %9s %6s %6s %6s %7s\n' "$*" "${columns}x$rows" "$rate" "$trip" $figures
}

echo 'Simulated seconds a CPU second, and peak KiB'
${CXX:-c++} -O2 -o "$work/box2d" "$here/box2d.cpp" -lbox2d 2>/dev/null ||
    echo '(no Box2D beside it: that needs g++ and libbox2d-dev)'
baseline=${BASELINE:-}
for balls in 1000 10000 100000; do
    make_gas $balls
    simulate "gas of $balls" $((100000 / balls)) "$work/gas"
    [ $balls -gt 10000 ] || in_box2d $((10000 / balls)) "$work/gas"
done
make_pile 600 ''
simulate 'pile in a box' 15 "$work/pile"
in_box2d 15 "$work/pile"
make_pile 600 'wall 0 45 74 65\nwall 160 45 86 65\n'
simulate 'hopper' 15 "$work/pile"
in_box2d 15 "$work/pile"
for name in shaken vee lossy-press press; do
    simulate "$name" 10 "$here/../cases/piles/$name.scene"
done
simulate 'straight walls' 1e6 "$here/../cases/table.scene"
baseline=
simulate 'hexagon' 600 hexagon
simulate 'marbles' 100 marbles
simulate 'piston' 300 piston
simulate 'stadium' 1e6 "$here/../cases/curves/stadium.scene"
simulate 'ellipse' 1e6 "$here/../cases/curves/ellipse.scene"

echo
tests/bench/races

printf '\nThe longest step back among 1,000 balls in seconds, and peak KiB: %s\n' \
    "$($measure rewind ./ballbounce --seed 1 -n 1000 gas)"

printf '\n%-44s %7s %6s %4s %9s %6s %6s %6s %7s\n' \
    'On a terminal' size bit/s trip bytes/s CPU% KiB fps 'quit s'
on_screen 80 24 1e9 0 ./ballbounce --seed 1
on_screen 80 24 1e9 0 ./ballbounce --seed 1 --charset braille
on_screen 80 24 1e9 0 env COLORTERM=truecolor ./ballbounce --seed 1 --charset mosaic
for scene in fan gas hexagon marbles split wars; do
    on_screen 200 50 1e9 0 ./ballbounce --seed 1 $scene
done
for scene in fan rings; do
    on_screen 200 50 1e9 0 env COLORTERM=truecolor ./ballbounce --seed 1 --charset mosaic $scene
done
awk 'BEGIN { while (i++ < 1000) printf "0123456789" }' >"$work/text"
on_screen 200 50 1e9 0 ./ballbounce --seed 1 --smash "$work/text"
on_screen 200 50 1e9 0 ./ballbounce --seed 1 -n 10000
if command -v cmatrix >/dev/null; then
    on_screen 80 24 1e9 0 cmatrix
    on_screen 80 24 56000 0.2 cmatrix
else
    echo '(no cmatrix beside it: that is not installed)'
fi
on_screen 80 24 1e7 0.3 ./ballbounce --seed 1
for rate in 56000 9600; do
    on_screen 80 24 "$rate" 0.2 ./ballbounce --seed 1
    on_screen 200 50 "$rate" 0.2 ./ballbounce --seed 1 fan
done
