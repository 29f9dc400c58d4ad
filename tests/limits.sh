#!/usr/bin/env bash
# Usage: limits.sh BUILD_FOLDER
# Goes past the limits of docs/limits.md. Each must be refused by name, within caps on memory and on
# processor time, which a busy machine does not use up.
set -euo pipefail
build=$1
cd "$(mktemp -d)"
trap 'rm -rf "$PWD"' EXIT
most_kilobytes=$((1024 * 1024))
most_seconds=10

capped() { (ulimit -v $most_kilobytes -t $most_seconds && MALLOC_ARENA_MAX=2 exec "$@"); }
refuses() { # PATTERN ARGUMENT...
    local message status=0
    message=$(capped "$build/thorp" "${@:2}" 2>&1 >/dev/null) || status=$?
    if ((status != 2)) || ! grep -qE -- "$1" <<<"$message"; then
        echo "line ${BASH_LINENO[0]}: expected status 2 and '$1', but got $status and: ${message:0:300}" >&2
        failed=1
    fi
}
repeat() { # COUNT FORMAT, in which each %d is the count so far
    awk -v count="$1" -v format="$2" 'BEGIN { for (n = 0; n < count; ++n) printf format, n, n }'
}
square() { echo "floor = [[[0, 0], [$1, 0], [$1, $1], [0, $1]]]"; }
failed=0
printf '[level]\n%s\n' "$(square 20)" >yard.toml

# People.
refuses '4194304' run yard.toml --people 4194305
{ echo 'people = 4194305' && cat yard.toml; } >town.toml
refuses 'town.toml:1: .*4194304' run town.toml
{ cat yard.toml && repeat 131073 '[[person]]\nkey = "p%d"\n'; } >town.toml
refuses 'limit is 131072' check town.toml
echo "{\"t\": 0, \"do\": \"talk\", \"who\": [$(repeat 64 '"p%d", ') \"last\"]}" >script.jsonl
refuses 'script.jsonl:1: .*64' run yard.toml --script script.jsonl

# The size of a level.
printf '[level]\n%s\n' "$(square 1e9)" >town.toml
refuses 'town.toml:2: .*250' check town.toml
printf '[level]\nfloor = [[[0, 0], [20000, 0], [20000, 9], [0, 9]]]\n' >town.toml
refuses '16' check town.toml
printf '[level]\n%s\n' "$(square 9000)" >town.toml
refuses '262144' check town.toml
repeat 4097 "[[zone]]\nkey = \"z%d\"\n$(square 5)\n" >town.toml
refuses 'limit is 4096' check town.toml
printf '[level]\nfloor = [[%s]]\n' "$(repeat 4097 '[%d, 0], ')" >town.toml
refuses 'town.toml:2: .*4096' check town.toml
printf 'type octile\nheight 100000\nwidth 100000\nmap\n' >huge.map
refuses 'huge.map.*4096' check huge.map
echo '<map orientation="orthogonal" width="100000" height="100000" tilewidth="8" tileheight="8"/>' >huge.tmx
refuses 'huge.tmx.*4096' check huge.tmx
printf 'v 0 0 0\nv 0 0 9000\nv 9000 0 0\nf 1 2 3\n' >huge.obj
refuses 'huge.obj.*8 km' check huge.obj

# The size of a file. These take no room on the disk.
truncate --size 65M large.toml
refuses 'large.toml.*67108864' check large.toml
truncate --size 257M large.tmx
refuses 'large.tmx.*256 MiB' check large.tmx
truncate --size 3G large.save large.replay large.pack
refuses 'large.save.*2147483648' run yard.toml --load large.save
refuses 'large.replay.*2147483648' replay large.replay
refuses 'large.pack.*2147483648' run large.pack
{ printf '{"t": 0, "do": "unblock", "key": "' && repeat 300000 'long' && echo '"}'; } >script.jsonl
refuses 'script.jsonl:1: .*1048576' run yard.toml --script script.jsonl

# Nesting.
{ printf 'name = ' && repeat 200000 '['; } >town.toml
refuses 'town.toml:1: .*(nest|deep)' check town.toml
{ repeat 200000 'a.' && echo 'a = 1'; } >town.toml
refuses 'town.toml:1: .*32 parts' check town.toml
{ echo '<map orientation="orthogonal" width="1" height="1" tilewidth="8" tileheight="8">' &&
    repeat 200000 '<group>' && repeat 200000 '</group>' && echo '</map>'; } >deep.tmx
refuses 'deep.tmx.*(nest|deep)' check deep.tmx
for file in nested.tmj nested.ldtk nested.gltf; do
    { printf '{"a": ' && repeat 200000 '[' && repeat 200000 ']' && echo '}'; } >$file
    refuses "$file.*128" check $file
done
{ printf '{"t": 0, "do": "unblock", "key": ' && repeat 200000 '[' && repeat 200000 ']' && echo '}'; } >script.jsonl
refuses 'script.jsonl:1: ' run yard.toml --script script.jsonl

# The rate of commands, from a game and from a guest.
capped "$build/thorp-tests" --gtest_brief=1 --gtest_filter='CommandRate.*:Coop.APeerThatBreaksARule*' | tee tests.log
grep -q 'PASSED  ] 3 tests' tests.log
exit $failed
