#!/bin/sh
# Clang's IR of each case prints its .out file in the interpreter, before the passes and after.
# So do the programs on which Microsoft's runtime differs from Wine's.
set -eu
root=$(cd "$(dirname "$0")/../.." && pwd)
. "$root/tests/harness/checks.sh"
. "$root/tests/interop/windows.sh"

interprets_as() {
    in_time "$EHC" run "$1" "$2" >printed && diff -u "$3" printed
}

check_case() {
    for target in x64 x86; do
        for front in O0 O2; do
            ir=$(cached_ir "$1" "$target" "$front")
            for level in -O0 -O2; do
                check "${1##*/}, $target, clang -$front, ehc run $level" \
                    interprets_as "$ir" "$level" "${1%.*}.out"
            done
        done
    done
}

require clang-22
in_parallel check_case "$(source_cases)"
for program in "$root"/tests/interop/programs/microsoft/*.toy; do
    for form in funclet endpad landingpad; do
        check "${program##*/}, $form" interprets_as "$program" --eh=$form "${program%.*}.out"
    done
done
finish
