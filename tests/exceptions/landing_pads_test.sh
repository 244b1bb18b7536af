#!/bin/sh
# Hand-written landing pads, in the shapes that other front ends and optimisers leave.
#
# A program follows the preludes, with @SEH standing for the target's personality. Its `;> ` lines
# are its output. One named *.x64.ll or *.x86.ll is for that target alone. Those in a
# directory share an executable, which saves starting Wine for each. Arguments pick programs.
set -eu
root=$(cd "$(dirname "$0")/../.." && pwd)
. "$root/tests/harness/checks.sh"
. "$root/tests/interop/windows.sh"
. "$root/tests/interop/programs.sh"

# merged DIRECTORY: prints its programs as one, each with its own @test and callers, and writes expected.
merged() {
    landing_program /dev/null "$target" >prelude.ll
    sed '/^define void @try.cxx/,$d' prelude.ll
    count=0
    for part in "$1"/*.ll; do
        is_for_target "$part" "$target" || continue
        count=$((count + 1))
        sed -n 's/^;> //p' "$part" >>expected
        landing_program "$part" "$target" | sed -E "1,/^define void @try.cxx/{ /@try.cxx/!d; }
            s/@(test|try|try.cxx|main)([(,])/@\1.$count\2/g"
    done
    echo 'define i32 @main() {'
    seq "$count" | sed 's/.*/  call i32 @main.&()/'
    printf '  ret i32 0\n}\n'
}

# assemble FILE|DIRECTORY: writes program.ll and expected.
assemble() {
    if [ -d "$1" ]; then
        merged "$1" >program.ll
    else
        landing_program "$1" "$target" >program.ll
        sed -n 's/^;> //p' "$1" >expected
    fi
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
        "$EHC" opt program.ll --passes=hoist-allocas,expand-intrinsics,replace-pads -o outlined.ll &&
        "$EHC" opt program.ll -o adopted.ll && is_interpreted adopted.ll &&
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
[ $# -gt 0 ] || set -- "$programs"/landing/*.ll "$programs"/landing/irregular*
for target in x64 x86; do
    in_parallel check_program "$(for file; do absolute "$file"; done)"
done
finish
