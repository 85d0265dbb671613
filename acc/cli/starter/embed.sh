#!/bin/sh
# Usage: embed.sh HEADER NAME FOLDER FILE...
# Writes C source that holds the files, as the array NAME of acc_file that HEADER declares.
set -eu
echo "#include \"$1\""
echo "const acc_file $2[] = {"
cd "$3"
shift 3

for file; do
    echo "{\"$file\", (const uint8_t[]){"
    od -An -v -tu1 "$file" | sed 's/[0-9][0-9]*/&,/g'
    echo "}, $(wc -c <"$file")},"
done
echo '{0}};'
