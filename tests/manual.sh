#!/usr/bin/env bash
# Usage: manual.sh BUILD_FOLDER
# Runs or compiles each example in the manual, as it is printed there.
set -euo pipefail
build=$1
root=$(realpath "$(dirname "$0")/..")
cd "$(mktemp -d)"
scratch=$PWD
trap 'rm -rf "$scratch"' EXIT
trap 'echo "line $LINENO failed" >&2' ERR

# The testbed runs for three frames, if it was built.
mkdir bin
cat >bin/thorp-testbed <<END
#!/bin/sh
[ -x "$build/thorp-testbed" ] || exit 0
SDL_RENDER_DRIVER=software exec xvfb-run --auto-servernum "--server-args=-nolisten tcp" "$build/thorp-testbed" "\$@" --frames 3
END
chmod +x bin/thorp-testbed
PATH=$scratch/bin:$build:$PATH

example() { # PAGE NUMBER
    echo "$1 $2" >>"$scratch/tried"
    awk -v wanted="$2" '/^```/ { inside = !inside; is_wanted = inside && $0 != "```" && ++number == wanted; next }
        is_wanted' "$root/docs/$1.md" | grep .
}
follow() { bash -e; }
holds() { grep -qE -- "$1" "${2:--}"; }
runs_in_the_village() { # The mod is on standard input.
    cat >mod.toml
    thorp run "$root/towns/starter.toml" --mod mod.toml --seconds 60 >/dev/null
}

first_town() {
    example first-town 1 | follow >/dev/null
    cd millbrook
    example first-town 2 >>town.toml
    example first-town 3 | follow >/dev/null
    sed 's/{ from = "15:00" }/{ from = "07:10", place = "field" }/' town.toml >broken.toml
    thorp check broken.toml >/dev/null 2>message && false
    holds 'broken.toml:[0-9]+: .*fisher' message
    example first-town 4 >rain.jsonl
    example first-town 5 | follow >output
    holds '"fisher".*"rest"' output
    example first-town 6 | follow
    cd ..
}

writing_a_town() (
    mkdir writing && cd writing
    example town-files 1 >town.toml
    example town-files 2 | follow >output
    holds 'Two rooms: 6 people' output
    for number in {3..10}; do
        { example town-files 1 && example town-files "$number"; } >"$number.toml"
        thorp check "$number.toml" >/dev/null
        example town-files "$number" >>town.toml
    done
    thorp run 4.toml --diary diary.csv >/dev/null
    holds ',smiths-row-[0-9]' diary.csv
    thorp run 9.toml --diary diary.csv >/dev/null
    holds ',pray,shrine' diary.csv
    thorp check town.toml >/dev/null
)

town_files() {
    { example cast 3 && printf '[level]\nfloor = [[[0, 0], [9, 0], [9, 9], [0, 9]]]\n'; } >calendar.toml
    thorp check calendar.toml --json | jq --exit-status '.hours == 20' >/dev/null
    example cast 5 | while read -r when; do
        { example cast 4 && printf '[[gathering]]\nkey = "feast"\n%s\n' "$when"; } | runs_in_the_village
    done
    example saves 2 | sed 's/^key = "vault"/&\nfloor = [[[0, 0], [9, 0], [9, 9]]]/' | runs_in_the_village
    example saves 3 | runs_in_the_village
}

scripts() {
    example command-line 1 >ulf.jsonl
    thorp run --script ulf.jsonl --seconds 60 --events events >/dev/null
    holds '"order_done", "who": "ulf"' events
    example growth 1 | sed 's/--days 1825/--days 2/' | follow >/dev/null # Five years take minutes.
    example lives 1 | follow >output
    holds citizen-12 <(thorp explain month.save citizen-12 --json)
    example records 1 | follow >/dev/null
    holds '^citizen-12,.*,travel,.' diary.csv
    holds '"key":"citizen-12"' census.jsonl
}

# Runs the starter village, with what is on standard input added to its file.
in_the_village() { # OPTION...
    cat "$root/towns/starter.toml" - >village.toml
    thorp check village.toml >/dev/null
    thorp run village.toml --events events --diary diary.csv --save village.save "$@" >/dev/null
}
scripted() { # PAGE NUMBER. Additions to the village are on standard input.
    example "$1" "$2" >script.jsonl
    in_the_village --script script.jsonl --seconds 310
}
life_of() { thorp explain village.save "$1" --json | jq --exit-status "$2" >/dev/null; }

