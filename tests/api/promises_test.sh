#!/bin/sh
# What ehc.h promises of the library as a whole. The argument is the static library.
set -eu
root=$(cd "$(dirname "$0")/../.." && pwd)
. "$root/tests/harness/checks.sh"
library=$(absolute "$1")
header=$root/include/ehc.h

# Names that begin with two underscores or a dot are those of sanitizers and other instruments.
has_no_state() {
    objdump -t "$library" >symbols && grep -q ehc_module_compile symbols &&
        ! grep -E ' O (\.t?data|\.t?bss|\*COM\*)' symbols | grep -Ev '\.data\.rel\.ro| (__|\.)[^ ]*$'
}

# `assert` remains, for ehc's own bugs.
keeps_quiet() {
    nm -u "$library" >symbols && grep -qw malloc symbols &&
        ! grep -E ' _*(v?f?printf|f?puts|f?putc|putchar|f?write|perror|std(out|err)|f?open|exit|Exit|quick_exit|abort|getenv|s?rand|strtok|setlocale|signal)(_chk|64)?$' symbols
}

is_documented() {
    awk '/^EHC_API/ && previous !~ /\*\/$/ { print; bad = 1 } { previous = $0 } END { exit bad }' "$header"
}

compiles_as() {
    echo '#include <ehc.h>' |
        ${CC:-cc} -x "$1" "-std=$2" -Wall -Wextra -Wpedantic -Werror -I"$root/include" -fsyntax-only -
}

require nm objdump c++
check "no global state" has_no_state
check "no printing or exiting" keeps_quiet
check "every function is documented" is_documented
check "the header is C" compiles_as c c99
check "the header is C++" compiles_as c++ c++11
finish
