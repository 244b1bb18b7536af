# shellcheck shell=sh disable=SC2154 # $root, $cache and $libc
# ehc's own sources as IR for Windows. Source windows.sh first.

# own_files PATTERN: the product's files, from the top of the tree.
own_files() (
    cd "$root" || exit
    # shellcheck disable=SC2046 # a list of words
    find include $(sed -n "s/^subdir('\(.*\)')/\1/p" meson.build | grep -vx tests) \
        -name "$1" | sort
)

# own_ir TARGET O0|O2 DIRECTORY: fills a new directory with a FOLDER-NAME.ll for each source of the
# program, the generated ones included. They are links into the cache, which keeps a file's IR until
# that file or any header changes.
own_ir() {
    own_target=$1 own_level=$2 own_directory=$(absolute "$3")
    own_version=$("$EHC" --version | cut -d' ' -f2)
    # shellcheck disable=SC2046 # a list of words
    own_headers=$(cd "$root" &&
        cat $(own_files '*.h') "$libc"/* tests/interop/windows.sh tests/interop/own_ir.sh | cksum)
    own_sources=$(own_files '*.c' && printf '%s\n' "${EHC%/*}/driver/explain/page/page_template.c" \
        "${EHC%/*}/wasm_runtime.c" "${EHC%/*}"/codegen/coff/link/runtime_*.c)
    mkdir "$own_directory" && (cd "$root" && in_parallel link_own_ir "$own_sources") &&
        [ "$(find "$own_directory" -name '*.ll' | wc -l)" -eq "$(echo "$own_sources" | wc -l)" ]
}

link_own_ir() {
    own_name=$(echo "${1#"${EHC%/*}"/}" | sed 's|/|-|g; s/\.c$//')
    own_key=$(echo "$own_version $own_headers" | cat - "$1" | cksum | cut -d' ' -f1)
    set -- "$1" "$own_target" "$own_level" "$cache/own-ir/$own_name.$own_target.$own_level.$own_key.ll"
    emit_ir_once "$@" -std=c11 -I. -Iinclude "-I$libc" "-DEHC_VERSION=\"$own_version\"" &&
        ln -s "$4" "$own_directory/$own_name.ll"
}
