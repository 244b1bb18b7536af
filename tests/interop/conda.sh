# shellcheck shell=sh
# Packages that Debian lacks, from conda-forge. Source tests/harness/checks.sh first.
#
#   EHC_CONDA  where they are kept, for all build directories (default: ehc in the user's cache)

conda=$(absolute "${EHC_CONDA:-${XDG_CACHE_HOME:-${HOME:-/tmp}/.cache}/ehc}")

# use_conda NAME ARGUMENT...: unless $conda/NAME was made so before, has micromamba make it.
use_conda() {
    environment=$conda/$1
    shift
    [ "$(cat "$environment/ehc-installed" 2>/dev/null)" != "$*" ] || return 0
    command -v micromamba >/dev/null || skip "not installed: micromamba, which is to fetch $*"
    echo "Installing with micromamba into $environment: $*"
    micromamba create --yes --quiet --prefix "$environment" --override-channels --channel conda-forge \
        --no-deps "$@" || fail "micromamba could not install $*"
    echo "$*" >"$environment/ehc-installed"
}
