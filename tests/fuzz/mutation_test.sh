#!/bin/sh
# usage: mutation_test.sh PROGRAM
set -eu
export LC_ALL=C # the order of the seeds decides the mutants
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
"$(dirname "$0")/seeds" "$EHC" "$work/seeds"
"$1" "$work"/seeds/*/*
