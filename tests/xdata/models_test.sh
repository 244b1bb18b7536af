#!/bin/sh
# The tables of each example and each case written in IR decode to the models they were made from.
root=$(cd "$(dirname "$0")/../.." && pwd)
exec "$1" "$root"/examples/*.toy "$root"/examples/*.ll "$root"/tests/cases/*.ll
