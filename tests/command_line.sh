#!/usr/bin/env bash
# Uses the thorp command, whose path is the argument, as a user would.
set -euo pipefail
thorp=$1
cd "$(mktemp -d)"
trap 'rm -rf "$PWD"' EXIT

fail() {
    echo "line ${BASH_LINENO[1]}: $*" >&2
    exit 1
}
says() { # PATTERN ARGUMENT...
    local output
    output=$("$thorp" "${@:2}") || fail "it failed"
    grep -qE -- "$1" <<<"$output" || fail "expected '$1' in: $output"
}
refuses() { # PATTERN ARGUMENT...
    local message status=0
    message=$("$thorp" "${@:2}" 2>&1 >/dev/null) || status=$?
    if ((status != 2)) || ! grep -qE -- "$1" <<<"$message"; then
        fail "expected status 2 and '$1', but got $status and: $message"
    fi
}
holds() { grep -qE -- "$1" "$2" || fail "expected '$1' in $2"; }
hash_of() { "$thorp" run "$@" --json | grep -oE '"hash":"[0-9a-f]{16}"'; }

says 'Birka: 800 people' run --days 0.05
says '--watch' run --help
says '"walkable_m2"' check birka --json

# A doorway of one cell stays open, however small the cells and however the file was saved.
printf 'type octile\nheight 3\nwidth 5\nmap\n..@..\n.....\n..@..\n' >door.map
printf '\xef\xbb\xbftype octile\r\nheight 3\r\n\r\nwidth 5\r\nmap\r\n..@..\r\n.....\r\n..@..' >'my door.MAP'
printf 'version 1\n0\tdoor.map\t5\t3\t0\t1\t4\t1\t4\n0 door.map 5 3 0 0 9 9 0\n' >door.scen
says '"length":4.000' route door.map --scen door.scen
says '"length":null' route door.map --scen door.scen
says '"length":1.000' route 'my door.MAP' --scen door.scen --cell 0.25
says '"width":5,"height":3,"blocked":2' check 'my door.MAP' --json

printf '[level]\nfloor = [[[0, 0], [30, 0], [30, 9], [0, 9]]]\n' >yard.toml
cat >walk.jsonl <<'LINES'
{"t": 0, "do": "observe", "key": "camera", "at": [0, 0], "radius": 100}
{"t": 0, "do": "add_person", "key": "Åsa, \"the elder\"", "at": [2, 2], "held": true}
{"t": 0.3, "do": "go_to", "who": "Åsa, \"the elder\"", "to": [28, 2]}
{"t": 2.01, "do": "block", "key": "cart", "outline": [[10, 0], [12, 0], [12, 5], [10, 5]]}
{"t": 4, "do": "set_rate", "hz": 10}
{"t": 12, "do": "unblock", "key": "cart"}
{"t": 13, "do": "skip", "seconds": 2}
LINES
whole=$(hash_of yard.toml --script walk.jsonl --seconds 40 --events events --trace trace --trace-every 1)
holds '"kind": "order_done", "who": "Åsa, \\"the elder\\""' events
holds '^40.000,"Åsa, ""the elder""",town,2[78]\.' trace
for first in 2 2.05 14; do
    hash_of yard.toml --script walk.jsonl --seconds $first --save half >/dev/null
    rest=$(awk "BEGIN { print 40 - $first }")
    [[ $(hash_of yard.toml --script walk.jsonl --seconds "$rest" --load half) == "$whole" ]]
done

cat >marked.toml <<'TOWN'
name = "<b>name"
people = 4
fallback = "<b>activity"
names = { given = ["<b>given"] }
activity = [{ key = "<b>activity", at = "here", appeal = 50, minutes = [600, 700] }]
place = [{ key = "\"><b>place", at = [3, 3] }]
level = { key = "<b>zone", floor = [[[0, 0], [30, 0], [30, 9], [0, 9]]] }
zone = [{ key = "<b>other", floor = [[[0, 0], [9, 0], [9, 9]]] }]
TOWN
[[ $(hash_of marked.toml --report page.html) == "$(hash_of marked.toml)" ]]
for word in name activity given place zone other; do
    holds "&#60;b&#62;$word" page.html
done
[[ $(grep -c '<b>' page.html) == 0 ]]
holds '<g class="person"><title>&#60;b&#62;given' page.html

# The report's plots of people are there, are the same each time, and cope with nobody.
hash_of birka --people 40 --days 0.1 --report page.html >/dev/null
hash_of birka --people 40 --days 0.1 --report again.html >/dev/null
cmp page.html again.html
for words in 'One activity at a time' '40 townspeople' 'friends on average' 'The Gini is 0\.[0-9]{2}'; do
    holds "$words" page.html
done
[[ $(grep -o 'class="person"' page.html | wc -l) == 40 ]]
hash_of yard.toml --people 0 --seconds 1 --report empty.html >/dev/null
holds 'Ages</h2><p>Nobody lives here.*friends</h2><p>Nobody lives here.*No adult has any means' empty.html
[[ $(cat page.html empty.html | grep -cwE 'nan|inf') == 0 ]]

