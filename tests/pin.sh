#!/bin/sh
# Checks a few small frames of each example scene against tests/pinned/NAME.json, or rewrites those.
# Usage: pin.sh check|update [NAME]
set -eu

sploosh=${SPLOOSH:-build/sploosh}
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

status=0
for scene in scenes/${2:-*}.json; do
    name=$(basename "$scene" .json)
    pin=tests/pinned/$name.json
    "$sploosh" render "$scene" --quiet --format none --size 160x96 --frames 0:40:20 -o "$work/$name"
    if [ "$1" = update ]; then
        "$sploosh" diff "$pin" "$work/$name" --update
    elif ! "$sploosh" diff "$pin" "$work/$name" >"$work/result"; then
        cat "$work/result"
        echo "$scene does not match $pin. If the change is meant, run: make pin ONLY=$name"
        status=1
    fi
done
exit $status
