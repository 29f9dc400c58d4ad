#!/usr/bin/env bash
# Builds the town to play in FOLDER, which should be outside the checkout, and plays it in Chromium.
#   tests/web/site.sh FOLDER           the tests. They leave screenshots in FOLDER/pictures
#   tests/web/site.sh FOLDER --bench   prints thorp's share of the page's frame, with 800 people
set -euo pipefail
tests=$(cd "$(dirname "$0")" && pwd)
folder=${1:?usage: tests/web/site.sh FOLDER [--bench]}
script=site.test.mjs
if [[ ${2:-} == --bench ]]; then
    script=site-bench.mjs
fi

CHROMIUM=${CHROMIUM:-$(command -v chromium)} || {
    echo "tests/web/site.sh: there is no chromium on the PATH" >&2
    exit 1
}
MAPS=$tests/../godot/project/maps
export CHROMIUM MAPS

"$tests/../../tools/web/site" "$folder"
cp "$tests"/site*.mjs "$folder" # Beside the node_modules that has playwright-core.
cd "$folder"
exec node --test-reporter=spec "$script"
