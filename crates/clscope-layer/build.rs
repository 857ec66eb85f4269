//! Compiles this crate a second time, into the shared library that the executable carries.
//!
//! Stable Cargo cannot depend on another package's `cdylib`, so this runs Cargo itself. And rustc
//! gives a `cdylib` a version script of its own, which overrides ours, so this links it too.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

macro_rules! versions {
    ($($version:literal => [$($name:ident),* $(,)?];)*) => {
        const VERSIONS: &[(&str, &[&str])] = &[$(($version, &[$(stringify!($name)),*])),*];
    };
}
include!("src/generated/versions.rs");

/// Set for the inner build, which runs this script too.
const NESTED: &str = "CLSCOPE_BUILDS_INTERPOSER";
const OWN_DEPENDENCIES: [&str; 2] = ["clscope-protocol", "clscope-spec"];
const OPTIMIZED: [&str; 6] = [
    "opt-level=3",
    "lto='fat'",
    "codegen-units=1",
    "incremental=false",
    "debug-assertions=false",
    "overflow-checks=false",
];

fn main() {
    println!("cargo::rerun-if-changed=src");
    println!("cargo::rustc-check-cfg=cfg(interposer)");
    let out = PathBuf::from(variable("OUT_DIR"));
    let library = out.join("libOpenCL.so.1");
    if env::var_os(NESTED).is_some() {
        println!("cargo::rustc-cfg=interposer");
    } else if is_supported() {
        link(&compile(&out), &out.join("exports.map"), &library);
    } else {
        fs::write(library, []).expect("cannot write to OUT_DIR");
    }
}

fn is_supported() -> bool {
    variable("CARGO_CFG_TARGET_OS") == "linux"
        && variable("CARGO_CFG_TARGET_ENV") == "gnu"
        && variable("CARGO_CFG_TARGET_POINTER_WIDTH") == "64"
}

/// Runs Cargo on this crate, and returns the static library.
fn compile(out: &Path) -> PathBuf {
    let here = PathBuf::from(variable("CARGO_MANIFEST_DIR"));
    let target = variable("TARGET");
    let is_optimized = variable("OPT_LEVEL") != "0";
    let mut cargo = Command::new(variable("CARGO"));
    // The outer Cargo has fetched this crate's dependencies.
    cargo.args(["rustc", "--lib", "--crate-type=staticlib", "--offline", "--quiet"]);
    cargo.args(["--target", &target, "--target-dir"]).arg(out.join("target"));
    if here.join("Cargo.toml.orig").exists() {
        cargo.current_dir(unpack(&here, out));
    } else {
        cargo.current_dir(&here).arg("--locked");
    }
    for name in OWN_DEPENDENCIES {
        println!("cargo::rerun-if-changed={}", sibling(&here, name).join("src").display());
    }
    // Clippy, sanitizers and coverage are for the outer build: this one goes into other programs.
    cargo
        .env_remove("RUSTC_WORKSPACE_WRAPPER")
        .env_remove("CARGO_BUILD_BUILD_DIR")
        .env(NESTED, "1");
    // An entry point finds its caller through the frame pointer.
    cargo.env("CARGO_ENCODED_RUSTFLAGS", "-Cforce-frame-pointers=yes\x1f--cap-lints=allow");
    cargo.args(["--profile=interposer", "--config=profile.interposer.inherits='dev'"]);
    let settings: &[&str] = if is_optimized { &OPTIMIZED } else { &[] };
    for setting in settings.iter().chain(&["debug=false", "panic='unwind'"]) {
        cargo.arg(format!("--config=profile.interposer.{setting}"));
    }
    run(&mut cargo);
    out.join("target").join(target).join("interposer/libclscope_layer.a")
}

/// Makes a workspace of this crate as it is published, whose own folder must not be written to.
/// Its lock file may name versions that the outer Cargo has not fetched, so it is left out.
fn unpack(here: &Path, out: &Path) -> PathBuf {
    let copy = out.join("workspace");
    let mut manifest = fs::read_to_string(here.join("Cargo.toml")).expect("cannot read Cargo.toml");
    for file in ["build.rs", "src/lib.rs"] {
        manifest = manifest.replace(&format!("{file:?}"), &format!("{:?}", here.join(file)));
    }
    manifest += "\n[workspace]\n\n[patch.crates-io]\n";
    for name in OWN_DEPENDENCIES {
        manifest += &format!("{name} = {{ path = {:?} }}\n", sibling(here, name));
    }
    let written =
        fs::create_dir_all(&copy).and_then(|()| fs::write(copy.join("Cargo.toml"), manifest));
    written.expect("cannot write to OUT_DIR");
    copy
}

/// The source of another of clscope's crates. Cargo unpacks each beside the others.
fn sibling(here: &Path, name: &str) -> PathBuf {
    let versioned = here.with_file_name(format!("{name}-{}", variable("CARGO_PKG_VERSION")));
    if versioned.exists() { versioned } else { here.with_file_name(name) }
}

fn link(archive: &Path, script: &Path, library: &Path) {
    fs::write(script, version_script()).expect("cannot write to OUT_DIR");
    let mut cc = Command::new(env::var("RUSTC_LINKER").unwrap_or_else(|_| "cc".to_owned()));
    cc.args(["-shared", "-Wl,-soname,libOpenCL.so.1", "-Wl,--gc-sections", "-Wl,--strip-debug"]);
    // Thread destructors and fork handlers point into the library for the life of the process.
    cc.args(["-Wl,-z,nodelete", "-Wl,-z,defs", "-Wl,-Bsymbolic"]);
    // Loading the system's libgcc early would hide the newer one that a driver may bring.
    cc.arg("-static-libgcc");
    cc.args(["-Xlinker", "--version-script", "-Xlinker"]).arg(script);
    cc.args(exported().chain(["dlopen"]).map(|name| format!("-Wl,--undefined={name}")));
    cc.arg(archive).args(["-Wl,--as-needed", "-ldl", "-lpthread", "-lrt", "-lutil", "-lm"]);
    run(cc.arg("-o").arg(library));
}

fn exported() -> impl Iterator<Item = &'static str> {
    VERSIONS.iter().flat_map(|(_, names)| names.iter().copied())
}

fn version_script() -> String {
    let mut script = String::new();
    let mut previous = "";
    for (version, names) in VERSIONS {
        // That hides all the rest but `dlopen`, which must have no version to match any.
        let local = if previous.is_empty() { "local: [!d]*;" } else { "" };
        script += &format!("{version} {{ global: {}; {local} }} {previous};\n", names.join("; "));
        previous = version;
    }
    script
}

fn run(command: &mut Command) {
    let program = command.get_program().to_string_lossy().into_owned();
    let status = command.status().unwrap_or_else(|error| panic!("cannot run {program}: {error}"));
    assert!(status.success(), "{program} could not build the interposer");
}

fn variable(name: &str) -> String {
    env::var(name).unwrap_or_else(|error| panic!("{name}: {error}"))
}
