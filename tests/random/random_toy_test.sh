#!/bin/sh
# Random toy programs, in all three forms, print under Wine what they print in the interpreter.
root=$(cd "$(dirname "$0")/../.." && pwd)
. "$root/tests/interop/programs.sh"
"$root/tests/random/run-toy" --tables=fh4 --targets=x64 --families=toy --levels=O2 \
    --eh=funclet,endpad,landingpad --batch=20 --stop-wine "$first_seed" 20 || exit
exec "$root/tests/random/run-toy" --eh=funclet,endpad,landingpad --shapes=plain,mem2reg+shuffle \
    --batch=18 --stop-wine "$first_seed" "$toy_seeds"
