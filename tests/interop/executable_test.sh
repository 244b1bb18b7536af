#!/bin/sh
# Each program in tests/cases runs right under Wine as an .exe that ehc links by itself, and
# llvm-readobj reads that file without complaint.
set -eu
root=$(cd "$(dirname "$0")/../.." && pwd)
. "$root/tests/harness/checks.sh"
. "$root/tests/interop/windows.sh"

is_well_formed() {
    llvm-readobj-22 --file-headers --sections --coff-imports --coff-basereloc --coff-load-config \
        --unwind "$1" >dump 2>complaints && [ ! -s complaints ] &&
        grep -q DYNAMIC_BASE dump && grep -q NX_COMPAT dump && grep -q 'Symbol: exit' dump &&
        grep -Eq 'HIGH_ENTROPY_VA|SEHTable|NO_SEH' dump
}

# runs_as_executable SOURCE EXPECTED_OUTPUT EXPECTED_STATUS O0|O2
runs_as_executable() {
    emit_ir "$1" "$target" "$4" program.ll &&
        in_time "$EHC" compile --target="$target" "-$4" program.ll -o program.exe &&
        is_well_formed program.exe || return
    status=0
    run_program ./program.exe >output || status=$?
    diff -u "$2" output && { [ $status -eq "$3" ] || fail "exit status $status instead of $3"; }
}

check_case() {
    check "${1##*/}, $target" runs_as_executable "$1" "${1%.*}.out" 0 O2
}

# shellcheck disable=SC2086 # a list of words
require $windows_tools llvm-readobj-22
exit_hook=stop_wine
start_wine
programs=$root/tests/interop/programs
for target in x64 x86; do
    check "start-up code, $target" \
        runs_as_executable "$programs/runtime.cpp" "$programs/runtime.out" 7 O0
    in_parallel check_case "$(find "$root/tests/cases" -name '*.c' -o -name '*.cpp' | sort)"
done
finish
