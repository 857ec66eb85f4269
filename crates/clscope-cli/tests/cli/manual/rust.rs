//! Compiles a page's Rust as the body of a `main` that may use `?`.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;

use clscope_testkit::{root, run};

/// The crates that a block may use.
const LIBRARIES: [&str; 2] = ["clscope", "clscope-images"];

/// Builds them as a user's Cargo would, and gives the flags with which rustc finds them.
static FLAGS: LazyLock<Vec<String>> = LazyLock::new(|| {
    let mut cargo = Command::new(env!("CARGO"));
    cargo.args(["build", "--quiet"]).args(LIBRARIES.map(|name| format!("--package={name}")));
    cargo.args((!cfg!(debug_assertions)).then_some("--release"));
    run(cargo.current_dir(root())).exits(0);

    let folder = Path::new(crate::CLSCOPE).parent().unwrap().display();
    let names = LIBRARIES.map(|name| name.replace('-', "_"));
    let mut flags = Vec::from(names.map(|name| format!("--extern={name}={folder}/lib{name}.rlib")));
    flags.push(format!("-Ldependency={folder}/deps"));
    flags
});

pub(super) fn compile(body: &str, folder: &Path) -> Result<PathBuf, String> {
    let (source, program) = (folder.join("block.rs"), folder.join("block"));
    let main = format!("fn main() -> Result<(), Box<dyn std::error::Error>> {{\n{body}\nOk(()) }}");
    fs::write(&source, main).unwrap();

    let mut rustc = Command::new(Path::new(env!("CARGO")).with_file_name("rustc"));
    rustc.args(["--edition=2024", "--deny=warnings", "--allow=dead-code", "-Cstrip=debuginfo"]);
    rustc.args(&*FLAGS);
    let outcome = run(rustc.arg(source).arg("-o").arg(&program));
    if outcome.status == Some(0) { Ok(program) } else { Err(outcome.stderr) }
}
