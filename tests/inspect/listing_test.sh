#!/bin/sh
# A listing shows the object's bytes, cut into the instructions that llvm-objdump finds there.
set -eu
root=$(cd "$(dirname "$0")/../.." && pwd)
. "$root/tests/harness/checks.sh"

# Both print a line for each instruction: its offset in the function, its bytes and its mnemonic.
# Padding is left out.
listed() {
    awk '/^; function / { is_code = 1 } /^; the tables of |^; ThrowInfo|^; variables/ { is_code = 0 }
         is_code && /^  [0-9A-F]+  / {
             line = $1
             for (i = 2; $i ~ /^[0-9A-F][0-9A-F]$/; i++) line = line " " $i
             if ($i != "int3") print tolower(line), $i
         }' "$1"
}

disassembled() {
    sed -n 's/^; function \(.*\), whose frame holds:$/\1/p' "$1" >functions &&
        llvm-objdump-22 -d -z -M intel "$2" | awk -F '\t' -v prefix="$3" '
            function number(hex,  i, sum) {
                for (i = 1; i <= length(hex); i++)
                    sum = 16 * sum + index("0123456789abcdef", substr(hex, i, 1)) - 1
                return sum
            }
            FILENAME == "functions" { is_function["<" prefix $0 ">:"]; next }
            { count = split($1, words, /[ ]+/) }
            words[2] in is_function { start = number(words[1]) }
            /^ +[0-9a-f]+: / && $2 != "int3" {
                sub(/:/, "", words[2])
                printf "%04x", number(words[2]) - start
                for (i = 3; i <= count; i++) if (words[i] != "") printf " %s", words[i]
                print "", $2
            }' functions -
}

# agrees SOURCE SYMBOL_PREFIX OPTION...
agrees() {
    source=$1 prefix=$2
    shift 2
    compile_checked "$source" "$@" -o a.obj && "$EHC" compile -S "$source" "$@" -o a.asm &&
        listed a.asm >ours && disassembled a.asm a.obj "$prefix" >theirs && [ -s ours ] &&
        diff theirs ours
}

check_example() {
    check "${1##*/} x64" agrees "$1" ''
    check "${1##*/} FH4" agrees "$1" '' -O2 --tables=fh4 --eh=landingpad
    check "${1##*/} x86" agrees "$1" _ -O2 --target=x86 --eh=endpad
}

require llvm-objdump-22
in_parallel check_example "$(ls "$root"/examples/*.toy)"
finish
