#!/bin/sh
# The tables of each C and C++ case decode to the models they were made from.
set -eu
root=$(cd "$(dirname "$0")/../.." && pwd)
. "$root/tests/harness/checks.sh"
. "$root/tests/interop/windows.sh"

list_ir() {
    for target in x64 x86; do
        for front in O0 O2; do
            cached_ir "$1" "$target" "$front" >>"$work/files"
        done
    done
}

require clang-22
in_parallel list_ir "$(ls "$root"/tests/cases/*.c "$root"/tests/cases/*.cpp)"
[ ! -s "$work/verdicts" ] || fail "clang could not make the IR"
sort "$work/files" | tr '\n' '\0' | xargs -0 "$1"
