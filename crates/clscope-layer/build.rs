//! Compiles this crate a second time, into the shared libraries that the executable carries.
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

const INTERPOSER: &str = "libclscope.so";
const STAND_IN: &str = "libOpenCL.so.1";

/// The method of Oclgrind's that the interposer takes the place of, to hear its reports.
const OCLGRIND_LOG: &str = "_ZN8oclgrind6Logger3logENS_11MessageTypeEPKc";

/// Set for the inner build, which runs this script too.
const NESTED: &str = "CLSCOPE_BUILDS_INTERPOSER";
/// Names one folder for the inner builds of several outer ones, which must not run at the same time.
const SHARED_TARGET: &str = "CLSCOPE_INTERPOSER_TARGET_DIR";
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
    if env::var_os(NESTED).is_some() {
        println!("cargo::rustc-cfg=interposer");
    } else if is_supported() {
        link_interposer(&compile(&out), &out);
        link_stand_in(&out);
    } else {
        for library in [INTERPOSER, STAND_IN] {
            fs::write(out.join(library), []).expect("cannot write to OUT_DIR");
        }
    }
}

fn is_supported() -> bool {
    variable("CARGO_CFG_TARGET_OS") == "linux"
        && variable("CARGO_CFG_TARGET_ENV") == "gnu"
        && variable("CARGO_CFG_TARGET_POINTER_WIDTH") == "64"
        && ["x86_64", "aarch64"].contains(&variable("CARGO_CFG_TARGET_ARCH").as_str())
}

/// Runs Cargo on this crate, and returns the static library.
fn compile(out: &Path) -> PathBuf {
    let here = PathBuf::from(variable("CARGO_MANIFEST_DIR"));
    let target = variable("TARGET");
    let is_optimized = variable("OPT_LEVEL") != "0";
    let folder = env::var_os(SHARED_TARGET).map_or_else(|| out.join("target"), PathBuf::from);
    let mut cargo = Command::new(variable("CARGO"));
    // The outer Cargo has fetched this crate's dependencies.
    cargo.args(["rustc", "--lib", "--crate-type=staticlib", "--offline", "--quiet"]);
    cargo.args(["--target", &target, "--target-dir"]).arg(&folder);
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
    folder.join(target).join("interposer/libclscope_layer.a")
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

/// Links the interposer. Its OpenCL names have hidden versions, which only a reference that was
/// linked against a loader asks for. So `dlsym` and a library's own variable of such a name do not
/// find them, although the interposer is loaded first.
fn link_interposer(archive: &Path, out: &Path) {
    let hidden = |version, name| {
        format!("{}.symver alias_{name}, {name}@{version}\n", jump(&format!("alias_{name}"), name))
    };
    // The first version is special: a reference without a version takes even its hidden symbols.
    let mut script = format!("CLSCOPE {{ global: clscope_*; {OCLGRIND_LOG}; local: [!cd]*; }};\n");
    script.extend(VERSIONS.iter().map(|(version, _)| format!("{version} {{ }};\n")));
    let mut cc = linker(out, INTERPOSER, &script, hidden);
    cc.args(["-Wl,--gc-sections", "-Wl,--strip-debug", "-Wl,-Bsymbolic", "-Wl,--undefined=dlsym"]);
    cc.args([OCLGRIND_LOG, "clscope_on_load"].map(|name| format!("-Wl,--undefined={name}")));
    // Thread destructors and fork handlers point into the library for the life of the process.
    cc.arg("-Wl,-z,nodelete");
    // Loading the system's libgcc early would hide the newer one that a driver may bring.
    cc.arg("-static-libgcc");
    run(cc.arg(archive).args(["-Wl,--as-needed", "-ldl", "-lpthread", "-lrt", "-lutil", "-lm"]));
}

/// Links the library that takes the loader's place, with the same names under the same versions.
fn link_stand_in(out: &Path) {
    let version = |(version, names): &(&str, &[&str])| {
        format!("{version} {{ global: {}; }};\n", names.join("; "))
    };
    let script: String = VERSIONS.iter().map(version).collect();
    run(linker(out, STAND_IN, &script, |_, name| jump(name, name))
        .arg("-nostdlib")
        .arg(out.join(INTERPOSER)));
}

/// A command that links `library` from the assembly that `stub` gives for each version and name.
fn linker(
    out: &Path,
    library: &str,
    script: &str,
    stub: impl Fn(&'static str, &'static str) -> String,
) -> Command {
    let mut assembly = ".section .note.GNU-stack,\"\",%progbits\n.text\n".to_owned();
    for (version, names) in VERSIONS {
        assembly.extend(names.iter().map(|name| stub(version, name)));
    }
    let (source, map) = (out.join(format!("{library}.s")), out.join(format!("{library}.map")));
    fs::write(&source, assembly)
        .and_then(|()| fs::write(&map, script))
        .expect("cannot write to OUT_DIR");
    let mut cc = Command::new(env::var("RUSTC_LINKER").unwrap_or_else(|_| "cc".to_owned()));
    // Binding a symbol at its first use would take kilobytes of a thread's stack.
    cc.args(["-shared", "-Wl,-z,defs", "-Wl,-z,now", &format!("-Wl,-soname,{library}")]);
    cc.args(["-Xlinker", "--version-script", "-Xlinker"]).arg(map);
    cc.arg("-o").arg(out.join(library)).arg(source);
    cc
}

/// A function `label` that jumps to the entry point for the OpenCL function `name`.
fn jump(label: &str, name: &str) -> String {
    let instruction = match variable("CARGO_CFG_TARGET_ARCH").as_str() {
        "x86_64" => format!("jmp *clscope_{name}@GOTPCREL(%rip)"),
        _ => format!("b clscope_{name}"),
    };
    format!(".globl {label}\n.type {label}, %function\n{label}: {instruction}\n")
}

fn run(command: &mut Command) {
    let program = command.get_program().to_string_lossy().into_owned();
    let status = command.status().unwrap_or_else(|error| panic!("cannot run {program}: {error}"));
    assert!(status.success(), "{program} could not build the interposer");
}

fn variable(name: &str) -> String {
    env::var(name).unwrap_or_else(|error| panic!("{name}: {error}"))
}