control() (
    mkdir control && cd control
    example control 2 >try.jsonl
    example control 1 | follow >/dev/null
    holds '"t": 300, "kind": "released", "who": "baker"' events.jsonl
    scripted control 3 </dev/null
    holds '"order_done", "who": "elder"' events
    example control 4 | scripted control 5
    holds '"gate-lever", "state": "down"' events
    holds '"gate-lever", "state": "up"' events
    scripted control 6 </dev/null
    holds '"who": "elder", "reason": "no_route"' events
)

cast() {
    example cast 1 | in_the_village
    holds '^miller,.*,work,field' diary.csv
    example cast 2 | in_the_village
    holds '^pedlar,.*,idle,stall' diary.csv
    example cast 6 | in_the_village
    holds '"gathering_began", "gathering": "sermon"' events
    example cast 7 | in_the_village
    holds '^monk,' diary.csv
    holds '^monk,.*,(eat|snack),' diary.csv && false
    example people 1 | in_the_village --seconds 60 --watch 35,25,50
    example bodies 1 | in_the_village --seconds 60 --watch 35,25,50
    example bodies 2 | in_the_village --seconds 60 --watch 35,25,50
    example travellers 1 | in_the_village --seconds 1
}

lives() {
    example lives 2 | in_the_village --seconds 1
    life_of widow '.siblings[0].key == "elder" and .history[0].kind == "fire"'
    example lives 3 | in_the_village --seconds 1 --people 100
    scripted lives 4 </dev/null
    life_of baker 'any(.opinions[]; .of.key == "player" and .reasons[0].reason == "gift")'
    scripted lives 5 </dev/null
    holds '"learned", "who": "baker", "incident": "stolen-loaf"' events
    sed -i 's/"theft"/"sorcery"/' script.jsonl
    example lives 6 | in_the_village --script script.jsonl --seconds 200
    holds '"reacted", "who": "baker".*"flee"' events
}

days() {
    example days 1 | in_the_village --people 60 --days 3
    # The third day is a Wednesday, and begins 7,560 s in.
    awk -F, '$5 == "chandler" { print ($2 > 7560 ? "shut" : "open") }' diary.csv | sort -u | diff - <(echo open)
    scripted days 2 </dev/null
    for number in 3 4 5; do
        example days $number | runs_in_the_village
    done
}

growth() {
    example growth 2 | runs_in_the_village
    example growth 3 | in_the_village --ledger ledger.json
    jq --exit-status '.goods[0].key == "food"' ledger.json >/dev/null
    echo '{"t": 1, "do": "build", "key": "new-house"}' >build.jsonl
    example growth 4 | in_the_village --script build.jsonl --seconds 5
    holds '"built", "place": "new-house"' events
    { example growth 5 && printf '[contentment]\nusual = 0\ndays = 1\n'; } | in_the_village --people 40 --days 30
    holds '"decision": "supper"' events
    example growth 6 | in_the_village
}

# Runs the starter village with the mod that is on standard input.
modded() { # OPTION...
    cat >mod.toml
    thorp check "$root/towns/starter.toml" --mod mod.toml >/dev/null
    thorp run "$root/towns/starter.toml" --mod mod.toml --events events --diary diary.csv --save village.save "$@" >/dev/null
}

deeds() (
    mkdir deeds && cd deeds
    example deeds 1 >cadge.toml
    example deeds 2 | follow >output
    holds '"kind": "deed", "who": "elder".*"cadge"' output
    holds 'chose to cadge' <(tr '\n' ' ' <output)

    echo '{"t": 0, "do": "add_avatar", "key": "player", "at": [60, 45]}' >script.jsonl
    ylva_is_by_the_player() { # At 08:00.
        example deeds 3 | modded --script script.jsonl --seconds 200 --watch 60,45,5 --trace trace.csv
        holds '^200[.0]*,ylva,' trace.csv
    }
    ylva_is_by_the_player && false
    echo '{"t": 1, "do": "set_fact", "who": "ylva", "topic": "opinion", "key": "gift", "other": "player", "value": 40}' >>script.jsonl
    ylva_is_by_the_player
    example deeds 3 | modded --days 3
    holds '^ylva,.*,count_coins,' diary.csv
    holds '^elder,.*,count_coins,' diary.csv && false

    example deeds 4 | modded --people 40 --days 3
    holds '"kind": "deed", .*"arm_wrestle"' events
    holds '"outcome": "failed".*"arm_wrestle"' events
    scripted deeds 5 </dev/null
    holds '"kind": "deed", "who": "player".*"give_gift"' events
    scripted deeds 6 </dev/null
    life_of baker .is_protected
    example deeds 7 | modded --people 40 --days 20
    holds '"status_began".*"hardened"' events
    example deeds 8 >script.jsonl
    in_the_village --script script.jsonl --people 40 --seconds 410 </dev/null
    holds '"douse"' events
    holds '"status_ended".*"burning"' events
    example deeds 9 | scripted deeds 10
    holds '"confronted", "who": "watchman".*"question": 1,' events
    holds '"kind": "deed", "who": "watchman".*"fine_thief"' events
)

