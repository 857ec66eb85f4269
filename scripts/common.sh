# shellcheck shell=bash
# What the scripts share. Source it.

fail() {
    echo "error: $*" >&2
    exit 1
}

as_root() {
    if ((EUID == 0)); then "$@"; else sudo "$@"; fi
}

# install_packages PACKAGE... installs those of Debian's packages that are missing.
install_packages() {
    local package missing=()
    for package; do
        [[ $(dpkg-query --show --showformat '${Status}' "$package" 2>/dev/null) == *' installed' ]] ||
            missing+=("$package")
    done
    ((${#missing[@]} == 0)) && return
    command -v apt-get >/dev/null || fail "install these with your package manager: ${missing[*]}"
    echo "Installing ${missing[*]}" >&2
    as_root apt-get -qq update >&2
    as_root env DEBIAN_FRONTEND=noninteractive \
        apt-get -qq --yes --no-install-recommends install "${missing[@]}" >&2
}

need_cargo() {
    command -v cargo >/dev/null || fail "cargo is missing: install Rust from https://rustup.rs"
    command -v cc >/dev/null || install_packages gcc libc6-dev
}

# Where to put what the distribution lacks.
tools=${CLSCOPE_TEST_TOOLS:-${XDG_CACHE_HOME:-$HOME/.cache}/clscope-tests}

conda=$(command -v micromamba || command -v mamba || command -v conda || true)

# The tests that this machine cannot run are picked when they are compiled. This has them picked anew.
recheck_test_needs() {
    touch "$(dirname "${BASH_SOURCE[0]}")/../crates/clscope-testkit/macros/build.rs"
}

# from_conda_forge FOLDER PACKAGE... makes an environment, unless a whole one is there.
from_conda_forge() {
    local prefix=$tools/$1
    shift
    [[ -e $prefix/.complete ]] && return
    [[ $conda ]] ||
        fail "the tests need $* from conda-forge: install micromamba (https://mamba.readthedocs.io)"
    echo "Installing $* from conda-forge in $prefix" >&2
    rm -rf "$prefix"
    "$conda" create --yes --quiet --prefix "$prefix" --override-channels --channel conda-forge "$@"
    touch "$prefix/.complete"
    recheck_test_needs
}
