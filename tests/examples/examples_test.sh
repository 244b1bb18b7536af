#!/bin/sh
# The examples, and the snippets in the documentation, do in the interpreter what they are said to.
# Their objects are sound, and their tables agree with their IR at every throw.
set -eu
root=$(cd "$(dirname "$0")/../.." && pwd)
. "$root/tests/harness/checks.sh"
. "$root/tests/examples/examples.sh"

interpreted() {
    program=$1
    shift 2
    "$EHC" run "$@" "$program" >output || fail "exit status $?"
    diff -u "${program%.*}.out" output
}

traced() {
    interpreted "$@" --trace 2>trace || fail "$(tail -n 5 trace)"
    ! grep '.\{101\}' trace || fail "a line of the trace is too wide"
    [ "$2" = x86 ] || interpreted "$@" --trace --tables=fh4 2>trace || fail "$(tail -n 5 trace)"
}

compiled() {
    program=$1
    shift 2
    compile_checked "$@" "$program" -o program.obj
}

check_program() {
    in_every_way compiled "$1"
    in_other_forms compiled "$1"
    in_every_way interpreted "$1"
    in_other_forms interpreted "$1"
    in_every_way traced "$1"
    in_other_forms traced "$1"
}

# holds FILE PART: the text of the second file is in the first.
holds() {
    case $(cat "$1") in
    *"$(cat "$2")"*) ;;
    *) fail "expected $(cat "$2") in: $(cat "$1")" ;;
    esac
}

is_refused() {
    "$EHC" opt "$1" >output 2>message
    [ $? -eq 1 ] || fail "the exit status is not 1"
    holds message "${1%.*}.error"
}

is_parsed() {
    "$EHC" opt --passes= "$1" >output && holds output "${1%.*}.parsed"
}

check_error() {
    check "${1##*/} is refused" is_refused "$1"
}

check_parsed() {
    check "${1##*/} is parsed" is_parsed "$1"
}

all_are_listed() {
    for example in "$root"/examples/*.toy "$root"/examples/*.ll; do
        grep -qF "(${example##*/})" "$root/examples/README.md" || fail "${example##*/} is missing"
    done
}

in_parallel check_program "$(runnable_programs)"
in_parallel check_error "$(snippets_with error)"
in_parallel check_parsed "$(snippets_with parsed)"
check "examples/README.md lists every example" all_are_listed
finish
