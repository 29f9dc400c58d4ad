#!/usr/bin/env bash
# Checks the form of what `thorp-bench lives` prints, on towns too small for its figures to mean much.
# The argument is the path of thorp-bench.
set -euo pipefail
bench=$1
cd "$(mktemp -d)"
trap 'rm -rf "$PWD"' EXIT

fail() {
    echo "line ${BASH_LINENO[1]}: $*" >&2
    exit 1
}
holds() { grep -qE -- "$1" "$2" || fail "expected '$1' in: $(cat "$2")"; }
ends_with() { # STATUS PATTERN ARGUMENT...
    local status=0
    "$bench" "${@:3}" >output 2>message || status=$?
    ((status == $1)) || fail "expected status $1, but got $status"
    holds "$2" message
}
count() { grep -oE -- "$1" "$2" | wc -l; }

"$bench" lives --people 40 --years 1 --seed 7 >table
holds '^Birka, seed 7: [0-9]+ of 16 figures are inside their bands' table
holds '^\| Sleep, minutes a day +\| [0-9]{3} +\| 450-560 +\| (yes|NO) +\| 481-523 by country +\| Harmonised' table
holds "^\| Drinking, minutes a day +\| [0-9.]+ +\| +\| +\| +\| thorp's own measure \|$" table
holds '^\| People +\| 40 ' table
holds '^\| \*\*After 1 year\*\*' table
holds '^Minutes a day: .*sleep [0-9]{3}' table

"$bench" lives --people 40 --years 1 --seed 7 --work shop --json >json
[[ $(wc -l <json) == 1 ]]
holds '^\{"town":"Birka","seed":7,"years":1,"work":\[[^]]*"shop"' json
holds '\{"key":"clustering_at_last",[^}]*"thorp":0[.0-9]*,"seen":"0.64","source":"two[^}]*"band":\[0.35,0.75\],"inside":(true|false)\}' json
[[ $(count '"key":' json) == 34 && $(count '"inside":' json) == 16 ]]

# With nobody there is nothing to measure, and so nothing is inside its band.
printf 'people = 0\n[level]\nfloor = [[[0, 0], [30, 0], [30, 9], [0, 9]]]\n' >empty.toml
ends_with 1 'not inside their bands: sleep_minutes, ' lives --town empty.toml --years 1 --strict
holds '^\| Trips a day +\| none +\| 2.5-6 +\| NO ' output

ends_with 2 "the town has no activity 'juggle'" lives --work juggle
ends_with 2 'nowhere.toml: there is no such file' lives --town nowhere.toml
ends_with 2 "'memory' needs at least 1000" memory --people 40
