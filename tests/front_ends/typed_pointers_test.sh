#!/bin/sh
# Programs run right from the IR of clang 14, whose pointers have types.
set -eu
root=$(cd "$(dirname "$0")/../.." && pwd)
. "$root/tests/harness/checks.sh"
EHC_CLANG='clang-14'
. "$root/tests/interop/windows.sh"

# runs_typed SOURCE TARGET O0|O2
runs_typed() {
    emit_ir "$1" "$2" "$3" program.ll -g && grep -q 'i8\*' program.ll &&
        runs_as program.ll ehc "$2" "$3" "${1%.*}.out"
}

check_case() {
    check "${1##*/}, x64, -O2" runs_typed "$1" x64 O2
    check "${1##*/}, x86, -O0" runs_typed "$1" x86 O0
}

use_wine
in_parallel check_case "$(for name in catch-base-and-virtual-base.cpp cxx-and-seh-frames-interleaved.cpp \
    global-constructors-aliases-and-comdats.cpp struct-return-and-by-value-arguments.cpp; do
    echo "$root/tests/cases/$name"
done)"
finish
