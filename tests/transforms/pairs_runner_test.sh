#!/bin/sh
# `pairs` finds a pair that is only put in a folder, and fails on each kind of mistake in one.
set -eu
root=$(cd "$(dirname "$0")/../.." && pwd)
. "$root/tests/harness/checks.sh"
export EHC

folder=tests/transforms/passes/mem2reg

# A tree of its own, with one pair whose expectation is wrong.
plant() {
    mkdir -p $folder tests/harness
    cp "$root/tests/transforms/pairs" tests/transforms
    cp "$root/tests/harness/checks.sh" tests/harness
    printf '%s\n' '; passes: mem2reg, simplify' 'define i32 @f() {' '  %x = alloca i32' \
        '  store i32 7, ptr %x' '  %y = load i32, ptr %x' '  ret i32 %y' '}' >$folder/seven.ll
    printf '%s\n' '; By hand.' 'define i32 @f() { ret i32 8 }' >$folder/seven.after.ll
}

# fails_saying TEXT [ARGUMENT...]
fails_saying() {
    text=$1
    shift
    { ! tests/transforms/pairs "$@" >log 2>&1 && grep -qF -e "$text" log; } || fail "$(cat log)"
}

a_wrong_expectation_is_named() {
    plant && fails_saying "FAIL $folder/seven.ll" && fails_saying '+  ret i32 7' seven
}

a_right_one_passes_by_any_name() {
    plant && echo 'define i32 @f() { ret i32 7 }' >$folder/seven.after.ll &&
        tests/transforms/pairs seven mem2reg/seven mem2reg $folder/seven.ll | grep '4 passed, 0 failed' &&
        fails_saying 'no pair or folder named even' even
}

update_writes_what_opt_prints() {
    plant && rm $folder/seven.after.ll && fails_saying '--update writes it' seven &&
        tests/transforms/pairs --update seven && tests/transforms/pairs seven &&
        "$EHC" opt $folder/seven.ll --passes=mem2reg,simplify | cmp - $folder/seven.after.ll
}

half_a_pair_fails() {
    plant && sed 1d $folder/seven.ll >$folder/bare.ll && fails_saying 'the first line' bare &&
        rm $folder/seven.ll && fails_saying 'there is only' seven
}

a_pass_without_a_folder_fails() {
    plant && fails_saying 'passes/simplify needs a pair' && ! grep 'passes/mem2reg needs' log
}

for name in a_wrong_expectation_is_named a_right_one_passes_by_any_name \
    update_writes_what_opt_prints half_a_pair_fails a_pass_without_a_folder_fails; do
    check "$name" "$name"
done
finish
