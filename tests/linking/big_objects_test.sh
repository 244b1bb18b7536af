#!/bin/sh
# An object past each of COFF's 16-bit limits links with lld-link and runs, and so does the
# executable that ehc makes of the same module.
set -eu
root=$(cd "$(dirname "$0")/../.." && pwd)
. "$root/tests/harness/checks.sh"
. "$root/tests/interop/windows.sh"

count=66000

# The functions that throw and catch are COMDATs whose sections come after the first 65,536.
cat >"$work/main.cpp" <<END
extern "C" int printf(const char *, ...);
extern "C" int (*const table[$count])(), call_each(), far_variable;
struct Guard { ~Guard() { printf("unwound\n"); } };
inline void thrower(int value) { Guard guard; throw value; }
inline int catcher(int value) { try { thrower(value); } catch (int caught) { return caught; } return 0; }
int main() {
    int right = 0;
    for (int i = 0; i < $count; i++) right += table[i]() == i;
    printf("%d %d %d\n", right, call_each(), catcher(far_variable));
}
END
printf 'unwound\n%d %d 42\n' $count $((count - 1)) >"$work/expected"

# A section for each function, and a relocation for each in data and in code. The long names push
# that of the last section past the seven decimal digits that its header has room for.
awk -v count=$count 'BEGIN {
    for (i = 0; i < count; i++)
        printf "$f%d = comdat any\ndefine linkonce_odr i32 @f%d() comdat {\n  ret i32 %d\n}\n", i, i, i
    printf "@table = constant [%d x ptr] [ptr @f0", count
    for (i = 1; i < count; i++) printf ", ptr @f%d", i
    print "]\ndefine i32 @call_each() {"
    for (i = 0; i < count; i++) printf "  %%v%d = call i32 @f%d()\n", i, i
    printf "  ret i32 %%v%d\n}\n", count - 1
    for (long = "n"; length(long) < 100000;) long = long long
    for (i = 0; i < 80; i++) printf "@%s%d = global i8 0\n", long, i
    print "@far_variable = global i32 42, section \".far$long_section_name\""
}' >"$work/bulk.ll"

# is_past_the_limits OBJECT
is_past_the_limits() {
    llvm-readobj-22 --sections "$1" >sections && [ "$(grep -c NRELOC_OVFL sections)" -eq 2 ] &&
        grep -q 'Name: .far.long_section_name (2F 2F' sections &&
        "$EHC" dump "$1" --function=catcher >tables && grep -q 'format: bigobj' tables &&
        grep -q 'type: int' tables
}

# big_program_runs TARGET
big_program_runs() {
    emit_ir ../main.cpp "$1" O0 main.ll &&
        grep '^target' main.ll | cat - ../bulk.ll >big.ll &&
        grep -vE '^(target|@table|@far_variable|declare .*@call_each)' main.ll >>big.ll &&
        emit_object big.ll ehc "$1" O0 big.obj && { is_past_the_limits big.obj || fail 'the object is too small, or was misread'; } &&
        links_and_prints "$1" ../expected 0 big.obj &&
        compile_checked big.ll -o whole.exe && run_program ./whole.exe >output && diff ../expected output
}

check_target() {
    check "a big object, $1" big_program_runs "$1"
}

use_wine llvm-readobj-22
in_parallel check_target "$(printf 'x64\nx86')"
finish
