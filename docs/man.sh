#!/bin/sh
# Usage: man.sh ACC
# Prints the man page, which is made from the help of each command and so cannot differ from it.
set -eu
acc=$1

cat <<END
.TH ACC 1 "" "$("$acc" --version)"
.SH NAME
acc \- compile draw scripts, pack sprites and preview them, for 2D games
.SH SYNOPSIS
.B acc
.I COMMAND
.RI [ ARGUMENTS ]
.SH DESCRIPTION
acc turns text files and PNGs into files that a 2D game loads, and shows the result at once.
A project is a folder with obj.txt, sprites.txt and textures.txt, or at least one of them.
.SH COMMANDS
END
for command in $("$acc" --help | awk '/^  [a-z]+  / { print $1 }'); do
    "$acc" "$command" --help | sed -E \
        -e 's/\\/\\e/g' \
        -e '/^Options:/d; /^$/d; /--help  /d' \
        -e 's/^Usage: (.*)/.SS \1/' \
        -e 's/^ +((-., )?--[^ ]+( [^ ]+)?)  +(.*)/.TP\n.B \1\n\4/' \
        -e 's/^Example:/.PP\nExample:/; s/^  (acc .*)/.B \1/' \
        -e 's/-/\\-/g'
done
cat <<END
.SH EXIT STATUS
0 when done; 1 for bad input, a fault in a running script or a failure to read or write;
2 for bad usage.
.SH SEE ALSO
The manual, in share/doc/acc of the installation. Start with tutorial.md; index.md lists all pages.
END
