//! Compiles this crate a second time, into the shared library that the executable carries.
//!
//! Stable Cargo cannot depend on another package's `cdylib`, so this runs rustc itself. And rustc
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

fn main() {
    println!("cargo::rerun-if-changed=src");
    println!("cargo::rustc-check-cfg=cfg(interposer)");
    let out = PathBuf::from(variable("OUT_DIR"));
    let library = out.join("libOpenCL.so.1");
    if is_supported() {
        let archive = out.join("interposer.a");
        compile(&archive);
        link(&archive, &out.join("exports.map"), &library);
        fs::remove_file(archive).expect("cannot remove the archive");
    } else {
        fs::write(library, []).expect("cannot write to OUT_DIR");
    }
}

fn is_supported() -> bool {
    variable("CARGO_CFG_TARGET_OS") == "linux"
        && variable("CARGO_CFG_TARGET_ENV") == "gnu"
        && variable("CARGO_CFG_TARGET_POINTER_WIDTH") == "64"
}

fn compile(archive: &Path) {
    let mut rustc = Command::new(variable("RUSTC"));
    rustc.args(["src/lib.rs", "--crate-name=clscope_layer", "--crate-type=staticlib"]);
    rustc.args(["--edition=2024", "--cfg=interposer", "--cap-lints=allow"]);
    rustc.args(["--target", &variable("TARGET")]);
    // An entry point finds its caller through the frame pointer.
    rustc.arg("-Cforce-frame-pointers=yes");
    if variable("OPT_LEVEL") != "0" {
        rustc.args(["-Copt-level=3", "-Clto=fat", "-Ccodegen-units=1"]);
    }
    run(rustc.arg("-o").arg(archive));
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
