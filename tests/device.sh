#!/bin/sh
# The checks on an OpenCL device that are too slow for `make test`. SPLOOSH_DEVICE names it; the default is 0.
set -eu
cd "$(dirname "$0")/.."
export SPLOOSH_DEVICE="${SPLOOSH_DEVICE:-0}"
pool=build/tests/water/pool
make build/sploosh $pool/acceptance_test $pool/river_test $pool/device_test stand-in

echo "The examples' pinned hashes"
grep -lE '"model": "(shallow|pipes)"' scenes/*.json | while read -r scene; do
    tests/pin.sh check "$(basename "$scene" .json)" "$SPLOOSH_DEVICE"
done

echo "The acceptance cases"
$pool/acceptance_test '*' device
$pool/river_test '*_each_edge' device

if [ -d build/tests/stand_in ]; then
    echo "The small scenes, in work-groups of a GPU's size"
    LD_LIBRARY_PATH=build/tests/stand_in STAND_IN_GPU=1 tests/run.sh $pool/device_test
fi
