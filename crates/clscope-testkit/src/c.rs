//! Compiles C for tests, once for each source and set of flags.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use crate::run;

const FLAGS: [&str; 6] = [
    "-g",
    "-Wall",
    "-Wextra",
    "-Werror",
    "-Wno-deprecated-declarations",
    "-DCL_TARGET_OPENCL_VERSION=300",
];

/// An executable that links to the loader.
pub fn compile_program(source: &Path, flags: &[&str]) -> PathBuf {
    compile(source, &[flags, &["-lOpenCL"]].concat(), "")
}

/// A shared library, whose calls to its own functions never reach the loader's of the same name.
pub fn compile_library(source: &Path, flags: &[&str]) -> PathBuf {
    compile(source, &[flags, &["-shared", "-fPIC", "-Wl,-Bsymbolic"]].concat(), "so")
}

fn compile(source: &Path, flags: &[&str], extension: &str) -> PathBuf {
    let folder = output_folder().join(format!("{:016x}", fingerprint(source, flags)));
    let target = folder.join(source.file_name().unwrap()).with_extension(extension);
    if !target.exists() {
        fs::create_dir_all(&folder).unwrap();
        // Tests in other threads and processes may want the same file at the same time.
        let scratch = tempfile::tempdir_in(&folder).unwrap();
        let built = scratch.path().join("out");
        run(Command::new("cc").args(FLAGS).arg(source).args(flags).arg("-o").arg(&built)).exits(0);
        // The first one stays. Replaced while it runs, a program would lose its source lines.
        let linked = fs::hard_link(built, &target);
        assert!(target.exists(), "{}: {linked:?}", target.display());
    }
    target
}

/// Covers the source, the headers beside it, and the flags.
fn fingerprint(source: &Path, flags: &[&str]) -> u64 {
    let neighbours =
        fs::read_dir(source.parent().unwrap()).unwrap().map(|entry| entry.unwrap().path());
    let mut files: Vec<_> =
        neighbours.filter(|path| path.extension() == Some("h".as_ref())).collect();
    files.sort();
    files.push(source.to_owned());
    let contents: Vec<_> = files.iter().map(|file| fs::read(file).unwrap()).collect();
    let mut hasher = DefaultHasher::new();
    (source, contents, flags).hash(&mut hasher);
    hasher.finish()
}

/// Beside the test's own executable, so that `cargo clean` removes it.
fn output_folder() -> PathBuf {
    env::current_exe().unwrap().with_file_name("c-builds")
}
