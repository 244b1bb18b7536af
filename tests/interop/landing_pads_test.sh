#!/bin/sh
# Hand-written landing pads, in the shapes that other front ends and optimisers leave.
#
# A program follows the preludes, with @SEH standing for the target's personality. Its `;> ` lines
# are its output. One named *.x64.ll or *.x86.ll is for that target alone. Arguments pick programs.
set -eu
root=$(cd "$(dirname "$0")/../.." && pwd)
. "$root/tests/harness/checks.sh"
. "$root/tests/interop/windows.sh"
. "$root/tests/interop/programs.sh"

# assemble FILE: writes program.ll and expected.
assemble() {
    landing_program "$1" "$target" >program.ll
    sed -n 's/^;> //p' "$1" >expected
}

# Keeps each function's entry block first, and writes the others last to first.
reverse_blocks() {
    awk '/^define/ { count = 0; is_first = 1; print; next }
        /^}/ { while (count > 0) printf "%s", block[count--] }
        /^[^ ;]+:/ && !is_first { block[++count] = "" }
        { is_first = 0; if (count > 0) block[count] = block[count] $0 "\n"; else print }' "$1"
}

# runs IR O0|O2
runs() {
    echo "$1 at $2"
    compile_checked "-$2" "$1" -o program.exe || return
    run_program ./program.exe >output || fail "status $?: $(cat output)"
    diff -u expected output
}

# is_interpreted IR [OPTION...]
is_interpreted() {
    echo "$* interpreted"
    in_time "$EHC" run "$@" >output && diff -u expected output
}

runs_in_every_way() {
    assemble "$1" && reverse_blocks program.ll >reversed.ll &&
        "$EHC" opt program.ll -o outlined.ll &&
        runs program.ll O0 && runs program.ll O2 && runs reversed.ll O0 &&
        runs outlined.ll O0 && runs outlined.ll O2 &&
        is_interpreted program.ll && is_interpreted outlined.ll &&
        is_interpreted program.ll --trace && is_interpreted outlined.ll --trace -O2
}

check_program() {
    is_for_target "$1" "$target" || return 0
    check "${1##*/}, $target" runs_in_every_way "$1"
}

require wine wineserver
exit_hook=stop_wine
start_wine
[ $# -gt 0 ] || set -- "$programs"/landing/*.ll
for target in x64 x86; do
    in_parallel check_program "$(for file; do absolute "$file"; done)"
done
finish
