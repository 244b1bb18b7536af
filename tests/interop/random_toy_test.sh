#!/bin/sh
# Random toy programs, in all three forms, print under Wine what they print in the interpreter.
"$(dirname "$0")/../random/run-toy" --tables=fh4 --targets=x64 --families=toy --levels=O2 \
    --eh=funclet,endpad,landingpad --batch=20 --stop-wine "${EHC_SEED:-1}" 20 || exit
exec "$(dirname "$0")/../random/run-toy" --eh=funclet,endpad,landingpad --shapes=plain,mem2reg+shuffle \
    --batch=18 --stop-wine "${EHC_SEED:-1}" 36
