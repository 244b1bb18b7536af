#!/bin/sh
# On both targets, the benchmark's kernels give the checksums under ehc -O2 that llc's x64 code gives.
set -eu
root=$(cd "$(dirname "$0")/../.." && pwd)
. "$root/tests/harness/checks.sh"
. "$root/tests/interop/windows.sh"
. "$root/tests/bench/kernels.sh"

# checksums TARGET ehc|llc OUT
checksums() {
    build_kernels . "$1" "$2" "$(all_kernels)" && run_kernels "./$2.exe" 3 >runs &&
        cut -d' ' -f1,2 runs >"$3" && [ "$(cut -d' ' -f1 runs)" = "$(all_kernels)" ]
}

agrees_with_llc() {
    checksums "$1" ehc actual && diff -u "$work/expected" actual
}

use_wine
check "llc runs every kernel" checksums x64 llc "$work/expected"
for machine in x64 x86; do
    check "$machine: ehc gives the same checksums" agrees_with_llc $machine
done
finish
