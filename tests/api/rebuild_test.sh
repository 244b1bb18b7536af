#!/bin/sh
# The functions of ehc.h can build whatever IR text can say, with every opcode.
# usage: rebuild_test.sh REBUILD-MODULE
set -eu
root=$(cd "$(dirname "$0")/../.." && pwd)
. "$root/tests/harness/checks.sh"
rebuilder=$(absolute "$1")

# What outlining leaves of landing pads is a form of its own.
outline_examples() {
    for source in "$root"/examples/*.toy; do
        for target in x64 x86; do
            "$EHC" opt "$source" --eh=landingpad --passes=replace-pads --target=$target \
                -o "${source##*/}.$target.ll" || return
        done
    done
}

all_are_rebuilt() {
    outline_examples || return
    "$rebuilder" "$PWD"/*.ll "$root"/examples/*.ll "$root"/tests/cases/*.ll \
        "$root"/tests/ir/inputs/*.ll "$root"/tests/api/*.ll >log 2>&1 || fail "$(grep -A25 -m1 'differs\|: ' log)"
    ! grep 'never met' log
}

check "modules are rebuilt, and have every opcode among them" all_are_rebuilt
finish
