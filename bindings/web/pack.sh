#!/bin/sh
# Usage: pack.sh BUILT VERSION OUT
# Adds the types and the manifest to the scripts in the folder BUILT, and leaves the npm package in
# the folder OUT. `make web` calls this.
set -eu

here=$(cd "$(dirname "$0")" && pwd)
modules=$("$here/../../tests/engines/packages.sh")
mkdir -p "$3"
out=$(cd "$3" && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

mkdir "$work/package" "$work/src"
cp "$1/acc.js" "$1/pixi.js" "$here/README.md" "$here/../../LICENSE" "$work/package"
cp "$here"/src/*.ts "$work/src"
cp "$here/tsconfig.json" "$work"
cat "$here/package.json" >"$work/package/package.json"
ln -s "$modules" "$work/node_modules"
cd "$work/package"
"$modules/.bin/tsc" --project .. --declaration --emitDeclarationOnly --stripInternal --outDir types
npm pkg set "version=$2"
echo "Wrote $3/$(npm pack --silent --pack-destination "$out")"
