# shellcheck shell=bash
# What the scripts share. Source it.

checkout=$(realpath "$(dirname "${BASH_SOURCE[0]}")/..")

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
    touch "$checkout/crates/clscope-testkit/macros/build.rs"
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
}

# Where the scripts build for this machine.
target_folder=$(realpath -m "${CARGO_TARGET_DIR:-$checkout/target}")

# Other systems are built for with the oldest Rust that clscope claims, which tests that claim too.
cross_rust=$(sed -n 's/^rust-version = "\(.*\)"$/\1/p' "$checkout/Cargo.toml")

install_cross_rust() {
    local packages=(rust rust-src rust-std-{x86_64,aarch64}-unknown-linux-gnu)
    from_conda_forge "rust-cross-$cross_rust" --no-deps "${packages[@]/%/=$cross_rust}"
}

# Puts that toolchain first on the path. It links with the system's cc.
use_cross_rust() {
    install_cross_rust
    PATH=$tools/rust-cross-$cross_rust/bin:$PATH
    export CARGO_TARGET_DIR=$target_folder/cross CARGO_PROFILE_DEV_DEBUG=false
    unset CLSCOPE_INTERPOSER_TARGET_DIR
}

# Builds clscope and xtask for this machine. With these targets, the tests' build is reused.
build_natively() {
    cargo build --quiet --locked --workspace --bins --examples
}

# copy_native FOLDER builds clscope and xtask and copies them there, since check-packages may replace the originals meanwhile.
copy_native() {
    build_natively
    mkdir "$1"
    cp "$target_folder"/debug/{clscope,xtask} "$1"
}

# Flags of cargo for a debug build that is used only briefly.
# shellcheck disable=SC2034
unoptimized=(--config profile.dev.package.clscope-snapshot.opt-level=0)

# choose_profile [--release] sets cargo's flags in $profile, its $profile_folder, and the $output in which
# packages stay. A release takes a newer Rust: Debian 12's linker refuses 1.88's optimized code for Arm.
# shellcheck disable=SC2034
choose_profile() {
    case ${1:-} in
    --release) profile=(--release) profile_folder=release output=$target_folder/dist cross_rust=1.94 ;;
    '') profile=("${unoptimized[@]}") profile_folder=debug output= ;;
    *) fail "the only flag is --release" ;;
    esac
}
