#!/bin/sh
# Usage: run.sh FILE..., in the build tree, where each FILE is a program of this folder.
# Packs the web package, installs it into an empty project in build/web-tests, and runs the files
# there with Node.js. They leave their pages and screenshots in that folder.
set -eu

here=$(cd "$(dirname "$0")" && pwd)
modules=$("$here/../../engines/packages.sh")
export ACC_BUILD="$PWD" ACC_SOURCE="$here/../../.."
work=$PWD/build/web-tests

rm -rf "$work"
mkdir -p "$work/project"
ln -s "$modules" "$work/node_modules" # Vite, PixiJS and the rest are found above the project
tarball=$("${MAKE:-make}" -s web | sed -n 's/^Wrote //p')
cd "$work/project"
echo '{"private": true, "type": "module"}' >package.json
npm install --silent --offline --no-package-lock --no-audit --no-fund "$ACC_BUILD/${tarball:?}"

status=0
for file; do
    esbuild --bundle --platform=node --format=esm --packages=external --log-level=warning \
        --sourcemap=inline --outfile="../${file%.ts}.mjs" "$here/$file"
    node --enable-source-maps --test-reporter=spec "../${file%.ts}.mjs" || status=1
done
exit $status
