//! A correct program that does unusual things behaves as it does alone.

use std::ffi::{OsStr, OsString};
use std::fs;
use std::path::PathBuf;
use std::process::Command;

use clscope_testkit::{Loader, Stack, compile_library, compile_program, run};
use serde_json::Value as Json;

use super::{findings, pocl, program, source, supervise};

const MODES: [&[&str]; 4] =
    [&[], &["--no-check"], &["--guard", "--profile"], &["--images", "software"]];

/// Runs a command alone and in each mode, and returns what it printed and the first report.
#[track_caller]
fn is_unchanged(stack: &Stack, command: &[impl AsRef<OsStr>]) -> (String, Json) {
    let alone = run(stack.command(command[0].as_ref()).args(&command[1..])).exits(0).stdout;
    let [report, ..] = MODES.map(|flags| {
        let (outcome, report) = supervise(stack, flags, command);
        assert_eq!(outcome.exits(0).stdout, alone, "{flags:?}");
        assert!(
            findings(&report).iter().all(|it| it["id"] == "leak" || it["severity"] == "note"),
            "{report:#}"
        );
        report
    });
    (alone, report)
}

fn way(name: &str) -> [OsString; 2] {
    [program("unnoticed").into(), name.into()]
}

#[test]
fn a_thread_with_the_smallest_stack_can_make_calls() {
    let (_, report) = is_unchanged(&pocl(), &way("small_stack"));
    assert_eq!(report["kernels"]["add"]["launches"], 2);
}

#[test]
fn a_pending_cancellation_waits_for_the_program_s_own_cancellation_point() {
    assert_eq!(is_unchanged(&pocl(), &way("cancellation_pending")).0, "progress 1\n");
}

#[test]
fn a_thread_can_be_cancelled_inside_a_call() {
    for name in ["cancelled_in_callback", "cancelled_in_wait"] {
        assert_eq!(is_unchanged(&pocl(), &way(name)).0, "cancelled 1\n");
    }
}

#[test]
fn an_exception_from_a_callback_reaches_the_program() {
    let throws = compile_program(&source("throws").with_extension("cpp"), &["-lstdc++"]);
    let (printed, report) = is_unchanged(&pocl(), &[throws]);
    assert_eq!((&*printed, &report["calls"]["clFinish"]["count"]), ("caught thrown\n", &1.into()));
}

#[test]
fn thread_sanitizer_finds_the_program_s_races_and_none_of_ours() {
    let sanitized = compile_program(&source("unnoticed"), &["-fsanitize=thread"]);
    // GCC 12's sanitizer cannot start with the widest address randomisation.
    let command = |way: &str| -> [OsString; 4] {
        ["setarch".into(), "-R".into(), sanitized.clone().into(), way.into()]
    };
    is_unchanged(&pocl(), &command("many_threads"));
    supervise(&pocl(), &[], &command("races"))
        .0
        .exits(66)
        .complains("data race")
        .complains("in race");
}

#[test]
fn dlsym_finds_the_functions_of_the_real_loader_and_no_others() {
    for loader in Loader::ALL {
        let (printed, _) = is_unchanged(&pocl().under(loader), &way("looks_up"));
        assert!(
            printed.contains("0 clFinish: 1, error 0")
                && printed.contains("0 clNoSuchFunction: 0, error 1")
        );
    }
}

#[test]
fn a_function_from_a_second_loader_is_followed() {
    let stack = pocl().env("SECOND_LOADER", Loader::Cuda.folder().unwrap().join("libOpenCL.so.1"));
    let (_, report) = is_unchanged(&stack, &way("second_loader"));
    assert_eq!(
        (&report["calls"]["clRetainMemObject"]["count"], findings(&report).len()),
        (&1.into(), 0)
    );
}

#[test]
fn a_library_keeps_its_own_variable_with_a_function_s_name() {
    // Without `-Bsymbolic`, as libraries are usually linked.
    let library = compile_program(
        &source("own_pointer"),
        &["-DLIBRARY", "-shared", "-fPIC", "-Wl,--as-needed"],
    );
    let user =
        compile_program(&source("own_pointer"), &[library.to_str().unwrap(), "-Wl,--as-needed"]);
    let (printed, report) = is_unchanged(&pocl(), &[user]);
    assert_eq!(printed, "a loader is linked: 0\n1 platforms\n");
    assert_eq!(report["calls"]["clGetPlatformIDs"]["count"], 1);
}

#[test]
fn a_program_linked_against_a_loader_without_versions_is_seen() {
    let folder = tempfile::tempdir().unwrap();
    let loader =
        compile_library(&source("unversioned"), &["-DLIBRARY", "-Wl,-soname,libOpenCL.so.1"]);
    fs::copy(&loader, folder.path().join("libOpenCL.so.1")).unwrap();
    for tags in ["--disable-new-dtags", "--enable-new-dtags"] {
        let user: PathBuf = folder.path().join("user");
        let mut cc = Command::new("cc");
        run(cc
            .arg(source("unversioned"))
            .arg(&loader)
            .arg(format!("-Wl,{tags},-rpath,$ORIGIN"))
            .arg("-o")
            .arg(&user))
        .exits(0);
        let (printed, report) = is_unchanged(&pocl(), &[user]);
        assert_eq!(
            (&*printed, &report["calls"]["clGetPlatformIDs"]["count"]),
            ("7 platforms\n", &1.into())
        );
    }
}
