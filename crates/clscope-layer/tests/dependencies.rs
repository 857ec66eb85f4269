//! What runs inside other people's programs.

#![cfg(target_os = "linux")]

use std::process::Command;

/// None of these starts a thread or sets a signal handler. Read a crate for that before adding it.
const ALLOWED: &str = "annotate-snippets anstyle bitflags bytemuck cfg-if clscope-layer \
    clscope-protocol clscope-spec cobs core_detect encoding_rs foldhash half libc linux-raw-sys \
    postcard rangemap rustix scopeguard serde serde_core simdutf8 strsim thiserror twox-hash \
    unicode-width zerocopy";

#[test]
fn the_interposer_has_only_crates_that_leave_the_process_alone() {
    let mut cargo = Command::new(env!("CARGO"));
    cargo.args(["tree", "--offline", "--edges=normal,no-proc-macro", "--prefix=none"]);
    let tree = cargo.current_dir(env!("CARGO_MANIFEST_DIR")).output().unwrap();
    let tree = String::from_utf8(tree.stdout).unwrap();
    let names: Vec<_> = tree.lines().filter_map(|line| line.split(' ').next()).collect();
    assert!(names.contains(&"postcard"), "{tree}");
    for name in names {
        assert!(ALLOWED.split_whitespace().any(|allowed| allowed == name), "{name} is not allowed");
    }
}
