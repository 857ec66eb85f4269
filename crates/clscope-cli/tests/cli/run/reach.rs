//! The interposer gets into a program however that reaches OpenCL, and is safely unpacked.

use std::collections::BTreeSet;
use std::ffi::OsStr;
use std::fs::{self, Permissions};
use std::os::unix::fs::PermissionsExt;
use std::path::Path;
use std::process::Command;

use clscope_testkit::{Loader, Stack, compile_program, run};
use serde_json::Value as Json;

use super::{finding, pocl, program, source, supervise};
use crate::{CLSCOPE, clscope};

fn loader_used(report: &Json) -> &Path {
    report["processes"][0]["loader"].as_str().unwrap().as_ref()
}

/// It must not link to a loader, or that would be found first.
fn opens(stack: &Stack, name: impl AsRef<OsStr>) -> Json {
    let opener = compile_program(&source("opens"), &["-Wl,--as-needed"]);
    let (outcome, report) = supervise(stack, &[], &[opener.as_os_str(), name.as_ref()]);
    outcome.exits(0).prints("status 0, 1 platforms");
    assert_eq!(report["calls"]["clGetPlatformIDs"]["count"], 1, "{report:#}");
    report
}

#[test]
fn a_linked_program_is_seen_once_under_each_loader() {
    for loader in Loader::ALL {
        let command = [program("lives").into_os_string(), "mistake".into()];
        let (outcome, report) = supervise(&pocl().under(loader), &[], &command);
        assert!(!outcome.exits(0).stderr.contains("no version information"));
        assert_eq!(finding(&report, "empty-buffer")["count"], 1);
        assert_eq!(report["calls"]["clCreateBuffer"]["count"], 1);
        assert!(loader.folder().is_none_or(|folder| loader_used(&report).starts_with(folder)));
    }
}

#[test]
fn a_program_that_opens_the_loader_by_either_name_is_seen() {
    opens(&pocl(), "libOpenCL.so");
    opens(&pocl(), "libOpenCL.so.1");
}

#[test]
fn a_program_that_opens_a_loader_by_its_path_is_seen_and_gets_that_loader() {
    let path = Loader::Cuda.folder().unwrap().join("libOpenCL.so.1");
    assert_eq!(loader_used(&opens(&pocl(), &path)), path);
}

#[test]
fn a_program_s_own_wrappers_are_followed_into_a_loader_of_any_name() {
    let folder = tempfile::tempdir().unwrap();
    let loader = folder.path().join("libOpenCL-a.so");
    let mut bytes = fs::read(Loader::Cuda.folder().unwrap().join("libOpenCL.so.1")).unwrap();
    let soname = bytes.windows(15).position(|it| it == b"libOpenCL.so.1\0").unwrap();
    bytes[soname..][..14].copy_from_slice(b"libOpenCL-a.so");
    fs::write(&loader, bytes).unwrap();
    let rpath = format!("-Wl,-rpath,{}", folder.path().display());
    let renamed = ["-Wl,--no-as-needed", loader.to_str().unwrap(), "-Wl,--as-needed", &rpath];
    for flags in [&renamed[..], &[]] {
        let (outcome, report) =
            supervise(&pocl(), &[], &[compile_program(&source("wraps"), flags)]);
        outcome.exits(0).complains("no findings");
        assert_eq!(report["calls"]["clCreateBuffer"]["count"], 1, "{report:#}");
    }
}

#[test]
fn other_libraries_are_still_sought_on_the_program_s_own_path() {
    let folder = tempfile::tempdir().unwrap();
    fs::copy(
        Loader::Cuda.folder().unwrap().join("libOpenCL.so.1"),
        folder.path().join("libmine.so"),
    )
    .unwrap();
    let opener = folder.path().join("opener");
    let flags = ["-Wl,--as-needed", "-Wl,--enable-new-dtags,-rpath,$ORIGIN"];
    run(Command::new("cp").arg(compile_program(&source("opens"), &flags)).arg(&opener)).exits(0);
    supervise(&pocl(), &[], &[opener.as_os_str(), "libmine.so".as_ref()])
        .0
        .exits(0)
        .prints("status 0");
}

