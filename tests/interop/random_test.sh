#!/bin/sh
# A few dozen random programs print under Wine what they print on this machine.
exec "$(dirname "$0")/../random/run" --levels=all --tables=fh3,fh4 --batch=12 --stop-wine \
    --backend="${EHC_BACKEND:-ehc}" "${EHC_SEED:-1}" 48
