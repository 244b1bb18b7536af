#!/bin/sh
# Each program in tests/cases prints its .out file and exits with 0 under Wine, on
# both targets, at both of clang's levels and both of ehc's. C++ runs with FH4 tables too, and
# each program also as clang-cl compiles it.
set -eu
root=$(cd "$(dirname "$0")/../.." && pwd)
. "$root/tests/harness/checks.sh"
. "$root/tests/interop/windows.sh"

# check_levels NAME IR TARGET EXPECTED_OUTPUT
check_levels() {
    for level in O0 O2; do
        check "$1, $3, ehc -$level" case_runs_as "$2" "${EHC_BACKEND:-ehc}" "$3" "$level" "$4"
    done
}

# check_fh4 NAME IR TARGET EXPECTED_OUTPUT LEVEL
check_fh4() {
    if [ "$3/${EHC_BACKEND:-ehc}" = x64/ehc ] && grep -q __CxxFrameHandler "$2"; then
        check "$1, ehc -$5, FH4" case_runs_as "$2" fh4 x64 "$5" "$4"
    fi
}

check_case() {
    for target in x64 x86; do
        for front in O0 O2; do
            ir=$(cached_ir "$1" "$target" "$front")
            check_levels "${1##*/}, clang -$front" "$ir" "$target" "${1%.*}.out"
            check_fh4 "${1##*/}, clang -$front" "$ir" "$target" "${1%.*}.out" "$front"
        done
        check "${1##*/}, clang-cl, $target" \
            case_runs_as "$(cached_ir "$1" "$target" cl)" "${EHC_BACKEND:-ehc}" "$target" O2 "${1%.*}.out"
    done
}

use_wine
in_parallel check_case "$(source_cases)"
for program in "$root"/tests/cases/*.ll; do
    target=x64
    if grep -q '^target triple = "i.86' "$program"; then target=x86; fi
    check_levels "${program##*/}" "$program" "$target" "${program%.*}.out"
    check_fh4 "${program##*/}" "$program" "$target" "${program%.*}.out" O0
done
finish
