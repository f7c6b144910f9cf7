#!/bin/sh
# Checks that scenes give one manifest, and so the same state and pixels, whatever the compiler,
# optimisation level, compressor, SIMD level and thread count. Needs gcc and clang.
# Usage: tests/same_bits.sh [SCENE...]    The default is every example.
set -eu
cd "$(dirname "$0")/.."
[ $# -gt 0 ] || set -- scenes/*.json

make -s BUILD=build/gcc CC=gcc CFLAGS=-O1 ISAL=0 CGIF=0 >/dev/null
make -s BUILD=build/clang CC=clang CFLAGS=-O3 >/dev/null
make -s >/dev/null

out=$(mktemp -d)
trap 'rm -rf "$out"' EXIT
trap 'exit 130' INT TERM

# `auto` is AVX2 where the CPU has it.
VARIANTS='build scalar 2
build baseline 7
build auto 2
build/gcc auto 7
build/clang scalar 7
build/clang baseline 1
build/clang auto 2'

# The size is no multiple of any lane count or band height.
render() {
    rm -rf "$out/frames"
    "$1/sploosh" render "$scene" --simd "$2" --threads "$3" --size 203x117 --frames "$frames" --quiet \
        -o "$out/frames" </dev/null
}

differences=0
for scene; do
    build/sploosh sim "$scene" --quiet -o "$out/sim"
    last=$(($(wc -l <"$out/sim/metrics.csv") - 2))
    frames=0,$((last / 5)),$((last / 3)),$((last / 2))
    render build auto 1
    mv "$out/frames/manifest.json" "$out/expected.json"
    while read -r build simd threads; do
        render "$build" "$simd" "$threads"
        if ! diff "$out/expected.json" "$out/frames/manifest.json"; then
            echo "DIFFERENT: $scene from $build/sploosh --simd $simd --threads $threads"
            differences=$((differences + 1))
        fi
    done <<END
$VARIANTS
END
done

echo "$# scenes, $differences differences"
[ "$differences" -eq 0 ]
