#!/bin/sh
# What `ehc opt` prints for clang's IR of each case reads back unchanged, and LLVM accepts it.
# The functions of ehc.h can build that IR too.
set -eu
root=$(cd "$(dirname "$0")/../.." && pwd)
. "$root/tests/harness/checks.sh"
. "$root/tests/interop/windows.sh"

rebuilder=${EHC%/*}/tests/api/rebuild-module

round_trips() {
    in_time "$EHC" opt "$1" "$2" -o first.ll &&
        in_time "$EHC" opt first.ll --passes= -o second.ll &&
        diff -u first.ll second.ll &&
        opt-22 -passes=verify -disable-output first.ll
}

check_case() {
    for target in x64 x86; do
        for front in O0 O2; do
            ir=$(cached_ir "$1" "$target" "$front")
            check "${1##*/}, $target, clang -$front, through ehc.h" "$rebuilder" "$ir"
            for passes in --passes= -O0 -O2; do
                check "${1##*/}, $target, clang -$front, ehc opt $passes" round_trips "$ir" "$passes"
            done
        done
    done
}

require clang-22 opt-22
in_parallel check_case "$(source_cases)"
finish
