#!/bin/sh
# Compiles the cases, the toy programs and generated IR with $EHC, which must have replay.c in it.
# usage: replay_test.sh GENERATOR
set -eu
root=$(cd "$(dirname "$0")/../.." && pwd)
. "$root/tests/harness/checks.sh"
generator=$(absolute "$1")

# A program may be refused for one target; what counts here is only the judge's own error.
is_allocated_well() {
    for level in O0 O2; do
        status=0
        "$EHC" compile "--target=$1" "-$level" "$2" -o program.obj 2>errors || status=$?
        [ $status -le 1 ] && ! grep -A 1 'internal error' errors || return
    done
}

generated_is_allocated_well() {
    "$generator" "$2" "$1" program.ll && is_allocated_well "$1" program.ll && [ -s program.obj ]
}

check_program() {
    for target in $(targets_of "$1"); do
        check "${1##*/} on $target" is_allocated_well "$target" "$1"
    done
}

check_family() {
    for target in x64 x86; do
        check "$1 on $target" generated_is_allocated_well $target "$1"
    done
}

in_parallel check_family "$(printf '%s\n' graphs switches calls vectors wide)"
in_parallel check_program "$(printf '%s\n' "$root"/tests/cases/*.ll "$root"/tests/toy/programs/*.toy)"
finish
