#!/bin/sh
# A few dozen random toy programs print under Wine what they print in the interpreter.
exec "$(dirname "$0")/../random/run-toy" --eh=funclet --shapes=plain,shuffle,mem2reg+shuffle \
    --batch=18 --stop-wine "${EHC_SEED:-1}" 36
