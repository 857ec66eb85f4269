//! The workspace's libraries and examples, for tests that compile or run Rust.

use std::env;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;

use crate::{root, run};

/// The crates that a program may use.
const LIBRARIES: [&str; 2] = ["clscope", "clscope_images"];

/// Cargo's output folder. `cargo test` leaves libraries there only under names with a hash.
static BUILT: LazyLock<PathBuf> = LazyLock::new(|| {
    let mut cargo = Command::new(env!("CARGO"));
    // This selection has the features of `cargo test --workspace`, so nothing is compiled again.
    cargo.args(["build", "--quiet", "--workspace", "--lib", "--examples"]);
    cargo.args((!cfg!(debug_assertions)).then_some("--release"));
    run(cargo.current_dir(root())).exits(0);
    env::current_exe().unwrap().ancestors().nth(2).unwrap().to_owned()
});

/// The executable of one of the library's examples.
pub fn example(name: &str) -> PathBuf {
    BUILT.join("examples").join(name)
}

/// A command that compiles `source` into `program`, with the libraries at hand.
pub fn rustc(source: &Path, program: &Path) -> Command {
    let folder = BUILT.display();
    let mut rustc = Command::new(Path::new(env!("CARGO")).with_file_name("rustc"));
    rustc.args(LIBRARIES.map(|name| format!("--extern={name}={folder}/lib{name}.rlib")));
    rustc.args(["--edition=2024", &format!("-Ldependency={folder}/deps")]);
    rustc.arg(source).arg("-o").arg(program);
    rustc
}
