#!/bin/sh
# What `ehc check` prints, and its exit status.
set -eu
root=$(cd "$(dirname "$0")/../.." && pwd)
. "$root/tests/harness/checks.sh"

# judged STATUS PATTERN FILE [LINES]: that many lines are printed, or one, and one matches.
judged() {
    "$EHC" check "$3" >out 2>&1
    [ $? -eq "$1" ] || fail "the exit status is not $1: $(cat out)"
    cat out && [ "$(wc -l <out)" -eq "${4:-1}" ] && grep -q "$2" out
}

sound_file() {
    compile_checked "$root/examples/try-catch.ll" -o "$1" && judged 0 "^$1: sound; " "$1"
}

# The magic number of both FuncInfos is changed from 0x19930522.
unsound_file() {
    sound_file a.obj &&
        LC_ALL=C sed "s/$(printf '\042\005\223\031')/$(printf '\043\005\223\031')/" a.obj >b.obj &&
        judged 1 '^b.obj: main: magic: .*0x19930523; Windows would' b.obj 2
}

check "a sound object" sound_file a.obj
check "a sound image" sound_file a.exe
check "an unsound object" unsound_file
check "a file that is no object" judged 1 'error: this is no COFF object' "$root/README.md"
finish
