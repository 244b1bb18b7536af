#!/bin/sh
# usage: self_test.sh [all | TARGET/CLANG-EHC...]
#
# ehc compiles itself for Windows, and under Wine that ehc.exe writes what the native build writes.
set -eu
root=$(cd "$(dirname "$0")/../.." && pwd)
. "$root/tests/harness/checks.sh"
. "$root/tests/interop/windows.sh"
. "$root/tests/interop/own_ir.sh"

case ${1-} in
'') set -- x64/O2-O2 x86/O0-O0 ;;
all) set -- x64/O0-O0 x64/O0-O2 x64/O2-O0 x64/O2-O2 x86/O0-O0 x86/O0-O2 x86/O2-O0 x86/O2-O2 ;;
esac

# Each line is the status to expect, and the arguments. own.ll is a part of the ehc.exe that runs.
commands='0 compile own.ll -O0 -o out.obj
0 compile own.ll -O2 -o out.obj
0 compile 16-members-and-bases.toy --target=x64 -O2 --tables=fh4 -o out.exe
0 compile 12-try-inside-catch.toy --target=x86 -O0 --eh=endpad -o out.obj
0 compile 13-throw-from-catch.toy --target=x64 -O0 --eh=landingpad -o -
0 compile 23-both-kinds.toy --target=x86 -O2 -S -o -
0 compile wide.ll -O2 -o out.obj
0 opt wide.ll -O2
0 run wide.ll
0 run numbers.ll
0 opt numbers.ll -O2
0 run 23-both-kinds.toy --trace
0 explain 08-several-catches.toy --target=x86
0 explain 07-unwinding.toy -O2 -o out.html
0 dump fh4.obj
0 check fh4.obj
1 compile broken.ll -o out.obj'

gather_inputs() {
    mkdir "$work/inputs" && cd "$work/inputs"
    cp "$root"/examples/*.toy .
    cp "$(cached_ir "$root/tests/cases/varargs-and-wide-values-across-catch.cpp" x86 O2)" wide.ll
    cp "$(cached_ir "$root/tests/interop/programs/numbers.c" x64 O0)" numbers.ll
    sed '20,$s/ i32 / i32 i32 /' wide.ll >broken.ll
    compile_checked 16-members-and-bases.toy --tables=fh4 -o fh4.obj
}

compile_part() {
    emit_object "$1" ehc "$target" "$back" "${1%.ll}.obj"
}

# build_self: links $built/ehc.exe. A part that fails leaves no object, or a complaint.
build_self() {
    own_ir "$target" "$front" "$built" &&
        in_parallel compile_part "$(ls "$built"/*.ll)" 2>&1 | { ! grep .; } &&
        link_program "$target" "$built/ehc.exe" "$built"/*.obj
}

# outcome DIRECTORY COMMAND...: runs it there. An old out.obj must be replaced, or left whole.
outcome() (
    mkdir "$1" && cd "$1" && shift && ln -s "$work"/inputs/* . || exit
    ln -s "$built/analysis-verify-types.ll" own.ll && echo old >out.obj || exit
    "$@" >stdout 2>../stderr
    echo $? >status
    tr -d '\r' <../stderr >stderr # the one stream that is text on Windows
)

writes_the_same() {
    status=$1
    shift
    outcome native in_time "$EHC" "$@" && outcome windows in_wine "$built/ehc.exe" "$@" || return
    [ "$(cat native/status)" -eq "$status" ] || fail "status $(cat native/status): $(cat native/stderr)"
    diff -r native windows
}

check_command() {
    # shellcheck disable=SC2086 # a list of words
    check "$build: ehc ${1#* }" writes_the_same $1
}

# shellcheck disable=SC2086 # a list of words
require $windows_tools
gather_inputs
exit_hook=stop_wine
for build; do
    target=${build%/*} back=${build#*-} front=${build#*/}
    front=${front%-*} built=$work/$target-$front-$back
    check "$build: ehc compiles itself" build_self
    [ -f "$built/ehc.exe" ] || continue
    start_wine
    in_parallel check_command "$commands"
done
finish
