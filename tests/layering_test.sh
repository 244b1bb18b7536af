#!/bin/sh
# Each source folder includes only itself and the folders before it.
set -eu
root=$(cd "$(dirname "$0")/.." && pwd)
. "$root/tests/harness/checks.sh"

folders='include support ir analysis transforms xdata codegen inspect interp api toy driver'

# includes_only DIRECTORY PATTERN: the path of every quoted include starts with the pattern.
includes_only() {
    ! grep -rnE '^ *# *include *"' "$1" | grep -vE "include *\"($2)[a-z0-9_/]*(\\.[a-z]+)*\""
}

is_listed() {
    echo " $folders examples runtime tests " | grep -F " $1 " || fail "$1/ has no place in the order"
}

notices_a_wrong_include() {
    echo '#include "driver/command.h"' >wrong.c
    ! includes_only . 'ir/|support/'
}

allowed=ehc
for folder in $folders; do
    allowed="$allowed|$folder/"
    pattern=$allowed
    [ "$folder" != toy ] || pattern='ehc|support/|toy/' # the public interface is enough
    [ ! -d "$root/$folder" ] || check "$folder/" includes_only "$root/$folder" "$pattern"
done
for file in "$root"/*/meson.build; do
    folder=$(basename "${file%/*}")
    check "$folder/ is listed" is_listed "$folder"
done
check "a wrong include is noticed" notices_a_wrong_include
finish
