#!/bin/bash
# Usage: install-packages.sh PURPOSE...
# Installs what packages.txt lists for these purposes and is missing. Without apt, it names them.
set -euo pipefail

missing=()
while read -r purpose packages; do
    [[ " $* " == *" $purpose "* ]] || continue
    for entry in $packages; do
        if [[ $entry == *:* ]] && command -v "${entry#*:}" >/dev/null; then
            continue
        fi
        [[ $(dpkg-query -W -f '${db:Status-Status}' "${entry%:*}" 2>/dev/null) == installed* ]] ||
            missing+=("${entry%:*}")
    done
done <"$(dirname "$0")/packages.txt"
((${#missing[@]})) || exit 0

if ! command -v apt-get >/dev/null; then
    echo "This system has no apt. Install what it has for these Debian packages, if you have not:"
    echo "${missing[*]}" | fold -s | sed 's/^/  /'
    exit
fi

as_root=(env DEBIAN_FRONTEND=noninteractive)
((EUID == 0)) || as_root=(sudo "${as_root[@]}")
echo "Installing: ${missing[*]}"
"${as_root[@]}" apt-get update -qq || echo "Going on with the package lists that there are."

# Ubuntu has no chromium, for one. What needs such a package says so when it is left out.
available=()
for package in "${missing[@]}"; do
    if [[ $(LC_ALL=C apt-cache policy "$package") == *Candidate:\ [0-9]* ]]; then
        available+=("$package")
    else
        echo "There is no package $package here."
    fi
done
"${as_root[@]}" apt-get install -y -qq --no-install-recommends "${available[@]}" >/dev/null