property() (
    mkdir property && cd property
    example property 2 >script.jsonl
    example property 1 | tee turnips.toml | modded --script script.jsonl --seconds 310
    life_of player '.owns.turnip == 2'
    life_of field '.owner == "farmer" and .is_serving and .sells.turnip > 0'
    example property 3 >soup.toml
    modded --mod soup.toml <turnips.toml
    life_of field '.stock.soup > 0'
    echo '{"t": 1, "do": "kill", "who": "elder"}' >script.jsonl
    example property 4 | modded --script script.jsonl --seconds 2
    life_of field '.owner == "innkeeper"'
)

offices() (
    mkdir offices && cd offices
    example offices 2 >script.jsonl
    example offices 1 | tee reeve.toml | modded --script script.jsonl --seconds 210
    jq --raw-output 'select(.kind == "appointed").who' events | diff - <(printf '%s\n' farmer baker player)
    example offices 3 >toll.toml
    echo '{"t": 0, "do": "set_variable", "key": "toll", "value": 1}' >script.jsonl
    modded --mod toll.toml --script script.jsonl <reeve.toml
    life_of innkeeper 'any(.statuses[]; .status == "resentful")'
    example offices 4 | follow >output
    holds '^ +grumble' output
    holds '^ +petition' output
)

# Runs the starter village with the mod that is on standard input. The player asks one question.
answer() { # WHO QUESTION ABOUT [OPTION...]
    {
        echo '{"t": 0, "do": "add_avatar", "key": "player", "at": [20, 19]}'
        echo '{"t": 1, "do": "incident", "key": "loaf", "kind": "'"${incident_kind:-theft}"'", "who": "elder", "victim": "baker", "at": [20, 19], "witnesses": ["innkeeper"]}'
        jq --null-input --compact-output --arg who "$1" --arg question "$2" --arg about "$3" \
            '{t: 2, "do": "ask", by: "player", $who, $question, $about} | del(.about | select(. == ""))'
    } >script.jsonl
    modded --script script.jsonl --seconds 3 "${@:4}"
    jq --raw-output 'select(.kind == "said") | "\(.line // ""): \(.text // "")"' events
}

speech() (
    mkdir speech && cd speech
    example speech 1 >talk.jsonl
    example speech 2 | follow >output
    [[ $(grep -c '"kind": "said", "who": "baker"' output) == 4 ]]
    holds '"place": "green".*south-east' output
    example speech 3 | answer baker bread '' | holds '^bread-baker: Fresh this morning, stranger.$'
    example speech 3 | answer elder bread '' | holds '^shrug'
    example speech 4 | answer baker greet '' | holds '^ada-hello.[12]: '
    example speech 4 | answer innkeeper incident loaf | holds '^saw-a-thief: Old Wim stole from Ada the baker just now'
    example speech 5 | answer monk greet '' | holds '^: $'
    { example speech 3 && example speech 6; } | answer baker bread '' | holds 'traveller'
    example speech 7 | follow
    holds '^msgid "the green"' millbrook.pot
    example speech 8 >de.po
    printf '[[line]]\nkey = "way"\non = "way"\ntext = "The way to {place}? Ask someone else."\n' |
        answer baker way green --language de.po | holds 'zu dem Anger\? Frag jemand anderen, mein Freund'
)

beliefs() (
    mkdir beliefs && cd beliefs
    example beliefs 1 >rumour.jsonl
    example beliefs 2 | follow >output
    holds '"said", "who": "baker".*"culprit": "innkeeper"' output
    holds '"said", "who": "child".*"culprit": "elder"' output
    holds '"said", "who": "elder", "line": "shrug' output
    example beliefs 3 | incident_kind=tryst answer innkeeper incident loaf | holds '^shrug'
    example beliefs 3 | grep -v secret | incident_kind=tryst answer innkeeper incident loaf | holds 'was seen with'
    example beliefs 4 | answer elder incident loaf | holds 'I stole from'
)

chronicle() (
    mkdir chronicle && cd chronicle
    example chronicle 1 | sed 's/--days 30/--days 5/' | follow >/dev/null
    holds '"t":-' chronicle.jsonl
    example chronicle 3 >script.jsonl
    example chronicle 2 | modded --script script.jsonl --seconds 40
    jq --slurp --exit-status 'map(select(.story == "debt").progress) | length == 2 and .[0] < 1 and .[1] == 1' events >/dev/null
    thorp stories village.save | holds "^Old Wim's debt$"
    thorp chronicle village.save | holds '"kind":"repay".*"because":\[1\]'
    example chronicle 5 | sed 's/--years 20/--years 0.01/' | follow >/dev/null # Twenty take minutes.
)

