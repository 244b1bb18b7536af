#!/bin/sh
# Toy code and C++ call each other, and each catches what the other throws. llc compiles the C++.
# A second program holds corners of the lowering that the examples do not reach.
set -eu
root=$(cd "$(dirname "$0")/../.." && pwd)
. "$root/tests/harness/checks.sh"
. "$root/tests/interop/windows.sh"

programs=$root/tests/interop/programs

runs_with_cxx() {
    emit_object "$programs/toy_side.toy" ehc "$1" "$2" toy.obj &&
        links_and_prints "$1" "$programs/toy_side.out" 0 toy.obj "$work/$1.obj"
}

corners_in_form() {
    compile_checked "--eh=$1" "--target=$2" "-$3" "$programs/toy_corners.toy" -o toy.obj &&
        links_and_prints "$2" "$programs/toy_corners.out" 0 toy.obj
}

use_wine
for target in x64 x86; do
    emit_ir "$programs/cxx_side.cpp" "$target" O0 "$work/$target.ll"
    emit_object "$work/$target.ll" llc "$target" O0 "$work/$target.obj"
    for level in O0 O2; do
        check "$target $level" runs_with_cxx "$target" "$level"
        for form in funclet endpad landingpad; do
            check "$target $level: corners, $form" corners_in_form "$form" "$target" "$level"
        done
    done
done
finish
