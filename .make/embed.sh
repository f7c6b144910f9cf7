#!/bin/sh
# Prints a C initialiser row for each file: its name, its bytes with a NUL after them, and its size.
# Usage: embed.sh FILE...
set -eu

for file; do
    printf '{"%s", (const unsigned char[]){\n' "${file##*/}"
    od -An -v -tu1 "$file" | sed 's/^ *//; s/[0-9][0-9]*/&,/g; s/ //g'
    printf '0}, %d},\n' "$(($(wc -c <"$file")))"
done