# The starter town works, and is the same town however it was saved or typed.
says 'village of five' new 'min by'
refuses 'already a town' new 'min by'
says 'is sound' check 'min by/town.toml'
says 'key = "sleep"' rules
says '"[$]defs"' schema
echo '{"t": 300, "do": "set_variable", "key": "rain", "value": 1}' >rain.jsonl
{ printf '\xef\xbb\xbf' && sed -E 's/"0([0-9]:)/"\1/; s/= 2400/= 2400.0/; s/$/\r\n\r/' 'min by/town.toml'; } >typed.toml
printf '\xef\xbb\xbf\r\n{"t": 300.0, "do": "set_variable", "key": "rain", "value": true}\r\n\r\n' >typed.jsonl
wet=$(hash_of 'min by/town.toml' --script rain.jsonl)
[[ $(LC_ALL=C.UTF-8 hash_of typed.toml --script typed.jsonl) == "$wet" ]]
[[ $(hash_of 'min by/town.toml') != "$wet" ]]
sed 's/"13:00"/"12:01"/' 'min by/town.toml' >hurried.toml
refuses "hurried.toml:[0-9]+: 'baker' cannot walk this schedule in time" check hurried.toml

echo '{"t": 0, "do": "set_variable", "key": "tax", "value": 1.5}' >greedy.jsonl
refuses "greedy.jsonl:1: 'tax' cannot be 1.5" run birka --script greedy.jsonl
echo '{"t": 1, "do": "pull_down", "key": "fish-lane-1"}' >raze.jsonl
hash_of birka --script raze.jsonl --seconds 9 --ledger ledger --report page.html >/dev/null
holds '"empty":[0-9]+,"rising":0' ledger
holds 'Prices.*1 Fish Lane was pulled down' <(tr -d '\n' <page.html)

# A recording replays, stops where it is told to, and plays as far as a crash left it.
[[ $(hash_of yard.toml --script walk.jsonl --seconds 40 --record walk.replay) == "$whole" ]]
says "$whole" replay walk.replay --json
hash_of yard.toml --script walk.jsonl --seconds 4 --save ran.save >/dev/null
says '"seconds":4,' replay walk.replay --until 4 --save played.save --json
says 'the same town' diff ran.save played.save
{ "$thorp" diff ran.save half && fail "they differ"; } >differences || holds '^clock.now: 4000 and 14000' differences
head -c -400 walk.replay >crashed.replay
says '"seconds":3[0-9]' replay crashed.replay --json 2>message
holds 'crashed.replay: the recording is cut short' message
{ head -c -400 walk.replay && printf x && tail -c 399 walk.replay; } >altered.replay
refuses 'altered.replay: .*damaged' replay altered.replay
refuses 'half: this is not a thorp recording' replay half

# Mods lie over a town, and a save is patched to fit them.
printf '[[person]]\nkey = "baker"\nspeed = 1\n[[person]]\nkey = "pedlar"\nat = [30, 10]\n' >slow.toml
printf '[[person]]\nkey = "baker"\nspeed = 2\n' >quick.toml
says "person 'baker': speed is set by quick.toml:3, over slow.toml:3" check 'min by/town.toml' --mod slow.toml --mod quick.toml
hash_of 'min by/town.toml' --save plain.save >/dev/null
says '"people":6' run 'min by/town.toml' --mod slow.toml --load plain.save --json 2>message
holds 'plain.save is patched: added person: pedlar' message

# On a full disk, or killed as it writes, the old save stays whole.
cp plain.save kept.save
(ulimit -f 4 && trap '' XFSZ && refuses 'cannot be written' run 'min by/town.toml' --days 2 --save plain.save)
[[ $(echo plain.save*) == plain.save ]]
if (ulimit -f 4 -c 0 && "$thorp" run 'min by/town.toml' --days 2 --save plain.save --json) >/dev/null 2>&1; then
    fail "it should have been killed"
fi
cmp plain.save kept.save

# A save alone tells a life.
hash_of 'min by/town.toml' --save village.save >/dev/null
says 'her husband Bram' explain village.save baker
says '"opinions"' explain village.save baker --json
refuses "nobody is called 'ghost'" explain village.save ghost
says '"key":"child".*"mother":"baker"' census village.save
refuses 'nowhere.save: cannot be opened' census nowhere.save

# A diary covers each person's time in the run, and a replay writes the same one.
cat >lives.jsonl <<'END'
{"t": 10, "do": "add_person", "key": "a,\"b\"", "at": [30, 25], "held": true}
{"t": 20, "do": "wait", "who": "a,\"b\"", "seconds": 5}
{"t": 20, "do": "wait", "who": "a,\"b\"", "seconds": 5}
{"t": 40, "do": "remove_person", "who": "a,\"b\""}
{"t": 700, "do": "kill", "who": "elder"}
END
hash_of 'min by/town.toml' --seconds 1000 --script lives.jsonl --diary diary.csv --record lives.replay >/dev/null
holds '^who,start_s,end_s,activity,place$' diary.csv
holds '^farmer,.*,travel,field$' diary.csv
diff <(grep '^"' diary.csv) - <<'END'
"a,""b""",10.000,20.000,held,
"a,""b""",20.000,25.000,ordered,
"a,""b""",25.000,40.000,held,
END
grep -v -e '^"' -e '^who,' diary.csv | awk -F, '$2 != end[$1] + 0 || $3 <= $2 { exit 1 } { end[$1] = $3 }
    END { if (end["elder"] != 700 || end["baker"] != 1000) exit 1 }'
