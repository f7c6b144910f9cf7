#!/bin/sh
# A sweep through GNU parallel, and through Slurm, must leave the same files as on one machine.
# Usage: run.sh [PROGRAM]    The Slurm half needs root or sudo.
set -eu
here=$(cd "$(dirname "$0")" && pwd)
program=$(realpath "${1:-build/sploosh}")
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

# Names that a shell, parallel or sbatch would act on if they were not quoted.
mkdir "$scratch/it's 100%a"
cd "$scratch/it's 100%a"
scene="a \$(touch injected) {}.json"
"$program" init rock >"$scene"

sweep() {
    "$program" sweep "$scene" --set duration=0.3 --size 96x54 --frames 0:8:4 --quiet \
        --vary water.0.tension=0.01:0.02:0.01 --vary 'water.0.material={"preset":"lava"},{}' "$@"
}

assert_collects_the_same() {
    sweep -o "$1" --collect
    diff -r alone "$1"
    test ! -e injected
    echo "$1: the same as on one machine"
}

sweep -o alone

sweep -o 'GNU parallel' --list >commands
test "$(wc -l <commands)" -eq 4
PARALLEL_HOME=$scratch parallel --will-cite --jobs 4 <commands
assert_collects_the_same 'GNU parallel'

sweep -o Slurm --slurm >array.sh
shellcheck --severity=warning array.sh
if [ "$(id -u)" -eq 0 ]; then elevate='env'; else elevate='sudo'; fi
# Two submissions, as when some tasks are run again: a task's share must not depend on which others run.
"$elevate" "$here/with_slurm.sh" timeout 60 sh -ec \
    'sbatch --quiet --wait --array=2 array.sh & sbatch --quiet --wait --array=1,3,4 array.sh; wait $!'
if [ "$elevate" = sudo ]; then sudo chown -R "$(id -u)" .; fi
assert_collects_the_same Slurm
