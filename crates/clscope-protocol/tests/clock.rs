//! The clock is read inside programs, which may themselves run under another tool.

#![cfg(all(target_os = "linux", target_env = "gnu", target_pointer_width = "64"))]

use std::env;
use std::process::Command;

use clscope_protocol::Clock;

#[test]
fn the_monotonic_clock_never_goes_back() {
    let (first, second) = (Clock::Monotonic.now(), Clock::Monotonic.now());
    assert!(0 < first && first <= second);
}

#[test]
fn it_can_be_read_under_valgrind() {
    let mut valgrind = Command::new("valgrind");
    valgrind.arg("--tool=none").arg(env::current_exe().unwrap()).arg("never_goes_back");
    let output = valgrind.output().expect("valgrind is missing: run scripts/setup-tests");
    assert!(String::from_utf8_lossy(&output.stdout).contains("1 passed"), "{output:?}");
}
