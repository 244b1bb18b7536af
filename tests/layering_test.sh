#!/bin/sh
# Each source folder includes, and links to, only itself and the folders before it.
# usage: layering_test.sh LIBRARY DRIVER-LIBRARY
set -eu
root=$(cd "$(dirname "$0")/.." && pwd)
. "$root/tests/harness/checks.sh"

library=$(absolute "$1")
driver=$(absolute "$2")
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

# links_in_order FILE...: no object uses a symbol that a later folder defines. Meson names the object
# of ir/text/lexer.c ir_text_lexer.c.o. Those that it generates hold only data, and come first.
links_in_order() {
    nm -A -P -g "$@" >symbols || return
    awk -v folders="meson-generated $folders" '
        BEGIN { for (i = split(folders, names); i > 0; i--) rank[names[i]] = i }
        !match($0, /\]?: /) { next }
        {
            object = substr($0, 1, RSTART - 1)
            split(substr($0, RSTART + RLENGTH), symbol)
            sub(/.*[[\/]/, "", object)
            folder = substr(object, 1, index(object, "_") - 1)
            if (!(folder in rank)) complaints[object " is of no folder"]
            else if (symbol[2] == "U") uses[object " uses " symbol[1]] = folder
            else home[symbol[1]] = folder
        }
        END {
            for (use in uses) {
                split(use, words)
                if (words[3] in home && rank[home[words[3]]] > rank[uses[use]])
                    complaints[use " of " home[words[3]] "/"]
            }
            for (complaint in complaints) { print complaint; status = 1 }
            exit status
        }' symbols
}

# notices_a_wrong_call FOLDER FUNCTION ITS-FOLDER: the call needs no header, so no include shows it.
notices_a_wrong_call() {
    echo "void $2(void); void planted(void) { $2(); }" >planted.c &&
        cc -c planted.c -o "$1_planted.c.o" && ar rc planted.a "$1_planted.c.o" || return
    ! links_in_order "$library" "$driver" planted.a >complaints &&
        grep -Fx "$1_planted.c.o uses $2 of $3/" complaints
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
check "objects link in order" links_in_order "$library" "$driver"
check "a wrong call in the library is noticed" notices_a_wrong_call ir ehc_compile_module codegen
check "a wrong call out of it is noticed" notices_a_wrong_call api ehc_toy_compile toy
finish
