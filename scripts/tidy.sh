#!/bin/bash
# Usage: tidy.sh [FILE...]
# Runs clang-tidy on the C files given, or on all. The tree must have been built in place.
set -euo pipefail
cd "$(dirname "$0")/.."

windows=${windows:-$(scripts/windows-libraries.sh)}
export windows
if (($# != 1)); then
    if (($#)); then printf '%s\n' "$@"; else git ls-files '*.c'; fi | xargs -n 1 -P "$(nproc)" "$0"
    exit
fi

# Libraries' headers count as the system's, which clang-tidy leaves alone.
read -ra libraries < <(pkg-config --cflags-only-I libpng libcjson freetype2 harfbuzz sdl2 | sed 's/-I/-isystem /g')
flags=(-std=c11 -Wall -Wextra -I. -Iruntime/include)
for text in ACC_SOURCE_DIR ACC_BUILD_DIR SAMPLES_FOLDER MAKE COMPILER FLAGS CORE_FLAGS CORE_SOURCES; do
    flags+=("-D$text=\"x\"")
done
[[ $1 =~ rhythm|shooter|platformer ]] && flags+=("-Isamples/${BASH_REMATCH[0]}/build")
[[ $1 == samples/common/* ]] && flags+=(-Isamples/shooter/build)
case $1 in
*_windows.c | runtime/io/windows* | */hold_file.c | *d3d9.c | */d3d9_[!t]*)
    flags+=(--target=x86_64-w64-mingw32 -isystem "$windows/include" -isystem "$windows/include/SDL2")
    ;;
bindings/web/* | acc/page/*) flags+=(--target=wasm32-wasi) ;;
*) flags+=(-include config.h "${libraries[@]}") ;;
esac
clang-tidy --quiet "$1" -- "${flags[@]}" 2> >(grep -v ' generated\.$' >&2)
