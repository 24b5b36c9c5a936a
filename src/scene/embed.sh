#!/bin/sh
# Writes each NAME.scene given as a C string called NAME_scene.
set -eu
for file in "$@"; do
    printf 'static const char %s_scene[] =\n' "$(basename "$file" .scene)"
    sed -e 's/[\\"?]/\\&/g' -e 's/.*/    "&\\n"/' "$file"
    printf '    "";\n'
done
