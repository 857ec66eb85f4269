//! The front end, judged by Clang and by PoCL.

mod clang;
mod fuzz;
mod piglit;
mod syntax;
mod types;

use std::fs;
use std::process::Command;

use clscope_clc::{Answers, Options, Source, Target, Tree, parse, preprocess};
use clscope_testkit::{Outcome, run};

/// For a device that has no macros.
#[track_caller]
fn parsed(text: &str, options: &str) -> Tree {
    let options = Options::parse(options);
    let preprocessed = preprocess(&Source::new(text), &options, "", &Answers::new());
    assert_eq!(preprocessed.error, None);
    parse(preprocessed.tokens, Target::new(options.language()))
}

fn faults(tree: &Tree) -> Vec<String> {
    tree.unparsed().map(|(_, error)| error.to_string()).collect()
}

/// Its output is LLVM's code for `text`.
fn compile(text: &str, options: &str) -> Outcome {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("k.cl"), text).unwrap();
    let mut clang = Command::new("clang");
    clang.args(["--target=spir64", "-w", "-O0", "-S", "-emit-llvm", "-o", "-", "k.cl"]);
    run(clang.args(options.split_whitespace()).current_dir(&folder))
}

/// Expects Clang to accept every claim of the tree, and to make the same code of it as of `text`.
#[track_caller]
fn assert_clang_agrees(tree: &Tree, text: &str, options: &str) {
    assert_eq!(faults(tree), [""; 0]);
    let code = |text: &str| compile(text, options).exits(0).stdout;
    assert!(code(&clang::with_claims(tree)) == code(text), "the code differs for\n{text}");
}
