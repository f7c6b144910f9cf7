#!/bin/sh
# Checks that the examples give their pinned state and pixels whatever the compiler, optimisation level,
# compressor, SIMD level, thread count, sharding and CPU. docs/architecture.md has the table.
# Needs an x86-64 Linux with what `.make/setup.sh build isal cgif bits` installs.
# Usage: tests/same_bits.sh [PART...]    The default is every part.
set -eu
cd "$(dirname "$0")/.."
PARTS='clang tsan aarch64 plain default nehalem'

EVERY_SCENE=$(basename -s .json scenes/*.json)
# Unoptimised, emulated and sanitized programs are tens of times slower, so they get these alone: the side view
# with droplets, bodies, sprites and effects, liquid, each model of flat water from the top, a loop, and perspective.
QUICK_SCENES='rock crates shower lava river cave'
FEW_SCENES="$QUICK_SCENES cannonball caustics dam noon potion tank breeze"

out=$(mktemp -d)
trap 'rm -rf "$out"' EXIT
trap 'exit 130' INT TERM
checks=0 failures=0

# check WHAT COMMAND...
check() {
    what=$1
    shift
    checks=$((checks + 1))
    "$@" >"$out/log" 2>&1 </dev/null && return
    failures=$((failures + 1))
    echo "FAILED: $what"
    cat "$out/log"
}

# build FOLDER MAKE_ARGUMENT...    Makes the program that `sploosh` then runs.
build() {
    folder=$1
    shift
    make -s BUILD="$folder" "$@" >/dev/null
    program=$folder/sploosh launcher=
    check "$program imports only exact maths" imports_are_exact
}

# shellcheck disable=SC2086 # The launcher is a command with options, or nothing.
sploosh() { $launcher "$program" "$@"; }

# Lists what is allowed, so that a function nobody thought of fails. IEEE 754 fixes the results of these.
imports_are_exact() {
    exact='sqrt|fabs|floor|ceil|trunc|l?l?round|l?l?rint|nearbyint|fmin|fmax|fmod|copysign|frexp|ldexp|nextafter'
    symbols --dynamic --defined-only "$(gcc -print-file-name=libm.so.6)" "$(gcc -print-file-name=libmvec.so.1)" >"$out/libm"
    # From the objects, since a sanitizer's runtime adds imports of its own to the program.
    symbols --undefined-only "$folder/libsploosh.a" "$folder/src/cli/main.o" >"$out/imports"
    grep -qx sin "$out/libm" && grep -qx free "$out/imports" &&
        ! grep -Fxf "$out/libm" "$out/imports" | grep -Evx "($exact)f?"
}

symbols() { nm --quiet --format=just-symbols "$@" | sed 's/@.*//'; }

hashes() { grep -Eo '"(index|state_hash|pixel_hash)": [^,}]*' "$1"; }

# frames_match MANIFEST    Compares the hashes that the run reports, then the pixels in its files.
frames_match() {
    hashes "$1" >"$out/expected" && hashes "$out/frames/manifest.json" | diff "$out/expected" - &&
        build/sploosh diff "$1" "$out/frames"
}

pinned_passes() { sed -n 's/.*"passes": \[\([^]]*\)\].*/\1/p' "tests/pinned/$scene.json" | tr -d '" '; }

render_pinned() {
    sploosh render "scenes/$scene.json" --quiet --size 160x96 --frames 0:40:20 --pass "$(pinned_passes)" -o "$out/frames" "$@"
}

matches_pin() { rm -rf "$out/frames" && render_pinned "$@" && frames_match "tests/pinned/$scene.json"; }

shards_match_pin() {
    rm -rf "$out/frames" && render_pinned --shard 2/2 "$@" && render_pinned --shard 1/2 "$@" &&
        render_pinned --collect && frames_match "tests/pinned/$scene.json"
}

# What pins leave out: a later frame, and a size that is no multiple of any lane count or band.
matches_default_build() {
    set -- render "scenes/$scene.json" --quiet --size 203x117 --frames "$1" --pass "$(pinned_passes)"
    rm -rf "$out/frames" "$out/reference" && build/sploosh "$@" --format none --threads 1 -o "$out/reference" &&
        sploosh "$@" --threads 7 -o "$out/frames" && frames_match "$out/reference/manifest.json"
}

resolved() { build/sploosh check "scenes/$scene.json" --resolved | sed -n "s/^  \"$1\": \(.*\),$/\1/p"; }

last_frame_matches() {
    matches_default_build "$(echo "$(resolved duration) $(resolved fps)" | awk '{ print int($1 * $2 + 0.5) - 1 }')"
}

# for_scenes SCENES FUNCTION ARGUMENT...
for_scenes() {
    scenes=$1
    shift
    for scene in $scenes; do check "$scene from ${launcher:+$launcher }$program: $*" "$@"; done
}

# check_pins SCENES SIMD THREADS [FUNCTION]
check_pins() {
    case $2 in
    avx2) flag=avx2 ;;
    avx512) flag=avx512vl ;;
    *) flag=sse2 ;;
    esac
    if grep -qw "$flag" /proc/cpuinfo; then
        for_scenes "$1" "${4:-matches_pin}" --simd "$2" --threads "$3"
    else
        echo "skipped: this CPU lacks $2"
    fi
}