#[test]
fn a_program_keeps_the_loader_on_its_own_search_path() {
    let folder = Loader::Cuda.folder().unwrap();
    for tags in ["--disable-new-dtags", "--enable-new-dtags"] {
        let flag = format!("-Wl,{tags},-rpath,{}", folder.display());
        let command =
            [compile_program(&source("lives"), &[&flag]).into_os_string(), "mistake".into()];
        let (_, report) = supervise(&pocl(), &[], &command);
        assert!(loader_used(&report).starts_with(&folder), "{tags}: {report:#}");
    }
}

#[test]
fn a_run_inside_a_run_takes_the_program_for_itself() {
    let lives = program("lives");
    let inner = ["run", "--", CLSCOPE, "run", "--", lives.to_str().unwrap(), "mistake"];
    clscope(&pocl(), &inner).exits(0).complains("`size` is 0").complains("no OpenCL call was seen");
}

#[test]
fn a_program_without_calls_is_said_to_have_made_none() {
    let (outcome, report) = supervise(&pocl(), &[], &["true"]);
    outcome.exits(0).complains("warning: no OpenCL call was seen");
    assert_eq!(report["attached"], false);
}

#[test]
fn a_program_that_no_library_can_enter_is_told_apart() {
    let (_, report) = supervise(&pocl(), &[], &["/sbin/ldconfig", "--version"]);
    assert!(finding(&report, "not-attached")["message"].as_str().unwrap().contains("statically"));
}

#[test]
fn a_missing_driver_is_explained() {
    let (outcome, report) = supervise(&Stack::empty(), &[], &[program("logged")]);
    outcome.exits(99).complains("failed with CL_PLATFORM_NOT_FOUND_KHR (-1001)");
    assert!(
        finding(&report, "no-platform")["message"]
            .as_str()
            .unwrap()
            .contains("has found no driver")
    );
}

#[test]
fn a_missing_loader_is_a_failed_call_and_not_a_crash() {
    let stack = pocl().env("CLSCOPE_LOADER", "/no/such/libOpenCL.so.1");
    supervise(&stack, &[], &[program("logged")]).0.exits(99).complains("there is no OpenCL loader");
}

/// The defined symbols of a library, each after its version.
fn symbols(listing: &str) -> BTreeSet<String> {
    let functions = listing.lines().filter(|line| line.contains(" .text"));
    let name = |line: &str| line.split_whitespace().skip(5).collect::<Vec<_>>().join(" ");
    functions.map(name).collect()
}

#[test]
fn the_interposer_exports_what_a_loader_does_under_the_same_versions_and_needs_only_libc() {
    let dump =
        |flag, script| clscope(&pocl(), &["run", "--", "sh", "-c", script, flag]).exits(0).stdout;
    let real = loader_used(&opens(&pocl(), "libOpenCL.so.1")).to_owned();
    let theirs = symbols(&run(Command::new("objdump").arg("-T").arg(real)).stdout);
    let ours = symbols(&dump("-T", r#"objdump $0 "${LD_LIBRARY_PATH%%:*}/libOpenCL.so.1""#));
    assert!(theirs.contains("OPENCL_1.2 clCreateImage") && ours.is_superset(&theirs));
    let mut extra = ours.difference(&theirs);
    assert!(extra.all(|symbol| symbol.starts_with("OPENCL_3.1 ")), "{ours:?}");
    let headers = dump("-p", r#"objdump $0 "$LD_PRELOAD""#);
    assert!(
        headers.contains("libc.so")
            && !headers.contains("libgcc")
            && !headers.contains("libstdc++")
    );
}

#[test]
fn the_interposer_lies_in_a_private_folder_that_is_gone_afterwards() {
    let (fit, unfit) = (tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap());
    fs::set_permissions(fit.path(), Permissions::from_mode(0o755)).unwrap();
    fs::set_permissions(unfit.path(), Permissions::from_mode(0o777)).unwrap();
    for (place, is_used) in [(fit.path(), true), (unfit.path(), false)] {
        let script = r#"stat -c "%a %n" "$LD_LIBRARY_PATH""#;
        let stack = pocl().env("TMPDIR", place).env("LD_LIBRARY_PATH", "");
        let outcome = clscope(&stack, &["run", "--", "sh", "-c", script]).exits(0);
        let folder = Path::new(outcome.stdout.trim().strip_prefix("700 ").unwrap());
        assert_eq!((folder.starts_with(place), folder.exists()), (is_used, false));
    }
}
