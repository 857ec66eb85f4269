//! A process that confines itself is still followed, or else clscope says that it is not.

use std::ffi::OsString;
use std::fs::{self, Permissions};
use std::os::unix::fs::PermissionsExt;

use clscope_testkit::{Outcome, Stack, test_with};
use serde_json::Value as Json;

use super::{finding, ids, pocl, program, supervise};

const GATE: [&str; 2] = ["--error-exitcode", "7"];

fn confined(stack: &Stack, way: &str) -> (Outcome, Json) {
    supervise(stack, &GATE, &[program("confined").into_os_string(), way.into()])
}

#[test_with(root)]
fn a_mistake_is_found_after_a_change_of_user_root_or_network() {
    for way in ["changes_user", "changes_user_and_forks", "changes_root", "leaves_the_network"] {
        let (outcome, report) = confined(&pocl(), way);
        outcome.exits(7);
        assert_eq!(ids(&report), ["empty-buffer"], "{way}");
        assert_eq!(finding(&report, "empty-buffer")["location"]["function"], "mistake", "{way}");
    }
}

#[test_with(root)]
fn a_program_that_is_started_as_another_user_is_followed() {
    let folder = tempfile::tempdir().unwrap();
    fs::set_permissions(folder.path(), Permissions::from_mode(0o777)).unwrap();
    let copy = folder.path().join("confined");
    fs::copy(program("confined"), &copy).unwrap();
    let command = ["setpriv", "--reuid=65534", copy.to_str().unwrap(), "tells_its_limit"];
    let stack = pocl().env("OCL_ICD_VENDORS", "pocl.icd").env("POCL_CACHE_DIR", folder.path());
    let (outcome, report) = supervise(&stack, &GATE, &command);
    assert!(!outcome.exits(7).stderr.contains("LD_PRELOAD"));
    assert_eq!(ids(&report), ["empty-buffer"]);
}

#[test]
fn a_process_that_cannot_reach_clscope_is_named_and_has_no_leaks_and_does_not_pass() {
    for (way, reason) in
        [("has_no_descriptor", "Too many open files"), ("has_no_socket", "not permitted")]
    {
        let (outcome, report) = confined(&pocl(), way);
        outcome.exits(7).complains("could not reach clscope").complains(reason);
        assert_eq!(ids(&report), ["not-followed"], "{way}");
    }
}

#[test]
fn a_thread_that_is_known_already_is_still_heard_without_a_socket() {
    let (_, report) = confined(&pocl(), "has_no_socket_on_a_known_thread");
    assert_eq!(ids(&report), ["empty-buffer", "not-followed"]);
}

#[test]
fn a_process_that_never_reaches_clscope_says_so_itself() {
    let (outcome, report) = confined(&pocl().env("WITHOUT_SOCKETS", "1"), "tells_its_limit");
    outcome
        .exits(7)
        .prints("at most")
        .complains("cannot reach clscope, so its OpenCL calls go unseen");
    assert_eq!(ids(&report), ["not-attached"]);
}

#[test]
fn a_daemon_is_followed_to_its_end() {
    let command: [OsString; 2] = [program("confined").into(), "tells_its_limit".into()];
    let flags = ["--set", "max-work-group-size=64"];
    let (outcome, report) = supervise(&pocl().env("AS_DAEMON", "1"), &flags, &command);
    outcome.exits(0).prints("at most 64\n");
    assert_eq!(ids(&report), ["empty-buffer"]);
}

#[test]
fn a_daemon_without_opencl_is_not_waited_for() {
    let script = r#"setsid sleep 600 >/dev/null 2>&1 & echo $!; "$0" tells_its_limit"#;
    let (outcome, report) =
        supervise(&pocl(), &[], &["sh".into(), "-c".into(), script.into(), program("confined")]);
    let pid = outcome.exits(0).stdout.lines().next().unwrap().to_owned();
    clscope_testkit::run(std::process::Command::new("sh").args(["-c", "kill $0", &pid])).exits(0);
    assert_eq!(ids(&report), ["empty-buffer"]);
}

#[test]
fn a_run_without_calls_passes_only_without_the_error_exit_code() {
    supervise(&pocl(), &GATE, &["true"]).0.exits(7);
    supervise(&pocl(), &[], &["true"]).0.exits(0);
}
