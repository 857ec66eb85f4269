//! What a user of the library has to compile.

use std::collections::BTreeSet;
use std::process::Command;

use clscope_testkit::{root, run};

/// `docs/installing.md` gives their number.
const EXPECTED: [&str; 10] = [
    "annotate-snippets",
    "anstyle",
    "bytemuck",
    "cfg-if",
    "clscope-spec",
    "libloading",
    "serde",
    "serde_core",
    "strsim",
    "unicode-width",
];

#[test]
fn the_library_brings_ten_crates_and_no_procedural_macro() {
    let mut cargo = Command::new(env!("CARGO"));
    cargo.args(["tree", "--offline", "--package=clscope", "--edges=normal,build", "--prefix=none"]);
    let tree = run(cargo.current_dir(root())).exits(0).stdout;
    let names: BTreeSet<_> = tree.lines().skip(1).filter_map(|it| it.split(' ').next()).collect();
    assert_eq!(names, EXPECTED.into());
}
