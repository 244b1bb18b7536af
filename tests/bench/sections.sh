# shellcheck shell=sh

# section_bytes NAME OBJECT...: prints the total size of the sections of that name.
section_bytes() (
    name=$1
    shift
    llvm-size-22 -A "$@" | awk -v name="$name" '$1 == name || index($1, name "$") == 1 { sum += $2 } END { print sum + 0 }'
)
