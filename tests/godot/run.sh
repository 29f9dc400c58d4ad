#!/usr/bin/env bash
# Usage: run.sh Scripts|Nodes|Recipes|Export|Exporter|Editor|Tutorial|Birka|Village|Bench|EmptyExtension GODOT ADDON THORP [FOLDER FOR SCREENSHOTS]
set -euo pipefail
part=$1 godot=$2
if [[ -z $godot ]]; then
    echo "Skipped: there is no Godot in GODOT or on the PATH. tools/fetch godot gets one."
    exit 77
fi
addon=$(realpath "$3") thorp=$(realpath "$4")
here=$(cd "$(dirname "$0")" && pwd)
root=$here/../..
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
pictures=$(realpath "${5:-$scratch}")
export XDG_CONFIG_HOME=$scratch/config XDG_DATA_HOME=$scratch/data XDG_CACHE_HOME=$scratch/cache
game=$scratch/game

# Usage: assemble PROJECT [FILE FOR IT...]
assemble() {
    cp -r "$1" "$scratch/project"
    cp "$here/checks.gd" "${@:2}" "$scratch/project"
    "$root/tools/godot/assemble" "$godot" "$addon" "$scratch/project" "$game"
}

# A script that breaks off still leaves with 0, so it has to say that it reached its end.
passes() {
    timeout 300 "$@" </dev/null 2>&1 | tee "$scratch/said"
    grep -q '^All passed' "$scratch/said" && ! grep -E 'leaked|still in use' "$scratch/said"
}

in_a_window() {
    passes xvfb-run --auto-servernum --server-args="-screen 0 ${screen:-1280x720}x24 -nolisten tcp" \
        "$godot" --path "$game" --audio-driver Dummy --display-driver x11 "$@"
}

assemble_cases() {
    assemble "$here/project" "$root/docs/godot.md" "$root/examples/languages/sv.po"
    "$thorp" bake "$game/towns/mapped.toml" "$game/packed" >/dev/null
}

# Usage: tour DEMO
tour() {
    assemble "$root/bindings/godot/demos/$1" "$here/tours/$1_tour.gd"
    passes "$godot" --headless --path "$game" --fixed-fps 20 --script "$1_tour.gd"
    in_a_window --fixed-fps 20 --script "$1_tour.gd" -- "$pictures"
}

# Imports the game as one that Godot has never seen, and gives Godot's status.
import_afresh() {
    rm -rf "$game/.godot"
    "$godot" --headless --path "$game" --import >"$scratch/said" 2>&1
}

# The thorp command reads the tutorial's village, and names the node that is wrong.
check_scenes() {
    export GODOT=$godot
    "$thorp" check "$game/village/village.tscn" --json | jq -e '.zones == ["town", "inn", "cellar"] and .cast == 6'
    "$thorp" run "$game/village/village.tscn" --days 1 --json | jq -e '.people >= 6'
    sed -i 's/"23:00"/"07:31"/' "$game/village/inn.tscn"
    if "$thorp" check "$game/village/village.tscn" 2>"$scratch/said"; then
        return 1
    fi
    grep '^res://village/inn.tscn:.*, entry 2 of its schedule: ' "$scratch/said"
}

case $part in
Scripts)
    # Godot's own analyser is the linter and the type checker; project.godot makes it strict.
    assemble "$here/project"
    for demo in "$root"/bindings/godot/demos/*; do
        cp -r "$demo" "$game/demo_${demo##*/}"
        rm "$game/demo_${demo##*/}/project.godot"
    done
    "$godot" --headless --path "$game" --import >/dev/null 2>&1
    passes "$godot" --headless --path "$game" --script analyse.gd
    ;;
Nodes)
    assemble_cases
    passes "$godot" --headless --path "$game"
    ;;
Recipes)
    assemble "$here/project" "$root"/docs/recipes/*.md
    passes "$godot" --headless --path "$game" -- recipes
    ;;
Export)
    assemble_cases
    "$godot" --headless --path "$game" --export-pack Linux "$scratch/game.pck" >"$scratch/said" 2>&1 || cat "$scratch/said"
    rm -r "$game"
    mkdir "$scratch/shipped"
    cd "$scratch/shipped"
    cp "$addon/bin/libthorp-godot.so" ../game.pck .
    if [[ -x $(dirname "$godot")/ship ]]; then
        passes "$(dirname "$godot")/ship" game --headless
    else
        echo "There is no export template beside this Godot, so it runs the exported files itself."
        mkdir -p addons/thorp/bin
        mv libthorp-godot.so addons/thorp/bin
        passes "$godot" --headless --main-pack game.pck
    fi
    ;;
Exporter)
    assemble "$here/exported"
    mkdir "$game/sources"
    touch "$game/sources/.gdignore"
    cp -r "$here/project/maps/." "$game/sources"
    "$thorp" bake "$game/towns/yard.toml" "$game/dlc" --file "yard=$game/towns/rain.toml" >/dev/null
    mv "$game/dlc/town.pack" "$game/dlc/harbour.bin"
    cp -r "$game/dlc" "$game/torn"
    rm -r "$game/torn/files"
    find "$game/dlc/files" -type f -printf 'dlc/files/%f\n' >"$game/pack_files.txt"
    echo stale >"$game/dlc/files/stale"
    for preset in All Picked Server; do
        "$godot" --headless --path "$game" --export-pack $preset "$game/$preset.zip" >"$game/$preset.log" 2>&1
    done
    passes "$godot" --headless --path "$game" --script inspect.gd
    ;;
Editor)
    mkdir -p "$game/addons"
    cp -r "$addon" "$game/addons/thorp"
    cp -r "$here/editor/." "$here/checks.gd" "$game"
    # The second finds Godot's help in its cache, which takes another way.
    for _ in 1 2; do
        import_afresh || { cat "$scratch/said" && exit 1; }
    done
    passes "$godot" --headless --path "$game" --script play.gd
    passes "$godot" --headless --path "$game" --editor -- help
    ;;
Tutorial)
    assemble "$here/tutorial" "$root/docs/godot-tutorial.md"
    screen=1440x900 in_a_window --editor --single-window --resolution 1440x900 --position 0,0 -- "$pictures"
    passes "$godot" --headless --path "$game" --fixed-fps 20 --script play.gd
    check_scenes
    ;;
EmptyExtension)
    # Shows whether this Godot still needs what plugin.gd does for a first import.
    mkdir "$game"
    cp "$here"/empty_extension/* "$game"
    (cd "$scratch" && "$godot" --headless --dump-gdextension-interface >/dev/null)
    cc -shared -fPIC -I "$scratch" -o "$game/libempty.so" "$game/empty.c"
    for attempt in 1 2; do
        import_afresh && status=0 || status=$?
        echo "First import $attempt, with nothing of thorp's, ended with status $status."
    done
    ;;
Birka) tour birka_3d ;;
Village) tour village_2d ;;
Bench)
    assemble "$here/project"
    in_a_window --script bench.gd
    ;;
esac
