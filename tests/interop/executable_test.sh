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
    ir=$(cached_ir "$1" "$target" "$4") &&
        compile_checked --target="$target" "-$4" "$ir" -o program.exe &&
        is_well_formed program.exe || return
    status=0
    run_program ./program.exe >output || status=$?
    diff -u "$2" output && { [ $status -eq "$3" ] || fail "exit status $status instead of $3"; }
}

# Whatever the library in runtime/ imports, an executable can, except the handler for FH4 tables and
# one function that Wine's ucrtbase.dll lacks.
imports_as_the_runtime_does() {
    prefix=
    [ "$target" = x64 ] || prefix=_
    cat "$root"/runtime/*.def "$root/runtime/$target"/*.def |
        sed -E '/^(;|LIBRARY|EXPORTS|__CxxFrameHandler4|__uncaught_exceptions)/d
            s/.*/declare void @"\\01'"$prefix"'&"()\n@"to &" = global ptr @"\\01'"$prefix"'&"/' >all.ll
    printf 'define i32 @main() {\n  ret i32 0\n}\n' >>all.ll
    compile_checked --target="$target" all.ll -o all.exe &&
        (WINEDEBUG=warn+module && run_program ./all.exe 2>log) && ! grep 'No implementation.*all.exe' log
}

check_case() {
    check "${1##*/}, $target" runs_as_executable "$1" "${1%.*}.out" 0 O2
}

use_wine llvm-readobj-22
programs=$root/tests/interop/programs
linking=$programs/linking
for target in x64 x86; do
    check "start-up code, $target" \
        runs_as_executable "$programs/runtime.cpp" "$programs/runtime.out" 7 O0
    check "imports, $target" imports_as_the_runtime_does
    check "the cookie, $target" runs_as_executable "$linking/cookie.c" "$linking/cookie.out" 9 O2
    for source in own_cookie.c own_check.c failed_new.cpp options.c; do
        check_case "$linking/$source"
    done
    in_parallel check_case "$(source_cases)"
done
finish
