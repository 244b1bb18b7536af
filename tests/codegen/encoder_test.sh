#!/bin/sh
# llvm-objdump reads in the encoder's bytes the instructions that they were meant to be.
# usage: encoder_test.sh ENCODINGS
set -eu
root=$(cd "$(dirname "$0")/../.." && pwd)
. "$root/tests/harness/checks.sh"

encodings=$(absolute "$1")

reads_back() {
    "$encodings" "$1" bytes.s expected spelled && [ -s expected ] &&
        llvm-mc-22 -triple="$2-pc-windows-msvc" -filetype=obj bytes.s -o bytes.obj &&
        is_sound bytes.obj &&
        llvm-objdump-22 -d -z -M intel --no-show-raw-insn --no-leading-addr --no-print-imm-hex \
            bytes.obj >listing &&
        tr -s '\t ' ' ' <listing | sed -n 's/ [#<].*//; s/^ //p' |
        sed '/^lock$/{N;s/\n/ /;}; s/^\(rep [a-z]*\) .*/\1/' |
        diff expected -
}

# Evens out what is only a matter of style: signs of immediates, shifts by one, and named addresses.
in_one_style() {
    sed -E 's/, offset /, /; s/^(call|jmp) [0-9].*/\1 TARGET/; s/^(ro.|s[ha][lr]) [^,]*$/&, 1/' "$1" |
        awk '$NF ~ /^[0-9]+$/ && $1 != "movabs" {
                 limit = / (word|[a-ds][xip]|r[0-9]+w),? / ? 32768 : 2147483648
                 if ($NF >= limit) $NF = sprintf("%.0f", $NF - 2 * limit)
             }
             { print }'
}

is_spelled_alike() {
    "$encodings" "$1" bytes.s expected spelled && [ -s expected ] &&
        in_one_style expected >expected.even && in_one_style spelled | diff expected.even -
}

require llvm-mc-22 llvm-objdump-22
check x64 reads_back x64 x86_64
check "x64, as -S spells it" is_spelled_alike x64
check x86 reads_back x86 i686
check "x86, as -S spells it" is_spelled_alike x86
finish
