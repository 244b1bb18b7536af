#!/bin/sh
# Real libraries from Debian's packages compile from plain `clang -O2` and from `clang-cl /O2 /EHsc`.
# The one in C, stb, also runs. The one in C++, nlohmann/json, has no standard library to link with.
set -eu
root=$(cd "$(dirname "$0")/../.." && pwd)
. "$root/tests/harness/checks.sh"
. "$root/tests/interop/windows.sh"

libraries=$root/tests/interop/programs/libraries
wine_headers=/usr/include/wine/wine
backend=${EHC_BACKEND:-ehc}

c_library_runs() {
    emit_ir "$libraries/images.c" "$target" "$front" images.ll \
        "-I$wine_headers/msvcrt" "-I$wine_headers/windows" &&
        { [ "$target" = x86 ] || grep -q ' = shufflevector ' images.ll; } &&
        runs_as images.ll "$backend" "$target" O0 "$libraries/images.out" &&
        runs_as images.ll "$backend" "$target" O2 "$libraries/images.out"
}

# Microsoft's C++ headers are not to be had, so MinGW's stand in. They are expanded as for MinGW,
# and what comes of that is compiled for the MSVC triple.
expand_headers() {
    mingw=$(triple_of "$target" | sed s/pc-windows-msvc/w64-mingw32/)
    cxx_headers=$(x86_64-w64-mingw32-g++ -print-file-name=include/c++)
    ln -s /usr/include/nlohmann . &&
        "$clang" --target="$mingw" -E -P -U__SIZEOF_FLOAT128__ -U__FLOAT128__ -nostdinc++ -I. \
            -isystem "$cxx_headers" -isystem "$cxx_headers/x86_64-w64-mingw32" \
            -idirafter /usr/share/mingw-w64/include "$1" >"$2"
}

cxx_library_compiles() {
    echo '// flags: -std=c++17 -fno-ms-compatibility -fno-ms-extensions -Wno-invalid-constexpr' >json.cpp &&
        expand_headers "$libraries/json.cpp" expanded && cat expanded >>json.cpp &&
        emit_ir json.cpp "$target" "$front" json.ll && grep -q catchswitch json.ll &&
        emit_object json.ll "$backend" "$target" O0 json.obj &&
        emit_object json.ll "$backend" "$target" O2 json.obj
}

# The line is TARGET FRONT.
check_libraries() {
    target=${1% *} front=${1#* }
    check "stb, $1" c_library_runs
    check "nlohmann/json, $1" cxx_library_compiles
}

use_wine x86_64-w64-mingw32-g++
for header in /usr/include/stb/stb_image.h /usr/include/nlohmann/json.hpp $wine_headers/msvcrt/stdlib.h; do
    [ -f "$header" ] || skip "not installed: $header"
done
in_parallel check_libraries "$(printf '%s\n' 'x64 O2' 'x86 O2' 'x64 cl' 'x86 cl')"
finish
