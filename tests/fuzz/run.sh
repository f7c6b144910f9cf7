#!/bin/sh
# Runs one target: for SECONDS from a new seed, keeping its corpus, or else the same few inputs every time.
# Usage: run.sh FOLDER TARGET [SECONDS]
set -eu
folder=$1 target=$2 seconds=${3:-}
log=$folder/$target.log

if [ -n "$seconds" ]; then
    mkdir -p "$folder/corpus/$target"
    set -- -max_total_time="$seconds" "$folder/corpus/$target" "$folder/seeds/$target"
else
    # A folder's order and the addresses that comparisons see would differ from run to run.
    inputs=$(find "$folder/seeds/$target" -type f | LC_ALL=C sort | paste -s -d , -)
    set -- -seed=1 -runs=3000 -use_cmp=0 -seed_inputs="$inputs"
fi

if UBSAN_OPTIONS=print_stacktrace=1 "$folder/${target}_fuzz" -max_len=8192 -timeout=120 -malloc_limit_mb=256 \
    -dict="$folder/seeds/words" -artifact_prefix="$folder/$target-" "$@" >"$log" 2>&1; then
    echo "FUZZ $target: $(grep '^Done' "$log")"
else
    tail -n 80 "$log" >&2
    echo "FUZZ $target failed. To repeat it, give $folder/${target}_fuzz the file named above." >&2
    exit 1
fi
