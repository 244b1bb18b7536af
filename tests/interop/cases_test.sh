#!/bin/sh
# Each program in tests/cases and examples prints its .out file and exits with 0 under Wine, at
# both of clang's levels and both of ehc's.
set -eu
root=$(cd "$(dirname "$0")/../.." && pwd)
. "$root/tests/harness/checks.sh"
. "$root/tests/interop/windows.sh"

targets=x64
cases=$(grep -LE '__try|-fasync-exceptions|setjmp' "$root"/tests/cases/*.cpp)

check_levels() {
    for level in O0 O2; do
        check "$1, ehc -$level" runs_as "$2" "${EHC_BACKEND:-ehc}" "$target" "$level" "$3"
    done
}

check_case() {
    for front in O0 O2; do
        ir=$work/${1##*/}.$target.$front.ll
        emit_ir "$1" "$target" "$front" "$ir"
        check_levels "${1##*/}, $target, clang -$front" "$ir" "${1%.*}.out"
    done
}

# shellcheck disable=SC2086 # a list of words
require $windows_tools
exit_hook=stop_wine
start_wine
for target in $targets; do
    in_parallel check_case "$cases"
done
target=x64
for example in "$root"/examples/*.ll; do
    check_levels "${example##*/}" "$example" "${example%.*}.out"
done
finish
