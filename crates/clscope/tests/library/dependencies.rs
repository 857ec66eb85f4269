//! What a user of the library has to compile.

use std::collections::BTreeSet;
use std::process::Command;

use clscope_testkit::{root, run};

/// `docs/installing.md` gives their number.
const EXPECTED: [&str; 16] = [
    "annotate-snippets",
    "anstyle",
    "bytemuck",
    "cfg-if",
    "clscope-spec",
    "core_detect",
    "encoding_rs",
    "libloading",
    "multiversion_no_op",
    "rustversion",
    "scopeguard",
    "serde",
    "serde_core",
    "simdutf8",
    "strsim",
    "unicode-width",
];

#[test]
fn the_library_brings_sixteen_crates_and_no_parser_of_rust() {
    let mut cargo = Command::new(env!("CARGO"));
    cargo.args(["tree", "--offline", "--package=clscope", "--edges=normal,build", "--prefix=none"]);
    cargo.arg("--target=x86_64-unknown-linux-gnu");
    let tree = run(cargo.current_dir(root())).exits(0).stdout;
    let names: BTreeSet<_> = tree.lines().skip(1).filter_map(|it| it.split(' ').next()).collect();
    assert_eq!(names, EXPECTED.into());
}
