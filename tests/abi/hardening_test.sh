#!/bin/sh
# The defences that clang-cl can ask for work: /GS, /guard:cf and /guard:ehcont. So do the attributes
# that wipe registers and that keep a frame pointer.
set -eu
root=$(cd "$(dirname "$0")/../.." && pwd)
. "$root/tests/harness/checks.sh"
. "$root/tests/interop/windows.sh"
. "$root/tests/interop/programs.sh"

hardening=$programs/hardening

# stops_at FUNCTION: the program prints the lines before that function's. The check ends it with
# 0xC0000409, of which the shell sees the last byte.
stops_at() (
    export OVERRUN="$1" EHC_RUNS=
    sed "/^$1 /,\$d" "$hardening/overrun.out" >expected
    prints_and_ends expected 9 || fail "after an overrun in $1"
)

# overruns_are_caught FRONT O0|O2 [OPTION...]
overruns_are_caught() {
    front=$1 level=$2
    shift 2
    emit_ir "$hardening/overrun.cpp" "$target" "$front" program.ll "$@" &&
        runs_as program.ll ehc "$target" "$level" "$hardening/overrun.out" || return
    while read -r function _; do
        stops_at "$function" || return
    done <"$hardening/overrun.out"
    compile_checked "-$level" program.ll -o program.exe &&
        prints_and_ends "$hardening/overrun.out" 0 && stops_at in_catch
}

# protected_under OPTION: prints how many of four functions get a cookie.
protected_under() {
    printf '%s\n' 'void use(void *);' 'void none(void) { use(0); }' 'void scalar(void) { int n; use(&n); }' \
        'void small(void) { char few[4]; use(few); }' 'void large(void) { char many[8]; use(many); }' >four.c
    emit_ir four.c "$target" O2 four.ll "$1" && emit_object four.ll ehc "$target" O2 four.obj &&
        llvm-objdump-22 -r four.obj | grep -c security_check_cookie
}

levels_choose_functions() {
    counts=$(for option in no-stack-protector stack-protector stack-protector-strong stack-protector-all; do
        protected_under "-f$option"
    done | xargs)
    [ "$counts" = '0 1 3 4' ] || fail "the four levels protect $counts functions"
}

# guarded_by ehc|llc O0|O2: links and runs program.exe, and writes the names in its table of call
# targets to BACKEND.targets. On x86 llc also lists the two functions that have handlers, since an
# intrinsic names each; nothing calls them indirectly.
guarded_by() {
    emit_object program.ll "$1" "$target" "$2" program.obj &&
        links_and_prints "$target" "$hardening/control_flow.out" 0 program.obj note_target.obj \
            /guard:cf,longjmp,ehcont /map:map || return
    listed_in GuardFidTable | while read -r address; do
        grep -i " 0*$address " map | awk '{ print $2 }'
    done | sed 's/^_*//' | sort >"$1.targets"
    [ "$1/$target" != llc/x86 ] || sed -i '/^?call_in_every_way/d; /^?take_in_except/d' llc.targets
}

# listed_in TABLE: the addresses in that table of program.exe.
listed_in() {
    llvm-readobj-22 --coff-load-config program.exe |
        sed -n "/^$1 /,/^]/s/^ *0x\\([0-9A-F]*\\).*/\\1/p" | tr A-F a-f | sort
}

# Windows goes on after an exception only at a listed address. On x64, a catch returns that address
# in RAX, and a scope table has that of each __except block. Other code that RAX is pointed at is a
# function, and so a call target.
continuations_are_listed() {
    listed_in GuardFidTable >functions
    llvm-objdump-22 -d program.exe | sed -n 's/.*leaq.*(%rip), %rax *# 0x\([0-9a-f]*\) <\.text.*/\1/p' |
        grep -vxFf functions >after_catches || return
    "$EHC" dump program.exe | sed -n 's/.*kind=except.* handler=\.text+\(0x[0-9A-F]*\).*/\1/p' |
        while read -r offset; do printf '%x\n' $((0x140001000 + offset)); done | grep . >excepts || return
    sort -u after_catches excepts >expected && listed_in GuardEHContTable | diff -u expected -
}

control_flow_is_guarded() {
    emit_ir "$hardening/control_flow.cpp" "$target" cl program.ll /guard:cf /guard:ehcont &&
        clang_for "$target" O0 "$hardening/note_target.c" -c -o note_target.obj &&
        guarded_by llc "$1" && guarded_by ehc "$1" && diff -u llc.targets ehc.targets &&
        grep -q thrower ehc.targets && ! grep only_called ehc.targets &&
        { [ "$target" = x86 ] || continuations_are_listed; }
}

registers_are_as_asked() {
    emit_ir "$hardening/registers.c" "$target" O2 program.ll -Xclang -mframe-pointer=all &&
        emit_object program.ll ehc "$target" "$1" program.obj &&
        clang_for "$target" O0 "$hardening/peek.c" -c -o peek.obj &&
        links_and_prints "$target" "$hardening/registers.out" 0 program.obj peek.obj
}

# Windows does not check where indirect branches land, so ehc does not pretend to mark those places.
branch_protection_is_refused() {
    emit_ir "$hardening/registers.c" "$target" O2 program.ll -fcf-protection &&
        ! "$EHC" compile program.ll 2>log && grep 'cf-protection-branch.*/guard:cf' log
}

check_target() {
    target=$1
    check "/GS, $target, clang-cl" overruns_are_caught cl O2
    check "/GS, $target, -O0" overruns_are_caught O0 O0 -fstack-protector
    check "the levels of protection, $target" levels_choose_functions
    check "-fcf-protection, $target" branch_protection_is_refused
    for back in O0 O2; do
        check "/guard, $target, -$back" control_flow_is_guarded $back
        check "registers, $target, -$back" registers_are_as_asked $back
    done
}

use_wine llvm-objdump-22 llvm-readobj-22
in_parallel check_target "$(printf '%s\n' x64 x86)"
finish
