#!/bin/sh
# A few of Csmith's programs give under Wine the checksums that they give on this machine.
exec "$(dirname "$0")/../random/run-csmith" --stop-wine "${EHC_SEED:-1}" 3
