#!/bin/sh
# Remakes gallery.gif and player.png from samples/gallery, and platformer.png.
# It needs acc on PATH, Xvfb and xdotool.
set -eu

docs=$(cd "$(dirname "$0")" && pwd)
scratch=$(mktemp -d)
server=
trap '[ -z "$server" ] || kill "$server"; wait; rm -rf "$scratch"' EXIT
cp -R "$docs/../samples/gallery" "$scratch"
cd "$scratch"

acc render gallery -o "$docs/gallery.gif" --size 640x320 --origin 320,160 --frames 120
acc render "$docs/../samples/platformer" -o "$docs/platformer.png" --event PreviewLair \
    --size 384x216 --scale 3 --frames 304

# Runs a command until it succeeds, for at most half a minute.
await() {
    for _ in $(seq 300); do
        if "$@"; then return; fi
        sleep 0.1
    done
    echo "$0: gave up waiting for: $*" >&2
    exit 1
}

window_named() {
    window=$(xdotool search --onlyvisible --name "$1")
}

Xvfb -dpi 96 -displayfd 3 -nolisten tcp -noreset -screen 0 1400x800x24 3>display 2>/dev/null &
server=$!
await test -s display
DISPLAY=:$(cat display)
export DISPLAY
unset WAYLAND_DISPLAY
xdotool mousemove 0 0
acc play gallery --background 0xff14151b &
player=$!

await window_named 'gallery: All'
xdotool windowfocus --sync "$window" windowsize --sync "$window" 1296 700
xdotool key Home key --repeat 32 shift+Right key z
await window_named 'frame 320 '
xdotool mousemove --window "$window" 355 402 click 1 mousemove 0 0 # selects the ghost
xdotool key s
await test -s screenshot-1.png
xdotool key ctrl+q
wait "$player"
mv screenshot-1.png "$docs/player.png"
