#!/bin/sh
# Random toy programs, in all three forms, print under Node what they print in the interpreter.
root=$(cd "$(dirname "$0")/../.." && pwd)
. "$root/tests/interop/programs.sh"
exec "$root/tests/random/run-toy" --wasm --eh=funclet,endpad,landingpad --shapes=plain,mem2reg+shuffle \
    --batch=18 "$first_seed" "$toy_seeds"
