#!/bin/bash
# Builds the fuzz targets in BUILD/fuzz, and runs each in turn.
#   run.sh SOURCE BUILD [TARGET...]
# FUZZ_SECONDS is the time for each. What a run learns stays in BUILD/fuzz/corpus for the next, and
# an input that breaks a target is left in BUILD/fuzz/found. Once that is mended, shrink the input
# and keep it in cases/TARGET.
set -euo pipefail
shopt -s nullglob globstar
export ACC_SOURCE=$1
work=$2/fuzz
shift 2
here=$ACC_SOURCE/tests/fuzz
scripts=("$ACC_SOURCE"/samples/*/obj.txt "$ACC_SOURCE"/tests/acc/compiler/golden/*.txt)

# configure refuses a source tree that has been configured in place, so it is given a copy.
build() {
    mkdir -p "$work"
    make -s -C "$work/.." distdir distdir="$work/fresh"
    mkdir -p "$work/source" "$work/objects"
    cp -Rpu "$work/fresh/." "$work/source"
    cd "$work/objects"
    [ -f Makefile ] || ../source/configure -q CC="${FUZZ_CC:-clang}" \
        CFLAGS='-g -O1 -fsanitize=fuzzer-no-link,address,undefined -fno-sanitize-recover=all'
    make -s -j"$(nproc)" fuzzer-programs
}

# The three files of each script that compiles on the sandbox, end to end.
seed_built() {
    local project=$work/project number=0 script
    for script in "$here"/cases/script/* "${scripts[@]}"; do
        rm -rf "$project"
        cp -R "$here/project" "$project"
        chmod -R u+w "$project"
        awk -v RS='\f' -v to="$project" '{ print > (to (NR == 1 ? "/obj.txt" : "/more.txt")) }' \
            "$script"
        if "$work/objects/bin/acc" build "$project" 2>/dev/null; then
            cat "$project"/build/{obj.oc,sprites.dat,textures.str} >"$1/built-$number"
            number=$((number + 1))
        fi
    done
}

seed() {
    local seeds=() file number=0
    mkdir -p "$2"
    case $1 in
    script | editing) seeds=("${scripts[@]}") ;;
    format) seeds=("${scripts[@]}" "$ACC_SOURCE"/samples/*/sprites.txt) ;;
    lists) seeds=("$ACC_SOURCE"/samples/*/sprites.txt "$here"/project/sprites.txt) ;;
    aseprite) seeds=("$here"/project/*.json) ;;
    chart) seeds=("$ACC_SOURCE"/samples/rhythm/songs/*) ;;
    png) seeds=("$here"/project/**/*.png) ;;
    built) seed_built "$2" ;;
    esac
    for file in "${seeds[@]}" "$here/cases/$1"/*; do
        cp -f "$file" "$2/seed-$((number++))"
    done
}

fuzz() {
    local corpus=$work/corpus/$1 options=()
    seed "$1" "$corpus"
    [ ! -f "$here/dictionaries/$1" ] || options=(-dict="$here/dictionaries/$1")
    rm -rf "$work/sandbox"
    mkdir -p "$work/found"
    ACC_FUZZ_TARGET=$1 ACC_FUZZ_SANDBOX=$work/sandbox "$work/objects/tests/fuzz/fuzzer" \
        -max_total_time="${FUZZ_SECONDS:-600}" -max_len=8192 -timeout=60 -rss_limit_mb=4096 \
        -entropic_scale_per_exec_time=1 -artifact_prefix="$work/found/$1-" "${options[@]}" \
        "$corpus" >"$work/$1.log" 2>&1
}

build
[ $# -gt 0 ] || set -- script lists aseprite chart built png apng ase images \
    texturepacker sparrow libgdx bmfont kerning format protocol editing
status=0
for target; do
    if fuzz "$target"; then
        printf '%-9s%s\n' "$target" "$(grep -a DONE "$work/$target.log")"
    else
        printf '%-9sFAILED: see %s\n' "$target" "$work/$target.log"
        status=1
    fi
done
exit $status
