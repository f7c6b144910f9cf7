#!/bin/sh
# Checks the state, and every pass, of a few small frames of each example scene against tests/pinned/NAME.json,
# or rewrites those.
# Usage: pin.sh check|update [NAME [DEVICE]]
set -eu

sploosh=${SPLOOSH:-build/sploosh}
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

# `sploosh diff` does not compare states between releases, so the hashes are compared as text.
hashes() { grep -Eo '"(index|state_hash|file|pixel_hash)": [^,}]*' "$1"; }

status=0
for scene in scenes/${2:-*}.json; do
    name=$(basename "$scene" .json)
    pin=tests/pinned/$name.json
    case $("$sploosh" check "$scene" --resolved) in
    *'"model": "liquid"'*) passes=color,normal,mask,flow,foam ;;
    *'"view": "side"'*) passes=color,normal,height,mask ;;
    *'"wind":'*'"choppiness":'*) passes=color,normal,height,mask,flow,foam,caustics,displacement ;;
    *) passes=color,normal,height,mask,flow,foam,caustics ;;
    esac
    # These cost a frame each, so a few scenes stand for the rest.
    case $name in cannonball | noon | tank | trawler) passes=$passes,z_depth,motion ;; esac
    "$sploosh" render "$scene" --quiet --format none --size 160x96 --frames 0:40:20 --pass "$passes" \
        --device "${3:-cpu}" -o "$work/$name"
    hashes "$work/$name/manifest.json" >"$work/hashes"
    if [ -f "$pin" ] && hashes "$pin" | cmp -s - "$work/hashes"; then continue; fi
    if [ "$1" = update ]; then
        cp "$work/$name/manifest.json" "$pin"
        echo "Updated $pin"
    else
        if "$sploosh" diff "$pin" "$work/$name" >"$work/result"; then echo "The simulation's state differs." >"$work/result"; fi
        cat "$work/result"
        echo "$scene does not match $pin. If the change is meant, run: make pin ONLY=$name"
        status=1
    fi
done
exit $status
