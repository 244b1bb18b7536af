#!/bin/sh
# Microsoft's own exception handlers judge the tables. The cases, the examples and some random
# programs run on its vcruntime140.dll, on x64, with FH3 tables, with FH4, and with the two mixed.
set -eu
root=$(cd "$(dirname "$0")/../.." && pwd)
. "$root/tests/harness/checks.sh"
. "$root/tests/interop/windows.sh"
. "$root/tests/interop/programs.sh"
. "$root/tests/examples/examples.sh"

export EHC_RUNTIME=microsoft

# If the sample had one kind of table, or Wine's own DLLs answered, all else would pass unjudged.
both_handlers_are_microsofts() {
    sample=$root/examples/07-unwinding
    WINEDEBUG=-all,+loaddll
    runs_as "$sample.toy" mixed x64 O0 "$sample.out" || return
    llvm-nm-22 program.obj >symbols && grep -q Handler3 symbols && grep -q Handler4 symbols &&
        [ "$(grep -ci 'Loaded .*vcruntime140.*: native' program.exe.stderr)" -eq 2 ]
}

# check_with ehc|fh4|mixed O0|O2 PROGRAM: the kind of table matters only where there are C++ frames.
check_with() {
    case $3 in
    *.c | *.cpp) input=$(cached_ir "$3" x64 "$2") ;;
    *) input=$3 ;;
    esac
    if [ "$1" = mixed ] && [ "${3##*.}" != toy ] && ! grep -q __CxxFrameHandler3 "$input"; then return; fi
    check "${3##*/}, -$2, $1" case_runs_as "$input" "$1" x64 "$2" "${3%.*}.out"
}

check_program() {
    [ "$(targets_of "$1")" != x86 ] || return 0
    check_with ehc O0 "$1"
    check_with fh4 O2 "$1"
    check_with mixed O0 "$1"
    check_with mixed O2 "$1"
}

# random_toy FAMILY: prints the path of a program of several seeds, whose .out is the interpreter's.
random_toy() {
    "${EHC%/*}/tests/random/generate" "$1" "$first_seed" 12 >"$work/random-$1.toy" &&
        in_time "$EHC" run "$work/random-$1.toy" >"$work/random-$1.out" && echo "$work/random-$1.toy"
}

use_wine llvm-nm-22
echo "seeds from $first_seed"
check "the handlers are Microsoft's" both_handlers_are_microsofts
list=$(random_toy toy && random_toy seh && source_cases && runnable_programs &&
    ls "$root"/tests/cases/*.ll "$programs"/microsoft/*.toy)
in_parallel check_program "$list"
check "random C++" "$root/tests/random/run" --targets=x64 --tables=fh3,fh4,mixed --batch=6 "$first_seed" 12
finish
