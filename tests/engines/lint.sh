#!/bin/sh
# Checks the types and the style of this folder's JavaScript, and its Lua; and of the web
# package, the HTML export and their tests.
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

mkdir tree
(cd "$here/../.." && tar -c acc/page/*.ts bindings/web/src tests/bindings/web/*.ts) | tar -x -C tree
chmod -R u+w tree
echo '{"extends": "./package_options.json", "include": ["tree"], "compilerOptions": {"noEmit": true,
    "types": ["node"], "paths": {"acc-web": ["./tree/bindings/web/src/index.ts"],
    "acc-web/pixi": ["./tree/bindings/web/src/pixi.ts"]}}}' >tsconfig.json
cp "$here/../../bindings/web/tsconfig.json" package_options.json
node_modules/.bin/tsc
node_modules/.bin/eslint --max-warnings 0 tree

luacheck --quiet --std luajit+love "$here"/love/*.lua "$here"/../bindings/love/*.lua \
    "$here"/../../bindings/love/module.lua "$here"/../../bindings/love/sample/*.lua
luacheck --quiet --std luajit "$here"/neovim/*.lua --globals vim
