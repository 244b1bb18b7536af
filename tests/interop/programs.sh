# shellcheck shell=sh disable=SC2034 # for those who source this
# The programs that more than one test takes.

programs=${root:?}/tests/interop/programs
first_seed=${EHC_SEED:-1} cxx_seeds=48 toy_seeds=36

# landing_program FILE TARGET: prints it after its preludes, with the target's personality for @SEH.
landing_program() (
    personality=__C_specific_handler
    [ "$2" = x64 ] || personality=_except_handler3
    cat "$programs/landing/prelude/$2.ll" "$programs/landing/prelude/common.ll" "$1" |
        sed "s/@SEH/@$personality/"
)

# is_for_target FILE TARGET: one named *.x64.ll or *.x86.ll is for that target alone.
is_for_target() {
    case $1 in
    *."$2".ll) ;;
    *.x64.ll | *.x86.ll) return 1 ;;
    esac
}

# emit_sides SOURCE TARGET O0|O2 STEM: makes STEM.left.ll and STEM.right.ll of a program in mixed/.
emit_sides() {
    clang_for "$2" "$3" "$1" -DHERE=left -DTHERE=right -DHAS_MAIN -S -emit-llvm -o "$4.left.ll" &&
        clang_for "$2" "$3" "$1" -DHERE=right -DTHERE=left -S -emit-llvm -o "$4.right.ll"
}
