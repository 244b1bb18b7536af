#!/bin/sh
# Generated programs that check their own arithmetic, memory, control flow and calls.
# usage: generated_test.sh GENERATOR [FAMILY...]
set -eu
root=$(cd "$(dirname "$0")/../.." && pwd)
. "$root/tests/harness/checks.sh"
. "$root/tests/interop/windows.sh"

generator=$(absolute "$1")
shift
[ $# -gt 0 ] ||
    set -- integers divisions intrinsics floats memory atomics switches graphs calls conventions

# Shows the first wrong value with the IR that led to it, or else the case that crashed.
finishes() {
    link_program "$target" program.exe "$@" || return
    run_program ./program.exe >output && [ "$(cat output)" = finished ] && return
    head -n 5 output
    line=$(sed -n 's/^line \([0-9]*\):.*/\1/p; q' output)
    [ -z "$line" ] || head -n "$line" program.ll | tail -n 12
    if ! grep -q finished output; then
        in_time wine ./program.exe trace >traced 2>&1
        echo "stopped in $(grep '^@case' traced | tail -n 1)"
    fi
    return 1
}

runs_alone() {
    "$generator" "$family" "$target" program.ll &&
        emit_object program.ll ehc "$target" "$level" program.obj && finishes program.obj
}

# calls_between CALLERS CALLEES: each side of the calls comes from a back end of its own. On x86,
# llc must be told that it may use SSE2, which vectorcall needs.
calls_between() {
    "$generator" "$family" "$target" plain.ll &&
        sed 's/^\(define .*\) {$/\1 "target-features"="+sse2" {/' plain.ll >program.ll &&
        llvm-extract-22 -S --rfunc='^callee' program.ll -o callees.ll &&
        llvm-extract-22 -S --rfunc='^callee' --delete program.ll -o callers.ll &&
        emit_object callers.ll "$1" "$target" "$level" callers.obj &&
        emit_object callees.ll "$2" "$target" "$level" callees.obj &&
        finishes callers.obj callees.obj
}

check_family() {
    family=$1
    for target in x64 x86; do
        for level in O0 O2; do
            if [ "$family" = conventions ]; then
                check "ehc calls llc on $target at -$level" calls_between ehc llc
                check "llc calls ehc on $target at -$level" calls_between llc ehc
            else
                check "$family on $target at -$level" runs_alone
            fi
        done
    done
}

use_wine llvm-extract-22
in_parallel check_family "$(printf '%s\n' "$@")"
finish
