#!/bin/bash
# windows.sh NATIVE_ACC
# Cross-builds acc for 64-bit Windows in build/windows, and leaves the release in dist/. The acc
# given, which runs on this machine, builds the sample games' art. `make windows` calls this.
set -euo pipefail

native_acc=$(realpath "${1:?usage: windows.sh NATIVE_ACC}")
host=x86_64-w64-mingw32
root=$(cd "$(dirname "$0")/.." && pwd)
work=$root/build/windows
jobs=${JOBS:-$(nproc)}
unset MAKEFLAGS MAKELEVEL CC CFLAGS CPPFLAGS LDFLAGS

# Automake cannot build elsewhere from a tree that is itself configured, so build from a copy. The
# copy keeps the files' times, and so a second run compiles only what changed.
copy_sources() {
    (cd "$root" && autoreconf --install)
    rm -rf "$work/source"
    mkdir -p "$work/source"
    tar -C "$root" -c --format=posix --exclude={.git,.deps,.dirstamp,node_modules} \
        --exclude='*.'{a,o,pc,log,trs,'so.*'} --exclude='*_'{test,bench} --exclude='./samples/*/build' \
        --exclude=./{Makefile,autom4te.cache,bin,build,config.h,config.status,dist,stamp-h1} . |
        tar -C "$work/source" -x
}

build_for_windows() {
    local options=(--quiet --host="$host" --prefix=/ --docdir=/docs --with-sdl --with-freetype
        PKG_CONFIG=pkg-config PKG_CONFIG_LIBDIR="$libraries/lib/pkgconfig" PKG_CONFIG_PATH=
        CFLAGS=-O2 CPPFLAGS="-isystem $libraries/include" LDFLAGS="-static -s -L$libraries/lib"
        ACC_FOR_BUILD="$native_acc")
    mkdir -p "$work/objects"
    cd "$work/objects"
    if ! [[ -f options && $(<options) == "${options[*]}" ]]; then
        ../source/configure "${options[@]}"
        echo "${options[*]}" >options
    fi
    make -s -j"$jobs"
}

# What a game needs to link with our libraries, found from wherever the zip is unpacked.
add_libraries() {
    cp "$libraries"/lib/lib{z,png16,deflate,SDL2}.a "$release/lib"
    "$host-strip" --strip-debug "$release/lib/libSDL2.a"
    cp "$libraries"/lib/pkgconfig/{zlib,libpng,libdeflate}.pc "$release/lib/pkgconfig"
    cp -r "$libraries/include/SDL2" "$release/include"
    # shellcheck disable=SC2016 # pkg-config expands these
    sed -i -e 's|^prefix=.*|prefix=${pcfiledir}/../..|' -e "s|$libraries|\${prefix}|g" \
        "$release"/lib/pkgconfig/*.pc
    sed -i 's| -Wl,-rpath,[^ ]*||' "$release"/lib/pkgconfig/*.pc
    sed -i "s|$libraries|\${libdir}/..|g" "$release"/lib/cmake/acc/acc-config.cmake
}

# add_font FILE: from whichever package has it, since distributions split their fonts differently.
add_font() {
    local found
    found=$(dpkg -S "/usr/share/fonts/*/$1" | sed -n '1p')
    install -D -m 644 "${found#*: }" "$release/bin/fonts/$1"
    cp "/usr/share/doc/${found%%:*}/copyright" "$release/licenses/${found%%:*}.txt"
}

# A designer on Windows has no make, and so cannot pack the extension for VS Code.
add_extension() {
    if node -e 'process.exit(parseInt(process.versions.node) < 20 ? 1 : 0)' 2>/dev/null; then
        "$root/editors/vscode/pack.sh" "$root/build/vscode" "$release/share/acc/editors/acc.vsix"
    else
        echo "The zip will lack the extension for VS Code, which needs Node.js 20 or later." >&2
    fi
}

assemble() {
    rm -rf "$work/release"
    make -s install DESTDIR="$release" >/dev/null
    cp "$root/LICENSE" "$release/LICENSE.txt"
    cp "$root/README.md" "$release"
    cp -r "$libraries/licenses" "$release"
    cp /usr/share/doc/mingw-w64-common/copyright "$release/licenses/mingw-w64.txt"
    add_libraries
    add_extension
    add_font Inter-Medium.otf
    add_font DejaVuSansMono.ttf
    add_font NanumGothic.ttf
}

libraries=$("$root/scripts/windows-libraries.sh")
copy_sources
build_for_windows
name=acc-$(sed -n 's/^PACKAGE_VERSION = //p' Makefile)-windows
release=$work/release/$name
assemble
cd "$work/release"
zip -qr "$name.zip" "$name"
mkdir -p "$root/dist"
mv "$name.zip" "$root/dist"
echo "Wrote dist/$name.zip"
