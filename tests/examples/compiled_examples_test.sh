#!/bin/sh
# The examples, and the programs in the documentation, print their output and exit with 0 under
# Wine: as ehc's own .exe, and as an object linked by lld-link. Toy programs run with FH4 tables too.
set -eu
root=$(cd "$(dirname "$0")/../.." && pwd)
. "$root/tests/harness/checks.sh"
. "$root/tests/interop/windows.sh"
. "$root/tests/examples/examples.sh"

as_image() {
    source=$1
    shift 2
    compile_checked "$@" "$source" -o program.exe || exit
    run_program ./program.exe >output || fail "exit status $?"
    diff -u "${source%.*}.out" output
}

as_object() {
    source=$1 target=$2
    shift 2
    compile_checked "$@" "$source" -o program.obj &&
        links_and_prints "$target" "${source%.*}.out" 0 program.obj
}

with_fh4() {
    for way in funclet/O2 endpad/O0 landingpad/O0; do
        check "${1##*/}, $way, FH4" as_image "$1" --tables=fh4 "--eh=${way%/*}" "-${way#*/}"
    done
}

check_program() {
    in_every_way as_image "$1"
    in_every_way as_object "$1"
    in_other_forms as_image "$1"
    [ "${1##*.}" != toy ] || with_fh4 "$1"
}

use_wine
in_parallel check_program "$(runnable_programs)"
finish
