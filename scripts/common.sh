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

# Where the scripts build, before `use_rust` has changed it.
target_folder=$(realpath -m "${CARGO_TARGET_DIR:-$(dirname "${BASH_SOURCE[0]}")/../target}")

# use_rust FOLDER VERSION PACKAGE... puts that toolchain first on the path, with those packages of
# the same version. It links with the system's cc.
use_rust() {
    local folder=$1 version=$2 packages=(rust "rust-std-$(uname -m)-unknown-linux-gnu" "${@:3}")
    from_conda_forge "$folder" --no-deps "${packages[@]/%/=$version}"
    PATH=$tools/$folder/bin:$PATH
    export CARGO_TARGET_DIR=$target_folder/$folder
}

# The toolchain for other systems. conda-forge lacks some of their libraries in the oldest release.
use_cross_rust() {
    use_rust rust-cross 1.94 rust-src \
        rust-std-{aarch64-apple-darwin,aarch64-unknown-linux-gnu,x86_64-pc-windows-msvc}
}

# choose_profile [--release] sets cargo's $profile, its $profile_folder, and the $output in which packages stay.
# shellcheck disable=SC2034
choose_profile() {
    case ${1:-} in
    --release) profile=release profile_folder=release output=$target_folder/dist ;;
    '') profile=dev profile_folder=debug output= && export CARGO_PROFILE_DEV_DEBUG=false ;;
    *) fail "the only flag is --release" ;;
    esac
}
