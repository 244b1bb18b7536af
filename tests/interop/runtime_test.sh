#!/bin/sh
# The link support works, and the judge can tell right from wrong. llc compiles here, not ehc.
set -eu
root=$(cd "$(dirname "$0")/../.." && pwd)
. "$root/tests/harness/checks.sh"
. "$root/tests/interop/windows.sh"

expected=$root/tests/interop/programs/runtime.out

is_rejected() {
    if runs_as "$@" >log; then
        fail "the run was accepted"
    fi
    grep "$complaint" log
}

library_is_sound() {
    llvm-ar-22 x "$cache/runtime-$target-$runtime_version.lib" || return
    for object in ./*.obj; do
        is_sound "$object" || return
    done
}

use_wine llvm-ar-22
for target in x64 x86; do
    ir=$work/$target.ll
    emit_ir "$root/tests/interop/programs/runtime.cpp" "$target" O0 "$ir"
    check "$target runs" runs_as "$ir" llc "$target" O0 "$expected" 7
    check "$target: the library's objects are sound" library_is_sound
    complaint='exit status 7 instead of 0'
    check "$target: a wrong status is noticed" is_rejected "$ir" llc "$target" O0 "$expected"
    complaint='^+constructed'
    check "$target: wrong output is noticed" is_rejected "$ir" llc "$target" O0 /dev/null 7
done
finish
