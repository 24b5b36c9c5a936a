#!/bin/sh
# Fuzzes under the sanitizers: run.sh scene|logo|names|input [SECONDS].
# It needs clang, and a bootstrapped tree.
set -eu
cd "$(dirname "$0")/../.."
target=$1 flags='-O1 -g -fsanitize=address,undefined -fno-sanitize-recover=all'
mkdir -p "build/fuzz/$target.corpus"
cd build/fuzz
[ -f Makefile ] || ../../configure --quiet CC=clang CFLAGS="$flags -fsanitize=fuzzer-no-link"
make -s libballbounce.a
# shellcheck disable=SC2086
clang $flags -fsanitize=fuzzer -D_XOPEN_SOURCE=700 -I../../src "../../tests/fuzz/$target.c" \
    libballbounce.a -lm -o "$target"
if [ "$target" = scene ]; then
    for file in ../../tests/cases/*/*.scene ../../src/scene/builtin/*.scene; do
        cp "$file" "scene.corpus/$(basename "${file%/*}")-${file##*/}"
    done
    printf 'fill 9 0 0 80 96 speed=3 color=red\nstop 2\nwall-color 9\n' >scene.corpus/fill
    printf 'plot x\nfill inf 9 9 30 30 every=0.1 group=a\nball 50 9 speed=9 angle=9\n' >scene.corpus/tap
elif [ "$target" = names ]; then
    printf '\357\273\277Ana, "B\303\266" \r\n\346\227\245e\314\201#\033[1m\n\n' >names.corpus/seed
elif [ "$target" = logo ]; then
    printf '\357\273\277#\t\033[31m/\\\r\n \342\226\210e\314\201 #\n' >logo.corpus/seed
    printf '\033[48;2;9;99;9m\342\226\200\342\243\270\342\224\243\033[2A\033]8;;a\033\\ \033[38:5:9m#' >logo.corpus/codes
else
    printf '\033[<0;9;5M\033[<32;30;9M\033[<0;30;9m\033[M *%%\033[M#+&dL\r\033OA\r' >input.corpus/seed
fi
exec "./$target" -max_total_time="${2:-600}" -max_len=600 -timeout=10 "$target.corpus"
