#!/bin/sh
# Two threads with two contexts, under ThreadSanitizer. The arguments are the library's sources.
set -eu
root=$(cd "$(dirname "$0")/../.." && pwd)
. "$root/tests/harness/checks.sh"

sanitized() {
    ${CC:-cc} -std=c11 -O0 -fsanitize=thread -pthread -I"$root" -I"$root/include" "$@" -lm
}

# The sanitizer needs fixed addresses, which some kernels randomise too widely.
run() {
    if setarch -R true 2>/dev/null; then setarch -R "$@"; else "$@"; fi
}

sees_race() {
    run "$work/threads" "$root/examples/try-catch.ll" race 2>&1 | grep 'data race'
}

echo 'int main(void) { return 0; }' >"$work/empty.c"
if ! sanitized "$work/empty.c" -o "$work/empty" || ! run "$work/empty"; then
    skip "ThreadSanitizer cannot run here"
fi
sanitized "$root/tests/api/threads.c" "$@" -o "$work/threads"
for program in examples/try-catch.ll examples/try-except.ll tests/cases/landing-pad-cleanup-then-catch.ll \
    tests/cases/end-pad-chain-phis.ll; do
    check "$program" run "$work/threads" "$root/$program"
done
check "a planted race is seen" sees_race
finish
