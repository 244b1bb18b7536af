#!/bin/sh
# What `ldc2 -O2` writes compiles: modules of D's library, Phobos, and a program that is also run.
#
#   EHC_PHOBOS  the modules, in place of the sample; such as 'xml digest/sha'
set -eu
root=$(cd "$(dirname "$0")/../.." && pwd)
. "$root/tests/harness/checks.sh"
. "$root/tests/interop/windows.sh"

sources=$root/tests/interop/programs/d
modules=${EHC_PHOBOS:-json concurrency process zip outbuffer csv digest/md digest/crc path string conv numeric}

# emit_d SOURCE OUT.ll: for a runtime that is linked in. Phobos still uses what it deprecates (-d).
emit_d() {
    ldc2 -mtriple="$(triple_of "$target")" -O2 -d -link-defaultlib-shared=false -output-ll -of="$2" "$1"
}

module_compiles() {
    emit_d "$imports/std/$1.d" module.ll &&
        emit_object module.ll "${EHC_BACKEND:-ehc}" "$target" O0 module.obj &&
        emit_object module.ll "${EHC_BACKEND:-ehc}" "$target" O2 module.obj
}

# object.d also names the garbage collector and the like, which this program never reaches.
program_runs() {
    emit_d "$imports/object.d" object.ll && emit_d "$sources/runtime.d" runtime.ll &&
        emit_d "$sources/unwinding.d" unwinding.ll || return
    for level in O0 O2; do
        for part in object runtime unwinding; do
            emit_object $part.ll "${EHC_BACKEND:-ehc}" "$target" $level $part.obj || return
        done
        links_and_prints "$target" "$sources/unwinding.out" 0 unwinding.obj runtime.obj object.obj \
            /force:unresolved /errorlimit:0 2>warnings || return
    done
}

# The line is TARGET MODULE, or TARGET alone for the program.
check_part() {
    target=${1% *}
    case $1 in
    *' '*) check "std/${1#* }.d, $target" module_compiles "${1#* }" ;;
    *) check "unwinding.d, $target" program_runs ;;
    esac
}

use_wine ldc2
imports=$(ldc2 -v -o- "$sources/unwinding.d" | sed -n 's|^import *object.*(\(.*\)/object\.d)$|\1|p')
in_parallel check_part "$(for module in $modules; do printf '%s\n' "x64 $module" "x86 $module"; done &&
    printf '%s\n' x64 x86)"
finish
