#!/bin/sh
# Checks the extension's types and style, bundles it, and packs it.
#   pack.sh WORK_FOLDER OUTPUT.vsix
# The first run installs the packages of package.json into the work folder, and needs the network.
set -eu

here=$(cd "$(dirname "$0")" && pwd)
output=$(cd "$(dirname "$2")" && pwd)/$(basename "$2")
mkdir -p "$1"
cd "$1"
rm -rf extension
mkdir extension
cp -f "$here"/package.json "$here"/tsconfig.json "$here"/extension.ts "$here"/eslint.config.mjs .
if ! cmp -s package.json installed.json; then
    npm install --no-package-lock --ignore-scripts --no-audit --no-fund --loglevel error
    cp -f package.json installed.json
fi
PATH=$PWD/node_modules/.bin:$PATH

tsc
eslint --max-warnings 0 extension.ts
esbuild extension.ts --bundle --minify --platform=node --target=node18 --external:vscode \
    --log-level=warning --metafile=bundled.json --outfile=extension/extension.js

# The licences of the libraries in the bundle go with it.
grep -oE '"([^"]*/)?node_modules/[^/"]+' bundled.json | cut -c 2- | sort -u | while read -r folder; do
    printf '==== %s\n\n' "${folder##*/}"
    cat "$folder"/[Ll][Ii][Cc][Ee][Nn][Ss][Ee]*
    echo
done >extension/ThirdPartyNotices.txt

cp "$here"/package.json "$here"/*.tmLanguage.json "$here"/language-configuration.json \
    "$here"/README.md "$here"/../../LICENSE extension
cd extension
vsce package --no-dependencies --allow-missing-repository --out "$output"
