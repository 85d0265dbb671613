#!/bin/sh
# Prints the folder of a set of real game art, which it first takes from Debian's package if need
# be. The art has licences of its own, so it is kept in the user's cache and not in the repository.
set -eu

case ${1-} in
tux) package=supertux-data folder=games/supertux2/images/creatures/tux ;;
halo) package=wesnoth-1.16-data folder=games/wesnoth/1.16/data/core/images/halo ;;
pinguins) package=frozen-bubble-data folder=games/frozen-bubble/gfx/pinguins ;;
units) package=wesnoth-1.16-data folder=games/wesnoth/1.16/data/core/images/units ;;
ground) package=pingus-data folder=games/pingus/data/images/groundpieces ;;
animals) package=tuxpaint-stamps-default folder=tuxpaint/stamps/animals ;;
buildings) package=lincity-ng-data folder=games/lincity-ng/images/tiles ;;
flags) package=freeciv-data folder=games/freeciv/flags ;;
worldmap) package=supertux-data folder=games/supertux2/images/worldmap ;;
*)
    echo "usage: $0 tux|halo|pinguins|units|ground|animals|buildings|flags|worldmap" >&2
    exit 2
    ;;
esac

cache=${XDG_CACHE_HOME:-$HOME/.cache}/acc/art
if [ ! -d "$cache/$1" ]; then
    mkdir -p "$cache"
    scratch=$(mktemp -d "$cache/.download-XXXXXX")
    trap 'rm -rf "$scratch"' EXIT
    (cd "$scratch" && apt-get -qq -o APT::Sandbox::User="$(id -un)" download "$package") >&2
    dpkg-deb --fsys-tarfile "$scratch"/*.deb | tar -x -C "$scratch" "./usr/share/$folder"
    mv "$scratch/usr/share/$folder" "$cache/$1"
fi
echo "$cache/$1"
