#!/bin/bash
# Usage: check-aarch64.sh NATIVE_ACC
# Run in an empty folder. Builds acc for aarch64 from an unconfigured tree, and checks under qemu
# that it builds, traces and renders each sample to the same bytes as the native one.
set -euo pipefail

native=$1
root=$(cd "$(dirname "$0")/.." && pwd)
sysroot=$PWD/sysroot

# With package lists of its own, so that the system does not gain an architecture.
fetch_libraries() {
    mkdir -p apt/lists/partial "$sysroot"
    : >apt/status
    local apt=(apt-get -qq -o APT::Architecture=arm64 -o APT::Architectures=arm64
        -o "Dir::State=$PWD/apt" -o "Dir::State::Status=$PWD/apt/status" -o "Dir::Cache=$PWD/apt"
        -o APT::Sandbox::User="$(id -un)")
    "${apt[@]}" update || true
    "${apt[@]}" download zlib1g-dev libpng-dev libdeflate-dev libgif-dev libutf8proc-dev \
        libxxhash-dev libcjson-dev libcjson1 libjpeg62-turbo-dev libwebp-dev libexpat1-dev \
        libstb-dev libqoi-dev
    for package in ./*.deb; do
        dpkg -x "$package" "$sysroot"
    done
}

fetch_libraries
headers=$sysroot/usr/include
libraries=$sysroot/usr/lib/aarch64-linux-gnu
"$root/configure" --quiet --host=aarch64-linux-gnu --without-sdl --without-freetype --disable-shared \
    PKG_CONFIG="pkg-config --define-variable=prefix=$sysroot/usr" \
    PKG_CONFIG_LIBDIR="$libraries/pkgconfig" ACC_FOR_BUILD="$native" CFLAGS="-O2 -Werror" \
    CPPFLAGS="-isystem $headers -isystem $headers/cjson -isystem $headers/aarch64-linux-gnu" \
    LDFLAGS="-L$libraries"
make -s

# results FOLDER COMMAND...
results() {
    local out=$1 project name
    shift
    for project in "$root"/samples/*/obj.txt; do
        project=$(dirname "$project")
        name=$out/$(basename "$project")
        "$@" build "$project" -o "$name"
        for event in $(seq 0 $(("$("$native" dump "$name/obj.oc" | awk -F '[ ;]' 'NR == 1 { print $3 }')" - 1))); do
            "$@" trace "$name" --event "$event" --seed 7 --frames 90 --json
        done >"$name/trace.json"
        "$@" render "$name" --frames 30 -o "$name/frames.apng"
    done
}

results here "$native"
results there qemu-aarch64 -L /usr/aarch64-linux-gnu -E "LD_LIBRARY_PATH=$libraries" bin/acc
diff -r -x .acc-cache here there
echo "aarch64 gives the same $(find there -type f -not -name '.*' | wc -l) files"