says '"people":4' replay lives.replay --diary again.csv --json
cmp diary.csv again.csv

# The summary goes by the calendar.
echo '{"t": 0, "do": "set_calendar_pace", "pace": 0.5}' >slow.jsonl
hash_of 'min by/town.toml' --script slow.jsonl --seconds 200 --save slow.save >/dev/null
says 'from day 1 at 07:00 ' run 'min by/town.toml' --load slow.save --seconds 200

head -c 40 door.map >cut.map
refuses 'cut.map:6: this row has' check cut.map
refuses 'nowhere.toml: there is no such file' run nowhere.toml
head -c 100 half >cut.save
refuses 'cut.save: .*cut short' run yard.toml --load cut.save

refuses 'X,Y,R' run yard.toml --watch 1,2
refuses 'not a number' run yard.toml --seconds nan
refuses 'cannot be written' run yard.toml --save no/such/folder
echo '0 door.map 5 3 0 x 4 1 4' >bad.scen
refuses "bad.scen:1: 'x'" route door.map --scen bad.scen
while IFS='|' read -r line message; do
    printf '{"t": 5, "do": "skip", "seconds": 1}\n\n%s\n' "$line" >bad.jsonl
    refuses "bad.jsonl:3: .*$message" run yard.toml --seconds 1 --script bad.jsonl
done <<'LINES'
{"t": 5, "do": "goto"}|did you mean 'go_to'
{"t": 5, "do": "skip", "second": 1}|did you mean 'seconds'
{"t": 5, "do": "set_rate", "hz": 30}|5, 10, 20 or 40
{"t": 4, "do": "skip", "seconds": 1}|time order
{"t": 5, "do": "go_to", "who": "a", "to": [1]}|must be \[x, y\]
{"t": 5, "do": "go_to", "who": "a", "to": [1, 1], "zone": "tonw"}|did you mean 'town'
{"t": 5, "do": "incident", "key": "a", "kind": "thetf", "who": "a", "at": [1, 1]}|did you mean 'theft'
{"t": 5, "do": "incident", "key": "a", "kind": "theft", "who": "ghost", "at": [1, 1]}|'ghost'
{"t": 5, "do"|not valid JSON
LINES

# A check says what is cut off, and by what, and draws it.
printf '[level]\nfloor = [[[0, 0], [20, 0], [20, 9], [0, 9]]]\nwalls = [[[14, 0], [15, 0], [15, 4], [14, 4]], [[14, 4.3], [15, 4.3], [15, 9], [14, 9]]]\n' >gap.toml
says 'cut off +3[0-9.]+ m² round .*too narrow at 14.[456], 4.[12]' check gap.toml --picture gap.png
holds PNG gap.png
printf '[level]\nkey = "yard"\nfloor = [[[0, 0], [5, 0], [0, 5]]]\n[[zone]]\nkey = "moor"\nfloor = [[[0, 0], [50, 0], [0, 50]]]\n' >moor.toml
says "on the largest in the zone 'yard'; the largest of all is in 'moor'" check moor.toml
printf 'v 0 0 0\nv 900 0 0\nv 0 900 0\nf 1 2 3\n' >'min by/floor.obj'
says '"walkable_m2":40.5' check 'min by/floor.obj' --navigation-mesh --axes z_up --units-per-metre 100 --json
printf '[[map]]\nfile = "floor.obj"\naxes = "z_up"\nunits_per_metre = 20\n' >'min by/mapped.toml'
says '"people":9' run 'min by/mapped.toml' --people 9 --days 0.1 --save mapped.save --json
says 'citizen-1' explain mapped.save citizen-1 --json
refuses 'only for Tiled maps' check 'min by/floor.obj' --collision shapes

# A pack gives the town that it was baked from, and its saves open without it.
echo paint >walls.png
says '4 zones, in 6 files' bake station 'min by/pack' --file works=walls.png
echo '{"t": 9, "do": "observe", "key": "a", "at": [0, 0], "zone": "works", "radius": 500}' >deck.jsonl
hash=$("$thorp" run station --seconds 30 --script deck.jsonl --json | jq -r .hash)
says "$hash" run 'min by/pack/town.pack' --seconds 30 --script deck.jsonl --save deck.save --record deck.replay --json
says 'is sound' check 'min by/pack/town.pack' --picture pack.png
refuses 'is a pack already' bake 'min by/pack/town.pack' again
rm -r 'min by/pack/files'
says "$hash" replay deck.replay --json
says 'citizen-1' explain deck.save citizen-1 --json
refuses "the ground of zone .*missing" run 'min by/pack/town.pack'
head -c 900 'min by/pack/town.pack' >cut.pack
refuses 'cut.pack: the manifest is damaged or cut short' run cut.pack
