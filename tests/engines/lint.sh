#!/bin/sh
# Checks the types and the style of this folder's JavaScript, and its Lua.
set -eu

here=$(cd "$(dirname "$0")" && pwd)
modules=$("$here/packages.sh")
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cp "$here"/web/* "$here/eslint.config.mjs" "$work"
ln -s "$modules" "$work/node_modules"
cd "$work"
node_modules/.bin/tsc --noEmit --strict --allowJs --checkJs --skipLibCheck --target es2022 \
    --module esnext --moduleResolution bundler --types pixi.js "$(ls ./*.d.ts)" ./*_check.mjs
node_modules/.bin/eslint --max-warnings 0 ./*.mjs
luacheck --quiet --std luajit+love "$here"/love/*.lua
luacheck --quiet --std luajit "$here"/neovim/*.lua --globals vim
