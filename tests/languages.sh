#!/usr/bin/env bash
# Holds the thorp command, whose path is the argument, to gettext's own tools, and the Swedish
# translation to the starter village.
set -euo pipefail
thorp=$(realpath "$1")
swedish=$(realpath "$(dirname "$0")/../examples/languages/sv.po")
cd "$(mktemp -d)"
trap 'rm -rf "$PWD"' EXIT
trap 'echo "line $LINENO failed" >&2' ERR
set -o errtrace
export LC_ALL=C.UTF-8

fail() {
    echo "line ${BASH_LINENO[1]}: $*" >&2
    exit 1
}
holds() { grep -qF -- "$1" "$2" || fail "expected '$1' in $2: $(head -n 40 "$2")"; }
lacks() { ! grep -F -- "$1" "$2" || fail "did not expect '$1' in $2"; }
same() { diff "$1" "$2" >&2 || fail "$1 and $2 differ"; }
quietly() { "$@" 2>warnings || fail "$1 failed: $(cat warnings)"; }
asks() { # TIME WHO QUESTION [ABOUT]
    echo "{\"t\": $1, \"do\": \"ask\", \"by\": \"player\", \"who\": \"$2\", \"question\": \"$3\"${4:+, \"about\": \"$4\"}}"
}
# Runs a town, and leaves what was said in NAME.said and the hash in NAME.hash.
hear() { # NAME TOWN OPTION...
    "$thorp" run "${@:2}" --events "$1.events" --json | grep -oE '"hash":"[0-9a-f]{16}"' >"$1.hash"
    jq --raw-output 'select(.kind == "said").text' "$1.events" >"$1.said"
    [[ -s $1.said ]] || fail "nobody spoke"
}
hear_the_village() { hear "$1" village/town.toml --script village.jsonl --seconds 160 --watch 35,25,50 "${@:2}"; }
header() { # PLURAL_FORMS
    printf 'msgid ""\nmsgstr ""\n"Content-Type: text/plain; charset=UTF-8\\n"\n"Plural-Forms: %s\\n"\n\n' "$1"
}

templates() {
    local town
    for town in village/town.toml birka station; do
        "$thorp" lines "$town" --pot >"${town%/*}.pot"
        holds msgid_plural "${town%/*}.pot"
        quietly msgfmt --check --output-file=/dev/null "${town%/*}.pot"
        # msgfmt looks closely only at entries that are translated.
        msgen "${town%/*}.pot" | quietly msgfmt --check --output-file=/dev/null -
    done
}

swedish_is_whole() {
    quietly msgfmt --check --output-file=/dev/null "$swedish"
    quietly msgcmp "$swedish" village.pot
    # All that it has beyond the template is a second form of each place.
    msggrep --msgctxt --regexp='^at$' "$swedish" >forms.po
    msgcat --use-first village.pot forms.po >whole.pot
    quietly msgcmp --use-untranslated whole.pot "$swedish"
    msggrep --msgctxt --regexp='^place$' village.pot | sed 's/^msgctxt "place"/msgctxt "at"/' >places.pot
    quietly msgcmp forms.po places.pot
}

the_village_speaks_swedish() {
    local time who
    {
        echo '{"t": 0, "do": "add_avatar", "key": "player", "at": [20, 19]}'
        for time in 140 141 142 143; do
            asks $time baker self
            asks $time baker way green
        done
        echo '{"t": 150, "do": "incident", "key": "loaf", "kind": "theft", "who": "player", "victim": "baker", "at": [20, 19]}'
        echo '{"t": 150, "do": "incident", "key": "blow", "kind": "attack", "who": "elder", "victim": "baker", "at": [20, 19]}'
        for time in 151 152 153 154 155 156; do
            asks $time baker incident loaf
            asks $time baker incident blow
        done
        for who in farmer child innkeeper elder; do
            asks 158 $who greet
            asks 158 $who news
            asks 158 $who where baker
            asks 158 $who opinion baker
        done
    } >village.jsonl
    hear_the_village english
    hear_the_village swedish --language "$swedish"
    same english.hash swedish.hash
    same <(jq --compact-output 'del(.text, .title)' english.events) <(jq --compact-output 'del(.text, .title)' swedish.events)
    holds 'Bagar-Ada' swedish.said
    holds 'åt sydost' swedish.said
    holds 'u stal från mig' swedish.said
    holds 'överföll mig vid torgståndet alldeles nyss' swedish.said
    lacks '{' swedish.said
    # Nothing longer than a grunt is left in English.
    same <(grep -xFf english.said swedish.said | grep '.\{12\}' || true) /dev/null
}

