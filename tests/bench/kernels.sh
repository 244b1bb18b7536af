# shellcheck shell=sh disable=SC2154 # $root and $libc
# Builds and runs the kernels. Source windows.sh first.

all_kernels() {
    for kernel_source in "$root"/tests/bench/kernels/*; do
        kernel_source=${kernel_source##*/}
        echo "${kernel_source%.*}"
    done
}

# kernels_of tune|held: nobody has looked at the code for those of `held` in order to improve it.
kernels_of() {
    for kernel in $(all_kernels); do
        if grep -qx '// set: held' "$root/tests/bench/kernels/$kernel".c*; then set=held; else set=tune; fi
        [ "$set" != "$1" ] || echo "$kernel"
    done
}

# build_kernels DIRECTORY TARGET ehc|llc NAMES: links BACKEND.exe there from a NAME.ll and a
# NAME.BACKEND.obj for each line of NAMES, at $level or else O2. The main program is always clang's.
# shellcheck disable=SC2030 # for compile_kernel
build_kernels() (
    cd "$1" || exit
    target=$2 backend=$3 names=$4
    # shellcheck disable=SC2046,SC2086 # lists of words
    clang_for "$target" O0 "$root/tests/bench/kernel_main.c" "-I$libc" -c -o main.obj \
        "-DKERNELS=$(printf 'KERNEL(%s) ' $names)" &&
        in_parallel compile_kernel "$names" 2>&1 | { ! grep . >&2; } &&
        link_program "$target" "$backend.exe" main.obj $(printf "%s.$backend.obj " $names)
)

# shellcheck disable=SC2031 # it runs inside that subshell
compile_kernel() {
    kernel_ir=$(cached_ir "$root/tests/bench/kernels/$1".c* "$target" "${level:-O2}") && cp "$kernel_ir" "$1.ll" &&
        emit_object "$1.ll" "$backend" "$target" "${level:-O2}" "$1.$backend.obj" || echo "$backend cannot compile $1"
}

# run_kernels PROGRAM.exe SIZE [NAME]: prints each kernel's name, checksum and microseconds.
run_kernels() {
    run_in_wine "$@" || fail "$*: status $?: $(cat "$1.stdout" "$1.stderr")"
    tr -d '\r' <"$1.stdout"
}
