//! A failed call, a leak, a kernel's overrun and a hang, in each language.

use std::ffi::OsStr;
use std::process::Command;

use clscope_testkit::{Stack, compile_library, compile_program, run, rustc, test_with, tools};
use serde_json::Value as Json;

use super::{c_program, line, own_lines, source};
use crate::clients::with_pypi;
use crate::run::{finding, findings, pocl, supervise};

const LWJGL: &str = "/usr/share/java/lwjgl.jar";

#[track_caller]
fn is_at(finding: &Json, file: &str, mark: &str) {
    let lines = own_lines(finding, file);
    assert!(lines.contains(&line(file, mark)), "{mark} in {finding:#}");
    assert_eq!(finding["location"]["line"], lines[0], "{finding:#}");
    assert_eq!(finding["location"], finding["stack"][0]);
}

/// `command` runs the program that `file` is the source of.
#[track_caller]
fn finds_mistakes(stack: &Stack, file: &str, command: &[&OsStr]) {
    let command = [command, &["mistakes".as_ref()]].concat();
    let (outcome, report) = supervise(stack, &["--sanitize=memory"], &command);
    outcome.exits(0);
    let first = |is_wanted: &dyn Fn(&Json) -> bool| {
        findings(&report).iter().find(|it| is_wanted(it)).unwrap_or_else(|| panic!("{report:#}"))
    };
    is_at(first(&|it| it["id"] == "uneven-work-groups"), file, "FAILURE");
    is_at(first(&|it| it["id"] == "leak" && it["bytes"] == 256), file, "LEAK");
    is_at(finding(&report, "out-of-bounds-write"), file, "OVERRUN");
}

#[track_caller]
fn finds_all(stack: &Stack, file: &str, command: &[&OsStr]) {
    finds_mistakes(stack, file, command);
    let (_, report) = supervise(stack, &[], &[command, &["hang".as_ref()]].concat());
    is_at(finding(&report, "killed"), file, "HANG");
}

#[test]
fn c_needs_no_frame_pointers() {
    finds_all(&pocl(), "places.c", &[c_program().as_ref()]);
}

#[test]
fn cpp_is_followed_past_its_header() {
    let program = compile_program(&source("places.cpp"), &["-O2", "-lstdc++"]);
    finds_all(&pocl(), "places.cpp", &[program.as_ref()]);
}

#[test]
fn a_crash_in_a_release_of_the_header_is_placed_at_an_earlier_call() {
    let program = compile_program(&source("places.cpp"), &["-lstdc++"]);
    let (outcome, report) = supervise(&pocl(), &[], &[program.into_os_string(), "crash".into()]);
    outcome.complains("clReleaseMemObject was in progress").complains("that of an earlier call");
    is_at(finding(&report, "crashed"), "places.cpp", "BEFORE THE RELEASE");
}

#[test]
fn rust_is_followed_past_the_library() {
    let folder = tempfile::tempdir().unwrap();
    let program = folder.path().join("places");
    run(rustc(&source("places.rs"), &program).args(["--cap-lints=allow", "-g"])).exits(0);
    finds_all(&pocl(), "places.rs", &[program.as_ref()]);
}

#[test]
fn python_is_followed_past_either_build_of_pyopencl() {
    let (script, cache) = (source("with_pyopencl.py"), tempfile::tempdir().unwrap());
    let debian = || pocl().caching_in(cache.path()).env("PYOPENCL_NO_CACHE", "1");
    let pypi = with_pypi(debian());
    for (stack, python) in [(debian(), "/usr/bin/python3"), (pypi, "python3")] {
        finds_all(&stack, "with_pyopencl.py", &[python.as_ref(), script.as_ref()]);
    }
}

#[test]
fn python_is_followed_past_ctypes() {
    finds_all(&pocl(), "with_ctypes.py", &["python3".as_ref(), source("with_ctypes.py").as_ref()]);
}

/// Debian's own, which the other tests use, is 3.11.
#[test_with(conda_forge)]
fn each_version_of_python_has_its_frames_read() {
    for minor in [9, 10, 12, 13, 14] {
        let (python, script) =
            (tools().join(format!("python-3.{minor}/bin/python")), source("with_ctypes.py"));
        finds_mistakes(&pocl(), "with_ctypes.py", &[python.as_ref(), script.as_ref()]);
    }
}

#[test]
fn python_s_frames_are_read_while_another_thread_holds_the_gil() {
    let library = compile_library(&source("gil.c"), &["-g0", "-lOpenCL"]);
    let (outcome, report) = supervise(&pocl(), &[], &["python3".into(), source("gil.py"), library]);
    outcome.exits(0).prints("-36");
    is_at(finding(&report, "null-handle"), "gil.py", "FAILURE");
}

#[test]
fn java_is_followed_past_lwjgl() {
    let classes = tempfile::tempdir().unwrap();
    let mut javac = Command::new("javac");
    javac.args(["-Xlint:all,-path", "-Werror", "-cp", LWJGL, "-d"]).arg(classes.path());
    run(javac.arg(source("Places.java"))).exits(0);
    let class_path = format!("{LWJGL}:{}", classes.path().display());
    let command = ["java", "-Djava.library.path=/usr/lib/jni", "-cp", &class_path, "Places"];
    finds_all(&pocl(), "Places.java", &command.map(OsStr::new));

    // Frames that have been met before are known by other means, also once they are compiled.
    let (_, report) = supervise(&pocl(), &[], &[&command[..], &["loop"]].concat());
    let failures = findings(&report).iter().filter(|it| it["id"] == "uneven-work-groups");
    let counts = failures.map(|it| (own_lines(it, "Places.java"), it["count"].as_u64().unwrap()));
    let lines = |mark| ["HELPER", mark].map(|mark| line("Places.java", mark)).to_vec();
    assert_eq!(Vec::from_iter(counts), [(lines("EACH ROUND"), 9000), (lines("SOME ROUNDS"), 3000)]);
}
