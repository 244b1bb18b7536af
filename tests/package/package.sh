# shellcheck shell=sh disable=SC2154 # $prefix
# What the tests that build and install ehc share. The install is at $prefix.

# quietly COMMAND...: shows the end of its output if it fails.
quietly() {
    "$@" >log 2>&1 && return
    tail -n 25 log | cut -c-300
    return 1
}

# set_up BUILD SOURCE OPTION...: for a build that is as quick as can be.
set_up() {
    quietly meson setup "$@" --prefix="$prefix" --libdir=lib -Doptimization=0 -Ddebug=false
}

# The functions that the installed header declares, whether or not they are marked for export.
public_functions() {
    cc -E -P "$prefix/include/ehc.h" | grep -v '^typedef' | grep -o 'ehc_[a-z0-9_]*(' | tr -d '(' | sort -u
}
