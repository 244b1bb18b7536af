#!/bin/sh
# The man page has a section for each command, which says word for word what its --help does.
set -eu
root=$(cd "$(dirname "$0")/../.." && pwd)
. "$root/tests/harness/checks.sh"

manual=$root/docs/ehc.1
commands=$("$EHC" --help | sed -n 's/^  \([a-z][a-z]*\) .*/\1/p')

words() {
    tr -s ' ' '\n' | grep .
}

lists_the_commands() {
    echo "$commands" >expected
    sed -n 's/^\.SS ehc //p' "$manual" | diff expected -
}

agrees_with_help() {
    "$EHC" "$1" --help | sed '1d; /^options:$/d' | tr -d '`' | words >expected
    sed -n "/^\\.SS ehc $1\$/,/^\\.S[SH] /p" "$manual" |
        sed '/^\.S[SH] /d; s/^\.[A-Z]*//; s/\\f[BIR]//g; s/\\-/-/g' | words | diff -u expected -
}

check "the commands" lists_the_commands
for command in $commands; do
    check "ehc $command" agrees_with_help "$command"
done
finish
