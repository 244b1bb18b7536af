#!/bin/sh
# usage: tests/package/mingw_test.sh [x64|x86]
#
# Builds and installs ehc with a MinGW cross file. Under Wine, ehc.exe must write what the native
# build does, and the libraries must serve a program.
set -eu
root=$(cd "$(dirname "$0")/../.." && pwd)
. "$root/tests/harness/checks.sh"
. "$root/tests/interop/windows.sh"
. "$root/tests/package/package.sh"

cross_file=$root/cross/mingw-${1:-x64}.ini
tools=$(sed -n "s/^c = '\\(.*\\)-gcc'/\\1/p" "$cross_file")
prefix=$work/install
example=$root/examples/07-unwinding

cross_build() {
    set_up build "$root" --cross-file "$cross_file" -Dwerror=true && quietly meson install -C build &&
        ls "$prefix/bin/ehc.exe"
}

# The output goes to files, since Wine's services would hold a pipe open.
windows_ehc() {
    in_wine "$prefix/bin/ehc.exe" "$@" >stdout 2>stderr
}

# writes_the_same OUT ARGUMENT...
writes_the_same() {
    out=$1
    shift
    cp "$example.toy" in.toy && "$EHC" "$@" in.toy -o "$out" && mv "$out" expected &&
        windows_ehc "$@" in.toy -o "$out" && cmp expected "$out"
}

interprets() {
    windows_ehc run "$example.toy" && diff -u "$example.out" stdout
}

has_binary_streams() {
    "$EHC" compile - -o expected <"$root/examples/try-catch.ll" &&
        windows_ehc compile - -o - <"$root/examples/try-catch.ll" && cmp expected stdout
}

# No code page but UTF-8 has all these letters, so this passes only if the manifest is in force.
takes_any_path() {
    folder='größe Ελλάδα 例外'
    mkdir "$folder" && cp "$example.toy" "$folder/пример.toy" && echo old >"$folder/пример.exe" || return
    windows_ehc compile "$folder/пример.toy" -o "$folder/пример.exe" || fail "$(cat stderr)"
    mv "$folder/пример.exe" program.exe && run_program ./program.exe >output && diff -u "$example.out" output
}

refuses_bad_input() {
    echo 'int main( {' >'ошибка.toy'
    "$EHC" compile 'ошибка.toy' 2>expected
    windows_ehc compile 'ошибка.toy'
    [ $? -eq 1 ] && tr -d '\r' <stderr | diff -u expected -
}

exports_of() {
    "$tools-objdump" -p "$1" | awk '/^$/ { listed = 0 } listed { print $NF } /^.Ordinal.Name Pointer/ { listed = 1 }' | sort
}

exports_the_header() {
    public_functions >expected && exports_of "$prefix"/bin/libehc-*.dll | diff expected - &&
        exports_of "$prefix/bin/ehc.exe" | diff /dev/null -
}

# serves_a_program FILE...: the library to link with, then what the program needs beside it.
serves_a_program() {
    cp "$@" . && "$tools-gcc" "$root/examples/compile-text.c" "-I$prefix/include" "$1" -o user.exe &&
        run_program ./user.exe >output && echo hello | diff - output && is_sound hello.exe
}

require wine wineserver meson cc "$tools-gcc"
exit_hook=stop_wine
export LC_ALL=C.UTF-8 # Wine reads file names in the locale's encoding

check "the cross build" cross_build
if [ -f "$prefix/bin/ehc.exe" ]; then
    start_wine
    check "an x64 program" writes_the_same out.exe compile -O2 --tables=fh4
    check "an x86 object" writes_the_same out.obj compile --target=x86 --eh=landingpad
    check "the page" writes_the_same out.html explain
    check "the interpreter" interprets
    check "standard input and output" has_binary_streams
    check "a path that is not ASCII" takes_any_path
    check "bad input" refuses_bad_input
    check "the DLL alone exports ehc.h" exports_the_header
    check "the static library" serves_a_program "$prefix/lib/libehc.a"
    check "the DLL" serves_a_program "$prefix/lib/libehc.dll.a" "$prefix"/bin/libehc-*.dll
fi
finish
