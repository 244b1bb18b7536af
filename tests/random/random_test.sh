#!/bin/sh
# A few dozen random programs print under Wine what they print on this machine.
root=$(cd "$(dirname "$0")/../.." && pwd)
. "$root/tests/interop/programs.sh"
exec "$root/tests/random/run" --levels=all --tables=fh3,fh4 --batch=12 --stop-wine \
    --backend="${EHC_BACKEND:-ehc}" "$first_seed" "$cxx_seeds"
