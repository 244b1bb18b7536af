# shellcheck shell=sh disable=SC2154 # the variables below
# Checks a range of seeds in batches, and finds the seeds to blame when a batch fails.
#
# Whoever sources this sets $runs (words TARGET/VARIANT), $batch and $keep, and defines two functions
# that work in the current directory: `prepare FIRST COUNT` and `agrees TARGET VARIANT`.

# Debian's clang does not take SSE2 for granted on x86, and without it would make no vectors there.
# shellcheck disable=SC2034 # for the runners
with_vectors=-msse2

words() {
    echo "${1#*=}" | tr , ' '
}

# seeds_in FIRST COUNT: whoever leaves some seeds out defines this anew.
seeds_in() {
    seq "$1" $(($1 + $2 - 1))
}

# run_on_host SOURCE.cpp
run_on_host() {
    clang-22 --driver-mode=g++ -w -ffp-contract=off "$1" -o host && in_time ./host
}

# record passed|failed COUNT
record() {
    seq "$2" | sed "s/.*/$1/" >>"$work/verdicts"
}

# report NAME TARGET VARIANT: keeps the current directory.
report() {
    kept=$keep/$1-$2-$3
    rm -rf "$kept" && mkdir -p "$kept" && cp ./* "$kept"
    complaints=$(sed '/^--- /,$d' log | sed 3q && grep -m1 '^@@' log)
    printf 'FAIL seed %s, %s, %s: %s\n%s\n' "$1" "$2" "$3" "$kept" \
        "$(printf '%s\n' "$complaints" | cut -c-200 | sed 's/^/    /')"
    record failed 1
}

# check_seeds FIRST COUNT RUN...: a run is TARGET/VARIANT. Ends with 1 if any run fails.
check_seeds() (
    from=$1 count=$2 usable=$(seeds_in "$1" "$2" | wc -l) failures=
    [ "$usable" -gt 0 ] || exit 0
    shift 2
    directory=$(mktemp -d "$work/seeds.XXXXXX")
    cd "$directory" || exit
    if ! prepare "$from" "$count" >log 2>&1; then
        report "$from+$count" host O0
        exit 1
    fi
    for run; do
        rm -f program.obj program.exe* output
        if agrees "${run%/*}" "${run#*/}" >log 2>&1; then
            record passed "$usable"
            continue
        fi
        failures="$failures $run"
        [ "$count" -gt 1 ] || report "$from" "${run%/*}" "${run#*/}"
    done
    # shellcheck disable=SC2086 # a list of words
    [ -z "$failures" ] || [ "$count" -eq 1 ] || find_culprits "$from" "$count" $failures
    rm -rf "$directory"
    [ -z "$failures" ]
)

# find_culprits FIRST COUNT RUN...: tries each seed alone. If all pass, the batch is the failure.
find_culprits() {
    found=false name=$1+$2 seeds=$(seeds_in "$1" "$2")
    shift 2
    for seed in $seeds; do
        check_seeds "$seed" 1 "$@" || found=true
    done
    $found && return
    for run; do
        agrees "${run%/*}" "${run#*/}" >log 2>&1
        report "$name" "${run%/*}" "${run#*/}"
    done
}

check_batch() {
    # shellcheck disable=SC2086 # a list of words
    check_seeds "$1" $((end - $1 < batch ? end - $1 : batch)) $runs || true
}

# run_campaign FIRST COUNT
run_campaign() {
    end=$(($1 + $2))
    echo "seeds $1 to $((end - 1))"
    in_parallel check_batch "$(seq "$1" "$batch" $((end - 1)))"
    finish
}
