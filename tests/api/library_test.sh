#!/bin/sh
# What the library's two examples write runs under Wine. The arguments are those two programs.
set -eu
root=$(cd "$(dirname "$0")/../.." && pwd)
. "$root/tests/harness/checks.sh"
. "$root/tests/interop/windows.sh"

object_catches() {
    echo 'caught 42' >expected
    "$1" catch.obj && is_sound catch.obj && links_and_prints x64 expected 0 catch.obj
}

image_greets() {
    echo hello >expected
    "$1" hello.exe | diff expected - && run_program ./hello.exe >output && diff expected output
}

# shellcheck disable=SC2086 # a list of words
require $windows_tools
exit_hook=stop_wine
start_wine
check build-landing-pads object_catches "$(absolute "$1")"
check compile-text image_greets "$(absolute "$2")"
finish