check_default() {
    build build
    check_pins "$EVERY_SCENE" scalar 2
    check_pins "$EVERY_SCENE" baseline 7
    check_pins "$EVERY_SCENE" avx2 1 shards_match_pin
    check_pins "$EVERY_SCENE" avx512 2
}

# The default build on a CPU without AVX.
check_nehalem() {
    build build
    launcher='qemu-x86_64 -cpu Nehalem'
    for_scenes "$FEW_SCENES" matches_default_build 3
}

check_clang() {
    build build/clang CC=clang CFLAGS='-O3 -march=native' AVX512="$(grep -cwm1 avx512vl /proc/cpuinfo)"
    check_pins "$EVERY_SCENE" scalar 7
    check_pins "$EVERY_SCENE" baseline 1
    check_pins "$EVERY_SCENE" avx2 2
    check_pins "$EVERY_SCENE" avx512 7
    for_scenes "$EVERY_SCENE" last_frame_matches
}

check_plain() {
    build build/plain CC=gcc CFLAGS=-O0 ISAL=0 CGIF=0 JPEG=0 WEBP=0 TIFF=0 EXR=0 HDR=0 ASSIMP=0 OPENCL=0 SCALAR=0 AVX=0
    check_pins "$QUICK_SCENES cannonball noon" auto 2
    for_scenes "caustics dam potion raindrop" matches_default_build 10
}

check_aarch64() {
    build build/aarch64 CC=aarch64-linux-gnu-gcc AR=aarch64-linux-gnu-ar CFLAGS=-O1 ISAL=0 CGIF=0 SCALAR=0 \
        PKG_CONFIG='env PKG_CONFIG_LIBDIR=/usr/lib/aarch64-linux-gnu/pkgconfig pkg-config'
    launcher=qemu-aarch64
    check_pins "$QUICK_SCENES cannonball" baseline 2
    for_scenes "$FEW_SCENES" matches_default_build 10
}

check_tsan() {
    # gcc 12's runtime checks a vector byte by byte, which is several times slower.
    build build/tsan CC=clang CFLAGS='-O1 -g1 -fsanitize=thread' SCALAR=0 AVX=0
    export TSAN_OPTIONS=halt_on_error=1:exitcode=99:atexit_sleep_ms=0
    # Older TSan runtimes cannot start where the kernel randomises 32 bits of an address.
    if setarch -R true 2>/dev/null; then launcher='setarch -R'; fi
    check_pins "$QUICK_SCENES" auto 7
    for_scenes "$FEW_SCENES laps trawler" matches_default_build 10

    set -- scenes/rock.json --quiet --threads 7 --size 320x180 --frames 30:35
    for options in '--format gif' '--format apng' '--format sheet' '--format y4m' \
        '--supersample 2 --motion-blur 2' '--format png' --resume; do
        # shellcheck disable=SC2086 # An option and its value.
        check "render $options under TSan" sploosh render "$@" $options -o "$out/threaded"
    done
    check "sweep under TSan" sploosh sweep "$@" --vary water.0.material.gloss=0,1 --vary seed=1,2 -o "$out/sweep"
    build/sploosh render "$@" -o "$out/before"
    build/sploosh render "$@" --set seed=5 -o "$out/after"
    check "diff under TSan" sploosh diff "$out/before" "$out/after" --threads 7 --max-pixels 100% -o "$out/report"
}

parts=${*:-$PARTS}
for part in $parts; do
    case " $PARTS " in *" $part "*) ;; *) echo "unknown part $part; choose from: $PARTS" >&2 && exit 2 ;; esac
done
make -s >/dev/null

if [ $# -eq 1 ]; then
    started=$(date +%s)
    "check_$1"
    echo "$1: $checks checks, $failures failed, $(($(date +%s) - started)) s"
    [ "$failures" -eq 0 ]
else
    # Small frames keep about one core busy, so the parts run side by side. Each prints when it has ended.
    # shellcheck disable=SC2016 # The inner shell expands these.
    echo "$parts" | xargs -n 1 -P "${JOBS:-$(getconf _NPROCESSORS_ONLN)}" \
        sh -c 'output=$(tests/same_bits.sh "$0" 2>&1); status=$?; printf "%s\n" "$output"; [ $status -eq 0 ]' || exit 1
fi
