#!/bin/sh
# Adds up the results that "make check" has left in the folders given.
find "$@" -name '*.trs' -exec cat {} + | awk '
    $1 == ":test-result:" { count[$2 == "PASS" || $2 == "SKIP" ? $2 : "FAIL"]++ }
    END {
        printf "%d passed, %d failed", count["PASS"], count["FAIL"]
        print count["SKIP"] ? ", " count["SKIP"] " skipped" : ""
    }'
