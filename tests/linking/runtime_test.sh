#!/bin/sh
# The link support works, and the judge can tell right from wrong. llc compiles here, not ehc.
set -eu
root=$(cd "$(dirname "$0")/../.." && pwd)
. "$root/tests/harness/checks.sh"
. "$root/tests/interop/windows.sh"

expected=$root/tests/interop/programs/runtime.out
linking=$root/tests/interop/programs/linking

is_rejected() {
    if runs_as "$@" >log; then
        fail "the run was accepted"
    fi
    grep "$complaint" log
}

library_is_sound() {
    llvm-ar-22 x "$cache/runtime-$target-$library_version.lib" || return
    for object in ./*.obj; do
        is_sound "$object" || return
    done
}

# source_runs NAME STATUS
source_runs() {
    emit_ir "$linking/$1" "$target" O2 program.ll &&
        runs_as program.ll llc "$target" O2 "$linking/${1%.*}.out" "$2"
}

guard_tables_are_filled() {
    emit_ir "$linking/guarded_flow.cpp" "$target" O2 program.ll &&
        emit_object program.ll llc "$target" O2 program.obj &&
        links_and_prints "$target" "$linking/guarded_flow.out" 0 program.obj \
            /guard:cf,ehcont,longjmp /WX &&
        llvm-readobj-22 --coff-load-config program.exe >dump || return
    for table in GuardFidTable GuardIatTable GuardLJmpTable GuardEHContTable; do
        grep -q "^$table" dump || fail "no $table"
    done
}

use_wine llvm-ar-22 llvm-readobj-22
for target in x64 x86; do
    ir=$work/$target.ll
    emit_ir "$root/tests/interop/programs/runtime.cpp" "$target" O0 "$ir"
    check "$target runs" runs_as "$ir" llc "$target" O0 "$expected" 7
    check "$target: the library's objects are sound" library_is_sound
    check "$target: the cookie" source_runs cookie.c 9
    for source in own_cookie.c own_check.c failed_new.cpp unaligned_atomics.c; do
        check "$target: $source" source_runs "$source" 0
    done
    check "$target: the guard tables are filled" guard_tables_are_filled
    complaint='exit status 7 instead of 0'
    check "$target: a wrong status is noticed" is_rejected "$ir" llc "$target" O0 "$expected"
    complaint='^+constructed'
    check "$target: wrong output is noticed" is_rejected "$ir" llc "$target" O0 /dev/null 7
done
finish
