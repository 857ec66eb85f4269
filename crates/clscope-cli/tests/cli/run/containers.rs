//! In a PID namespace, the leaders of the session and of the group have no number.

use std::os::unix::process::CommandExt;

use clscope_testkit::{Outcome, run};

use super::{pocl, program};
use crate::CLSCOPE;

const UNSHARE: &str = "unshare --map-root-user --pid --fork --mount-proc";

fn shell(script: &str, name: &str) -> Outcome {
    let (folder, stack) = (tempfile::tempdir().unwrap(), pocl());
    let mut shell = stack.command("sh");
    shell.args(["-c", script]).env("CLSCOPE", CLSCOPE).env("PROGRAM", program(name));
    run(shell.current_dir(&folder).process_group(0))
}

#[test]
fn a_daemon_is_followed() {
    let inside = r#"AS_DAEMON=1 "$CLSCOPE" run "$PROGRAM" tells_its_limit; exit $?"#;
    let outcome = shell(&format!("{UNSHARE} sh -c '{inside}'"), "confined").exits(0);
    assert!(outcome.stderr.contains("CL_INVALID_BUFFER_SIZE"), "{outcome:?}");
}

#[test]
fn each_signal_to_the_group_arrives_once() {
    let inside = r#"lines() { until [ "$(grep -cs . out)" -ge $1 ]; do sleep 0.02; done; }
        : > out; "$CLSCOPE" run "$PROGRAM" > out & lines 1
        for n in 2 3 4; do kill -s WINCH 0; lines $n; done
        kill -s RTMAX $!; until grep -q "^64 0" out; do sleep 0.02; done; tail -n +2 out"#;
    let outcome = shell(&format!("{UNSHARE} sh -c '{inside}'"), "signalled");
    assert_eq!(outcome.exits(0).stdout, "28 0\n28 0\n28 0\n64 0\n");
}
