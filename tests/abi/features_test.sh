#!/bin/sh
# usage: features_test.sh [PROGRAM...]
#
# Each program in interop/programs/features holds one thing that front ends write: an attribute, an
# intrinsic, a convention. Each in interop/programs/halves has a second file, NAME.other.*, and ehc and llc
# must agree on what passes between the two.
set -eu
root=$(cd "$(dirname "$0")/../.." && pwd)
. "$root/tests/harness/checks.sh"
. "$root/tests/interop/windows.sh"
. "$root/tests/interop/programs.sh"

# runs_as_executable IR O0|O2
runs_as_executable() {
    compile_checked --target="$target" "-$2" "$1" -o program.exe && prints_and_ends "$output" "$ends_with"
}

runs_alone() {
    emit_ir "$source" "$target" "$front" program.ll &&
        runs_as program.ll ehc "$target" "$level" "$output" "$ends_with" &&
        runs_as_executable program.ll "$level"
}

# Each compiles one half and then the other, and ehc both.
halves_agree() {
    emit_ir "$source" "$target" "$front" main.ll &&
        emit_ir "${source%.*}.other.${source##*.}" "$target" "$front" other.ll || return
    for backends in llc/ehc ehc/llc ehc/ehc; do
        echo "compiled by $backends:"
        emit_object main.ll "${backends%/*}" "$target" "$level" main.obj &&
            emit_object other.ll "${backends#*/}" "$target" "$level" other.obj &&
            links_and_prints "$target" "$output" 0 main.obj other.obj || return
    done
}

# The pairs FRONT-BACK of levels. A program whose flags name a level is for that one alone.
levels_for() {
    case ${1##*.}:$(flags_in "$1") in
    ll:*) echo O0-O0 O0-O2 ;;
    *-O2*) echo O2-O2 ;;
    *) echo O0-O0 O2-O2 cl-O2 ;;
    esac
}

check_program() {
    source=$1 name=${1##*/} ends_with=$(sed -n 's|^// status: ||p' "$1")
    output=${1%/*}/${name%%.*}.out ends_with=${ends_with:-0} way=runs_alone
    [ ! -f "${1%.*}.other.${1##*.}" ] || way=halves_agree
    for target in $(targets_of "$source"); do
        for pair in $(levels_for "$source"); do
            front=${pair%-*} level=${pair#*-}
            check "$name, $target, $pair" $way
        done
    done
}

[ $# -gt 0 ] || set -- "$programs"/features/*.c* "$programs"/features/*.ll "$programs"/halves/*.c "$programs"/halves/*.ll
use_wine
in_parallel check_program "$(for program; do absolute "$program"; done | grep -v '\.other\.')"
finish
