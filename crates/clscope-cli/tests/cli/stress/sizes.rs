//! Many devices, many threads and long kernels.

use std::fmt::Write;
use std::fs;

use clscope_testkit::{Mock, Stack, folder_with, run};

use super::{kernel_folder, mock};
use crate::run::{finding, findings, pocl, program, supervise};
use crate::{CLSCOPE, clscope, document};

fn with_devices(count: usize) -> Stack {
    Stack::of_mock(&Mock::new().set("DEVICES", count))
}

#[test]
fn every_command_reaches_the_last_of_64_devices() {
    let (stack, folder) = (with_devices(64), kernel_folder());
    let commands = [
        "list",
        "info",
        "formats",
        "doctor",
        "verify",
        "build one.cl",
        "require type=gpu",
        "-d 0:63",
    ];
    for command in commands {
        let outcome = run(stack.command(CLSCOPE).args(command.split(' ')).current_dir(&folder));
        assert!(outcome.prints("0:63").status.is_some_and(|status| status < 2), "{command}");
    }
    assert_eq!(clscope(&stack, &["get", "name"]).exits(0).stdout.lines().count(), 64);
    let clinfo = run(stack.command("clinfo").arg("-l")).prints("#63").stdout;
    assert_eq!(clscope(&stack, &["clinfo", "-l"]).stdout, clinfo);
    assert_eq!(clscope(&stack, &["run", "clinfo", "-l"]).stdout, clinfo);
    let saved = clscope(&stack, &["info", "--json"]);
    assert!(document("snapshot", &saved)["platforms"][0]["devices"][63].is_object());
    let file = folder.path().join("saved.json").display().to_string();
    fs::write(&file, saved.stdout).unwrap();
    clscope(&stack, &["diff", &file, &file]).exits(0);
}

#[test]
fn an_absurd_number_of_devices_is_refused() {
    clscope(&with_devices(65_537), &["list"]).exits(1).prints("claims to have 65537 results");
}

#[test]
fn no_call_of_32_threads_is_lost_with_every_feature_on() {
    let folder = tempfile::tempdir().unwrap();
    let log = folder.path().join("log");
    let log_flag = format!("--log={}", log.display());
    let flags = ["--guard", "--profile", "--trace", "/dev/null", "--images", "software", &log_flag];
    let (outcome, report) =
        supervise(&pocl(), &flags, &[program("threads"), "32".into(), "50".into()]);
    outcome.exits(0);
    assert_eq!(report["kernels"]["count"]["timed_launches"], 32 * 50);
    assert_eq!(
        fs::read_to_string(log).unwrap().matches("clEnqueueNDRangeKernel(").count(),
        32 * 50
    );
    assert_eq!(finding(&report, "argument-index")["count"], 32);
    assert!(
        findings(&report)
            .iter()
            .all(|found| found["id"] == "argument-index" || found["severity"] == "note")
    );
}

#[test]
fn a_mistake_that_hundreds_of_threads_make_at_once_is_one_explained_finding() {
    let (outcome, report) =
        supervise(&pocl(), &[], &[program("threads"), "260".into(), "0".into()]);
    outcome.exits(0);
    assert_eq!(findings(&report).len(), 1, "{report:#}");
    assert_eq!(finding(&report, "argument-index")["count"], 260);
}

/// A kernel whose result is 3 * 5 + 97, after 100,000 lines of functions that take an image.
fn long_source() -> String {
    let mut source = String::new();
    for index in 0..1000 {
        writeln!(source, "static inline int step{index}(read_only image2d_t image, int x) {{")
            .unwrap();
        source += "    x *= get_image_width(image);\n";
        source += &"    x++;\n".repeat(97);
        source += "    return x; }\n";
    }
    source
        + "kernel void last(read_only image2d_t image, global int *out) {\n\
           *out = step999(image, get_image_height(image));\n}\n"
}

#[test]
fn a_kernel_of_100_000_lines_runs_with_software_images_and_is_saved_whole() {
    let source = long_source();
    let folder = folder_with(&[("long.cl", &source)]);
    let stack = pocl().env("XDG_CACHE_HOME", folder.path());
    let flags = ["--images", "software", "--dump", folder.path().to_str().unwrap()];
    let (outcome, report) =
        supervise(&stack, &flags, &[program("from_file"), folder.path().join("long.cl")]);
    assert_eq!(outcome.exits(0).stdout, "112\n");
    let saved = format!("{}/source.cl", report["dump"][0]["folder"].as_str().unwrap());
    assert!(fs::read_to_string(saved).unwrap() == source);
}

#[test]
fn an_error_after_100_000_lines_is_shown_with_its_line() {
    let folder = folder_with(&[(
        "long.cl",
        &long_source().replace("step999(image, ", "step999(image, missing + "),
    )]);
    let file = folder.path().join("long.cl");
    let line = "100002 | *out = step999(image, missing + ";
    clscope(&pocl(), &["build", "--timeout", "300", file.to_str().unwrap()]).exits(1).prints(line);
    supervise(&pocl(), &[], &[program("from_file"), file]).0.complains(line);
}

#[test]
fn a_source_file_past_the_limit_is_refused() {
    let file = tempfile::NamedTempFile::new().unwrap();
    file.as_file().set_len((64 << 20) + 1).unwrap();
    clscope(&mock(), &["build", file.path().to_str().unwrap()])
        .exits(2)
        .complains("larger than 64 MiB");
}
