#!/bin/sh
# llvm-objdump reads in the encoder's bytes the instructions that they were meant to be.
# usage: encoder_test.sh ENCODINGS
set -eu
root=$(cd "$(dirname "$0")/../.." && pwd)
. "$root/tests/harness/checks.sh"

encodings=$(absolute "$1")

reads_back() {
    "$encodings" "$1" bytes.s expected && [ -s expected ] &&
        llvm-mc-22 -triple="$2-pc-windows-msvc" -filetype=obj bytes.s -o bytes.obj &&
        is_sound bytes.obj &&
        llvm-objdump-22 -d -z -M intel --no-show-raw-insn --no-leading-addr --no-print-imm-hex \
            bytes.obj >listing &&
        tr -s '\t ' ' ' <listing | sed -n 's/ [#<].*//; s/^ //p' | diff expected -
}

require llvm-mc-22 llvm-objdump-22
check x64 reads_back x64 x86_64
check x86 reads_back x86 i686
finish
