#!/bin/sh
# Objects from ehc and from clang link together, call each other and throw through each other.
# Each program in interop/programs/mixed is compiled twice, as its left side and as its right.
set -eu
root=$(cd "$(dirname "$0")/../.." && pwd)
. "$root/tests/harness/checks.sh"
. "$root/tests/interop/windows.sh"
. "$root/tests/interop/programs.sh"

# The linker keeps the first copy of whatever both sides define, so ehc's side goes first and last.
# sides_agree EHC_SIDE CLANG_SIDE
sides_agree() {
    emit_object "$stem.$1.ll" ehc "$target" "$level" ehc.obj &&
        clang_for "$target" O0 "$stem.$2.ll" -c -o clang.obj && is_sound clang.obj &&
        links_and_prints "$target" "$expected" 0 ehc.obj clang.obj &&
        links_and_prints "$target" "$expected" 0 clang.obj ehc.obj
}

check_program() {
    target=${1%% *} source=${1#* }
    expected=${source%.cpp}
    expected=${expected%_without_sse}.out
    for level in O0 O2; do
        stem=$work/${source##*/}.$target.$level
        emit_sides "$source" "$target" "$level" "$stem"
        check "${source##*/}, $target, -$level, ehc on the left" sides_agree left right
        check "${source##*/}, $target, -$level, ehc on the right" sides_agree right left
    done
}

keeps_xmm_registers() {
    "$clang" --target="$(triple_of x64)" -c "$programs/xmm/registers.s" -o registers.obj &&
        emit_ir "$programs/xmm/throws.cpp" x64 O2 throws.ll &&
        emit_object throws.ll "$1" x64 "$2" throws.obj &&
        links_and_prints x64 "$programs/xmm/throws.out" 0 throws.obj registers.obj
}

use_wine
check "XMM6 to XMM15 survive a throw at -O0" keeps_xmm_registers ehc O0
check "XMM6 to XMM15 survive a throw at -O2" keeps_xmm_registers ehc O2
check "XMM6 to XMM15 survive a throw with FH4" keeps_xmm_registers fh4 O2
in_parallel check_program "$(for source in "$programs"/mixed/*.cpp; do
    printf '%s\n' "x64 $source" "x86 $source"
done | grep -v '^x64 .*_without_sse')"
finish
