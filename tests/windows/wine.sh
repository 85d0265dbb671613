#!/bin/bash
# wine.sh ZIP COMMAND...
# Runs each command with Wine on a display of its own, and the release unzipped in $ACC_RELEASE.
# The Windows programs of the tests are built there, from the release's headers and libraries.
set -euo pipefail

root=$(cd "$(dirname "$0")/../.." && pwd)
scratch=$(mktemp -d)
export LC_ALL=C.UTF-8 WINEDEBUG=-all WINEDLLOVERRIDES='mscoree,mshtml=;winemenubuilder.exe=d'
export WINEPREFIX=$root/build/windows/wine
export ACC_RELEASE="$scratch/새 폴더" ACC_TEST_SCREEN=$scratch/Xvfb_screen0

clean_up() {
    wineserver --kill || true
    [[ -z ${server:-} ]] || kill "$server"
    wait
    rm -rf "$scratch"
}
trap clean_up EXIT

# build_program SOURCE PACKAGE LIBRARY...
build_program() (
    cd "$ACC_RELEASE"
    read -ra flags < <(PKG_CONFIG_LIBDIR=lib/pkgconfig pkg-config --cflags --libs "$2")
    x86_64-w64-mingw32-gcc -std=c11 -O2 -Wall -Wextra -Werror -static -iquote "$root" \
        -o "tests/$(basename "$1" .c).exe" "$root/tests/$1" "${flags[@]}" "${@:3}"
)

unzip -q "$1" -d "$scratch"
mv "$scratch"/acc-* "$ACC_RELEASE"
mkdir "$ACC_RELEASE/tests"
build_program runtime/app/probe.c acc-app "$root/base/console_windows.c" -Wl,--wrap=access
build_program runtime/render/d3d9_driver.c acc -ld3d9 -ld3dx9
build_program bench/d3d9_bench.c acc -ld3dx9
build_program windows/hold_file.c acc-core

mkfifo "$scratch/display"
Xvfb -displayfd 3 -nolisten tcp -noreset -fbdir "$scratch" -screen 0 1200x740x24 \
    3>"$scratch/display" 2>/dev/null &
server=$!
read -r number <"$scratch/display"
export DISPLAY=:$number
unset WAYLAND_DISPLAY

mkdir -p "$WINEPREFIX"
wineserver --persistent
wineboot >/dev/null 2>&1

passed=true
for command in "${@:2}"; do
    sh -c "$command" || passed=false
done
$passed