levels() {
    local objects='<object id="1" type="forge" x="16" y="16"/><object id="2" type="door" x="32" y="0" width="2" height="8"/>'
    map() { # OBJECTS
        echo '<map orientation="orthogonal" width="100" height="100" tilewidth="8" tileheight="8">'
        echo '<tileset firstgid="1" name="tiles" tilewidth="8" tileheight="8" tilecount="1"/>'
        echo "<layer name=\"Walls\" width=\"100\" height=\"100\"><data encoding=\"csv\">$(printf '0,%.0s' {1..9999})1</data></layer>"
        echo "<objectgroup name=\"Things\">$1</objectgroup></map>"
    }
    warp() { # ZONE
        echo '<object id="3" type="warp" x="60" y="60"><properties>'
        echo "<property name=\"dest_map\" value=\"$1\"/>"
        echo '<property name="dest_x" value="2"/><property name="dest_y" value="2"/></properties></object>'
    }
    mkdir maps
    map '' >town.tmx
    map "$objects$(warp inn)" >maps/village.tmx
    map "$(warp village)" >maps/inn-inside.tmx
    example levels 1 | follow >/dev/null
    example levels 2 >mapped.toml
    thorp check mapped.toml --json | jq --exit-status '.links == 2 and .things == 1' >/dev/null
}

storage() {
    mkdir art
    echo pictures >art/docks.bundle
    example streaming 1 | grep -v https | follow >/dev/null # The tests of thorp-net fetch from a server of their own.
    if [[ -x $build/thorp-testbed ]]; then
        thorp run --seconds 1 --save other.save >/dev/null
        example saves 4 | follow >output || (($? == 1)) # The two saves differ.
        holds 'clock' output
    fi
    example saves 4 >/dev/null
}

co_op() {
    example co-op 1 | sed 's/ *#.*//' >lines
    local host
    # On any free port, and with an end.
    sed -n '1s/:4040/:0 --seconds 20 --speed 10/p' lines | follow >/dev/null 2>host.log &
    host=$!
    until holds THORP_INVITE host.log; do kill -0 $host && sleep 0.1; done
    sed -n "2{s/THORP_INVITE=\.\.\./$(grep -oE 'THORP_INVITE=[0-9a-f-]+' host.log)/
        s/:4040/:$(grep -oE 'port [0-9]+' host.log | cut -d' ' -f2)/;p}" lines | follow >output
    wait $host
    holds Birka output
    sed -n 3p lines | follow 2>/dev/null
}

code() {
    for page in "saves 1" "threads 1" "api "{1..5} "records 2" "deeds 11" "chronicle 4"; do
        {
            printf '#include <%s.h>\n' thorp/thorp stddef stdio
            echo 'void write_to_my_file(thorp_bytes), spawn_actor(thorp_person_id), destroy_actor(thorp_person_id), move_actor(const thorp_body*);'
            echo 'void example(thorp_world* world, thorp_reader* reader, thorp_bytes bytes, thorp_person_id person) { {' # An example may declare one of these anew.
            example "${page% *}" "${page#* }"
            echo '} }'
        } | cc -std=c11 -Wall -Werror -fsyntax-only -I"$root/include" -x c -
    done
    example api 6 | c++ -std=c++17 -Wall -Wextra -Werror -fsyntax-only -I"$root/include" -x c++ -
}

first_town
writing_a_town
town_files
scripts
control
cast
lives
days
growth
deeds
property
offices
speech
beliefs
chronicle
levels
storage
co_op
code

# The pages for engines and for installing are held to their examples by tests of their own.
# Fuzzing needs a build of its own.
for page in "$root"/docs/*.md; do
    name=$(basename "$page" .md)
    [[ $name =~ ^(godot.*|web|unity|installing|fuzzing)$ ]] && continue
    for number in $(seq "$(grep -c '^```[a-z]' "$page" || true)"); do
        grep -qx "$name $number" tried || { echo "Example $number of $name.md is never tried." >&2 && exit 1; }
    done
done

# Every link leads to a file.
for page in "$root"/README.md "$root"/docs/*.md "$root"/docs/recipes/*.md; do
    for target in $(grep -oE '\]\([^)#:]+[)#]' "$page" | tr -d ']()#'); do
        [[ -e $(dirname "$page")/$target ]] || { echo "$page links to $target, which is not there." >&2 && exit 1; }
    done
done
