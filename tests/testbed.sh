#!/usr/bin/env bash
# Plays the testbed, whose path is the argument, with real key and mouse events. It needs a display.
set -euo pipefail
testbed=$1
cd "$(mktemp -d)"
game=
trap '[[ -z $game ]] || kill "$game" 2>/dev/null; rm -rf "$PWD"' EXIT
export SDL_VIDEODRIVER=x11 SDL_RENDER_DRIVER=software

# Twenty metres across the window, so a metre is 72 pixels. A wall stands at x = 14.
cat >yard.toml <<'TOWN'
people = 3
level = { floor = [[[0, 0], [20, 0], [20, 10], [0, 10]]], walls = [[[14, 0], [15, 0], [15, 10], [14, 10]]] }
TOWN

settle() { sleep 0.5; } # Many frames, even on a slow machine.
press() { xdotool key --delay 150 "$@" && settle; }
click() { xdotool mousemove "$1" "$2" sleep 0.3 mousedown "${3:-1}" sleep 0.3 mouseup "${3:-1}" && settle; }
start() {
    timeout 120 "$testbed" yard.toml --look 10,5,20 --json "$@" >state.json &
    game=$!
    xdotool search --sync --onlyvisible --name 'thorp testbed' windowfocus --sync mousemove 720 800
    sleep 2
}
finish() { # CONDITION, for jq
    xdotool keydown ctrl sleep 0.3 keydown q sleep 0.3 keyup q keyup ctrl
    wait "$game"
    game=
    jq --exit-status "$1" state.json >/dev/null || {
        echo "expected $1 of $(cat state.json)" >&2
        exit 1
    }
}

start
click 864 450 3 # The avatar, at x = 12.
xdotool keydown d sleep 6 keyup d
settle
click 720 450 # The camera has followed it.
press equal n
press space
finish '(.avatar[0] - 13.8 | fabs) < 0.05 and .selected and .speed == 2 and .day == 1 and .paused'

start
xdotool mousemove 700 700 sleep 0.3 mousedown 1 sleep 0.3 mousemove 690 700 sleep 0.3 mousemove 556 700 sleep 0.3 mouseup 1
xdotool mousemove 720 450 sleep 0.3 click 4
click 27 240 # The first overlay.
click 100 191
xdotool type --delay 150 citizen-2
settle
finish '.look[0] > 11.7 and .look[2] == 90 and (.overlays | length) == 1 and .avatar == null'

start
click 100 191
xdotool type --delay 150 citizen-2
settle
press Return
finish '.selected'

# A door is dropped beside the avatar and used, a cart elsewhere, and then someone is sent for.
start
click 720 450 3
xdotool mousemove 790 450
press o
sleep 1
press e
xdotool mousemove 500 250
press c
sleep 2
finish '.overlays == ["things"] and .events_by_kind["18"] == 1 and .events_by_kind["19"] == 1 and .events_by_kind["7"] == null'

start --select citizen-1
xdotool mousemove 720 450
press t g
sleep 2
finish '.events_by_kind["16"] == 1 and .events_by_kind["5"] == 1'

# H brings an avatar, who is greeted, asks the first topic, and is bidden farewell.
start --select citizen-1
press h
sleep 2
click 1200 191
press h
sleep 1
finish '.avatar != null and .answers == 3 and .events_by_kind["7"] == null'

echo 'msgid "unfinished' >broken.po
status=0
message=$(SDL_VIDEODRIVER=dummy "$testbed" yard.toml --language broken.po --frames 1 2>&1) || status=$?
[[ $status == 2 && $message == *broken.po* ]]

# A broken file changes nothing, a sound one is reloaded, and the recording has both it and the save.
start --record played.replay --save quick.save
cp yard.toml sound.toml
echo 'peple = 4' >>yard.toml
sleep 1.5
{ cat sound.toml && echo 'person = [{ key = "newcomer", at = [5, 5] }]'; } >yard.toml
sleep 2
press F5
sleep 1
finish '.events_by_kind["33"] == 1 and .events_by_kind["1"] == 1'
"$(dirname "$testbed")/thorp" replay played.replay --json | jq --exit-status '.people == 4' >/dev/null
"$(dirname "$testbed")/thorp" explain quick.save newcomer >/dev/null

# Triangles far larger than the window, at every zoom.
for width in 3 30 280 3000; do
    SDL_VIDEODRIVER=dummy "$testbed" --look "70,0,$width" --frames 3
done

status=0
message=$(env -u DISPLAY -u WAYLAND_DISPLAY -u SDL_VIDEODRIVER timeout 20 "$testbed" 2>&1) || status=$?
[[ $status == 2 && $message == *--report* ]]