rewritten_files_read_the_same() {
    local name
    quietly msginit --no-translator --locale=sv_SE.UTF-8 --input="$swedish" --output-file=begun.po
    msgcat --width=20 --sort-output "$swedish" >wrapped.po
    msgcat --no-wrap --indent --escape "$swedish" >indented.po
    msgmerge --quiet "$swedish" whole.pot >merged.po
    for name in begun wrapped indented merged; do
        hear_the_village $name --language $name.po
        same swedish.said $name.said
    done
    # A translation that has only been begun, with three plural forms, changes nothing.
    quietly msginit --no-translator --locale=pl_PL.UTF-8 --input=village.pot --output-file=empty.po
    holds 'msgstr[2]' empty.po
    hear_the_village empty --language empty.po
    same english.said empty.said
}

fuzzy_and_obsolete_entries_are_passed_over() {
    local mark
    msggrep --msgctxt --regexp='^person$' "$swedish" >people.po
    for mark in fuzzy obsolete; do
        msgattrib --set-$mark --only-file=people.po "$swedish" >$mark.po
        holds 'Bagar-Ada' $mark.po
        hear_the_village $mark --language $mark.po
        lacks 'Bagar-Ada' $mark.said
        holds 'Ada the baker' $mark.said
        holds 'åt sydost' $mark.said
    done
}

a_name_stays_text() {
    local name='{listener} {{ "Al" \n 100%s }{ Å'
    cat >named.toml <<END
people = 0
level = { floor = [[[0, 0], [9, 0], [9, 9], [0, 9]]] }
place = [{ key = "hut", kind = "home", at = [3, 3] }]
person = [{ key = "odd", name = '$name', home = "hut" }]
line = [{ key = "self-plain", on = "self", text.1 = "<{speaker.name}>" }]
END
    { echo '{"t": 0, "do": "add_avatar", "key": "player", "at": [5, 5]}' && asks 200 odd self; } >named.jsonl
    "$thorp" lines named.toml --pot | msgen - >named.po
    quietly msgfmt --check --output-file=/dev/null named.po
    msggrep --msgctxt --regexp='^person$' --msgid --regexp='^<' named.po >few.po
    msgexec --input=few.po cat >names
    holds "$name" names
    hear named named.toml --script named.jsonl --seconds 201
    holds "<$name>" named.said
    # The name is found by what gettext wrote, and its translation is text too.
    msgfilter --keep-header --input=few.po sed 's/Al/{speaker}/; s/^<.*>$/[&]/' >renamed.po
    hear renamed named.toml --script named.jsonl --seconds 201 --language renamed.po
    holds "[<${name/Al/\{speaker\}}>]" renamed.said
}

# The entry is on standard input, and begins at line 6.
refuses() { # LINE MESSAGE
    local status=0
    { header 'nplurals=2; plural=(n != 1);' && cat; } >faulty.po
    "$thorp" run village/town.toml --seconds 1 --language faulty.po >/dev/null 2>message || status=$?
    if ((status != 2)) || ! grep -q "faulty.po:$1: .*$2" message; then
        fail "expected status 2 and '$2' at line $1, but got $status and: $(cat message)"
    fi
}
both_refuse() { # LINE MESSAGE
    refuses "$@"
    ! msgfmt --check --output-file=/dev/null faulty.po 2>/dev/null || fail "msgfmt takes it"
}

