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

# check_tables NAME IR O0|O2 EXPECTED_OUTPUT KIND...: other tables matter only to C++ frames.
check_tables() {
    name=$1 input=$2 level=$3 expected=$4
    shift 4
    for kind; do
        case $kind/$input in
        ehc/* | */*.toy) ;;
        *) grep -q __CxxFrameHandler3 "$input" || continue ;;
        esac
        check "$name, -$level, $kind" runs_as "$input" "$kind" x64 "$level" "$expected"
    done
}

check_program() {
    case $1 in
    *.c | *.cpp)
        check_tables "${1##*/}" "$(cached_ir "$1" x64 O0)" O0 "${1%.*}.out" ehc fh4 mixed
        check_tables "${1##*/}" "$(cached_ir "$1" x64 O2)" O2 "${1%.*}.out" ehc fh4 mixed
        ;;
    *)
        [ "$(targets_of "$1")" != x86 ] || return 0
        check_tables "${1##*/}" "$1" O0 "${1%.*}.out" ehc fh4 mixed
        check_tables "${1##*/}" "$1" O2 "${1%.*}.out" ehc fh4 mixed
        ;;
    esac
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
