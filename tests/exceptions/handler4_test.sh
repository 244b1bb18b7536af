#!/bin/sh
# The SEH cases run on x86 with _except_handler4, which clang never asks for, and with the cookie
# of each frame checked as on Windows.
set -eu
root=$(cd "$(dirname "$0")/../.." && pwd)
. "$root/tests/harness/checks.sh"
. "$root/tests/interop/windows.sh"

programs=$root/tests/interop/programs
checker="/wrap:_except_handler4_common $work/check_cookie.obj"

# with_handler4 SOURCE O0|O2: compiles it to program.obj, with clang and ehc at that level.
with_handler4() {
    ir=$(cached_ir "$1" x86 "$2") &&
        grep -q @_except_handler3 "$ir" &&
        sed s/@_except_handler3/@_except_handler4/g "$ir" >program.ll &&
        emit_object program.ll ehc x86 "$2" program.obj
}

# shellcheck disable=SC2086 # a list of words
case_runs() {
    with_handler4 "$1" "$2" && links_and_prints x86 "${1%.*}.out" 0 program.obj $checker
}

runs_as_executable() {
    with_handler4 "$1" O2 &&
        compile_checked --target=x86 -O2 program.ll -o direct.exe &&
        run_program ./direct.exe >output && diff -u "${1%.*}.out" output
}

check_case() {
    for level in O0 O2; do
        check "${1##*/}, -$level" case_runs "$1" "$level"
    done
    check "${1##*/}, straight to .exe" runs_as_executable "$1"
}

# The check ends the process with 0xC0000409, of which the shell sees the last byte.
# shellcheck disable=SC2086 # a list of words
damage_is_noticed() {
    with_handler4 "$programs/guarded.c" O0 &&
        links_and_prints x86 /dev/null 9 program.obj "$work/damaged_cookie.obj" $checker
}

handler_is_listed() {
    with_handler4 "$programs/guarded.c" O0 &&
        link_program x86 program.exe program.obj "$work/damaged_cookie.obj" /map:map || exit
    address=$(awk '$2 == "__except_handler4" { sub(/^0*/, "", $3); print $3 }' map)
    llvm-readobj-22 --coff-load-config program.exe | sed -n '/^SEHTable/,$p' | grep -ix " *0x$address"
}

use_wine llvm-readobj-22
for name in check_cookie damaged_cookie; do
    clang_for x86 O0 "$programs/$name.c" -c -o "$work/$name.obj"
    check "$name.obj is sound" is_sound "$work/$name.obj"
done
check "a damaged cookie ends the process" damage_is_noticed
check "the image lists the handler as safe" handler_is_listed
in_parallel check_case "$(grep -l __try "$root"/tests/cases/*.c "$root"/tests/cases/*.cpp)"
finish