faulty_files_are_refused() {
    both_refuse 7 'closing quote' <<<$'msgid "Hello."\nmsgstr "Hej.'
    both_refuse 7 'escape' <<<$'msgid "Hello."\nmsgstr "He\\j."'
    both_refuse 7 'UTF-8' <<<$'msgid "Hello."\nmsgstr "Hall\xe5."'
    both_refuse 7 "no 'msgstr'" <<<$'msgid "Hello."\nmsgid "Goodbye."\nmsgstr "Hej."'
    both_refuse 8 'already translated, at line 6' <<<$'msgid "Hello."\nmsgstr "Hej."\nmsgid "Hello."\nmsgstr "Tja."'
    both_refuse 6 'Plural-Forms' <<<$'msgid "a pace"\nmsgid_plural "{count} paces"\nmsgstr[0] "ett steg"'
    # gettext knows nothing of blanks.
    refuses 6 "no blank 'lyssnare'" <<<$'msgid "Hello, {listener}."\nmsgstr "Hej, {lyssnare}."'
    refuses 6 'never closed' <<<$'msgid "Hello, {listener}."\nmsgstr "Hej, {listener."'
}

# A widow is asked each year how long ago her husband died. Each form of the answer names itself.
plurals_agree_with_gettext() {
    local year language form rule
    cat >years.toml <<'END'
people = 0
day_seconds = 24
calendar = { weekdays = ["day"], seasons = [{ key = "year", days = 2 }] }
level = { floor = [[[0, 0], [9, 0], [9, 9], [0, 9]]] }
place = [{ key = "hut", kind = "home", at = [3, 3] }]
person = [{ key = "widow", home = "hut", ties = [{ with = "late", kind = "spouse" }] }, { key = "late", home = "hut" }]
line = [{ key = "where-dead", on = "where", case = "dead", text.1 = "{when}" }]
phrases = { years_ago = ["year", "years"] }
END
    {
        echo '{"t": 0, "do": "add_avatar", "key": "player", "at": [5, 5]}'
        echo '{"t": 0, "do": "set_rate", "hz": 5}'
        echo '{"t": 1, "do": "kill", "who": "late"}'
        for year in {1..125}; do asks $((year * 48 + 2)) widow where late; done
    } >years.jsonl
    while read -r language rule; do
        {
            header "$rule"
            printf 'msgctxt "years_ago"\nmsgid "year"\nmsgid_plural "years"\n'
            for ((form = 0; form < ${rule:9:1}; ++form)); do echo "msgstr[$form] \"{count} takes form $form in $language\""; done
        } >"$language.po"
        quietly msgfmt --check --output-file="$language.mo" "$language.po"
        hear "$language" years.toml --script years.jsonl --days 251 --language "$language.po"
    done <<'END'
pl nplurals=3; plural=(n==1 ? 0 : n%10>=2 && n%10<=4 && (n%100<10 || n%100>=20) ? 1 : 2);
ru nplurals=3; plural=(n%10==1 && n%100!=11 ? 0 : n%10>=2 && n%10<=4 && (n%100<10 || n%100>=20) ? 1 : 2);
ar nplurals=6; plural=n==0 ? 0 : n==1 ? 1 : n==2 ? 2 : n%100>=3 && n%100<=10 ? 3 : n%100>=11 ? 4 : 5;
fr nplurals=2; plural=(n > 1);
ja nplurals=1; plural=0;
END
    python3 - {ar,fr,ja,pl,ru}.mo >expected <<'END'
import gettext, sys
for path in sys.argv[1:]:
    with open(path, "rb") as file:
        catalogue = gettext.GNUTranslations(file)
    for count in range(1, 126):
        print(catalogue.npgettext("years_ago", "year", "years", count).format(count=count))
END
    same expected <(grep --no-filename 'takes form' {ar,fr,ja,pl,ru}.said)
}

"$thorp" new village >/dev/null
templates
swedish_is_whole
the_village_speaks_swedish
rewritten_files_read_the_same
fuzzy_and_obsolete_entries_are_passed_over
a_name_stays_text
faulty_files_are_refused
plurals_agree_with_gettext
