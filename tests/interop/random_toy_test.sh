#!/bin/sh
# Random toy programs, in all three forms, print under Wine what they print in the interpreter.
exec "$(dirname "$0")/../random/run-toy" --eh=funclet,endpad,landingpad --shapes=plain,mem2reg+shuffle \
    --batch=18 --stop-wine "${EHC_SEED:-1}" 36
