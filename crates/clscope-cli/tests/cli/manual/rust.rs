//! Compiles a page's Rust as the body of a `main` that may use `?`.

use std::fs;
use std::path::{Path, PathBuf};

use clscope_testkit::{run, rustc};

pub(super) fn compile(body: &str, folder: &Path) -> Result<PathBuf, String> {
    let (source, program) = (folder.join("block.rs"), folder.join("block"));
    let main = format!("fn main() -> Result<(), Box<dyn std::error::Error>> {{\n{body}\nOk(()) }}");
    fs::write(&source, main).unwrap();

    let flags = ["--deny=warnings", "--allow=dead-code", "-Cstrip=debuginfo"];
    let outcome = run(rustc(&source, &program).args(flags));
    if outcome.status == Some(0) { Ok(program) } else { Err(outcome.stderr) }
}
