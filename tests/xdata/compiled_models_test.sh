#!/bin/sh
# The tables of the C and C++ cases, of the programs in interop/programs/, and of the random programs that
# the other tests run, decode to the models they were made from.
# usage: models_test.sh COMPARE-MODELS
set -eu
root=$(cd "$(dirname "$0")/../.." && pwd)
. "$root/tests/harness/checks.sh"
. "$root/tests/interop/windows.sh"
. "$root/tests/interop/programs.sh"

comparer=$(absolute "$1")
generate=${EHC%/*}/tests/random/generate
slices=12 # of the seeds: comparing takes time in the square of a file's size

# with_each_ir COMMAND...: adds a target and one of clang's levels to the arguments.
with_each_ir() {
    for target in x64 x86; do
        for front in O0 O2; do
            "$@" "$target" "$front" || exit
        done
    done
}

compare_sources() {
    for source; do
        with_each_ir cached_ir "$source"
    done >files
    tr '\n' '\0' <files | xargs -0 "$comparer"
}

emit_mixed() {
    emit_sides "$@" "${1##*/}.$2.$3"
}

compare_programs() {
    for source in "$programs"/mixed/*.cpp; do
        with_each_ir emit_mixed "$source"
    done
    for source in "$programs"/landing/*.ll; do
        for target in x64 x86; do
            is_for_target "$source" $target || continue
            landing_program "$source" $target >"$target.${source##*/}" || exit
        done
    done
    "$comparer" "$PWD"/*.ll "$programs"/*.toy
}

# generate_slice KIND SEEDS SLICE
generate_slice() {
    from=$(($2 * ($3 - 1) / slices)) to=$(($2 * $3 / slices))
    "$generate" "$1" $((first_seed + from)) $((to - from))
}

emit_random() {
    emit_ir random.cpp "$1" "$2" "$1.$2.ll"
}

compare_random() {
    generate_slice cpp "$cxx_seeds" "$1" >random.cpp && with_each_ir emit_random &&
        generate_slice toy "$toy_seeds" "$1" >toy.toy &&
        generate_slice seh "$toy_seeds" "$1" >seh.toy && "$comparer" "$PWD"/*.ll "$PWD"/*.toy
}

check_part() {
    case $1 in
    sources)
        check "C and C++" compare_sources "$root"/tests/cases/*.c "$root"/tests/cases/*.cpp \
            "$programs/guarded.c" "$programs"/*.cpp
        ;;
    programs) check "mixed, landing pads and toy" compare_programs ;;
    *) check "random programs from seed $first_seed, slice $1 of $slices" compare_random "$1" ;;
    esac
}

require clang-22
in_parallel check_part "$(printf '%s\n' sources programs && seq $slices)"
finish
