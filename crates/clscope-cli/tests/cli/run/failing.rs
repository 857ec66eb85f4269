//! `--fail`: which calls fail, what they leave, and what is said of the program's reaction.

use std::path::PathBuf;

use clscope_testkit::{Outcome, run};
use serde_json::{Value as Json, json};

use super::{finding, ids, pocl, program, source, supervise};
use crate::{clscope, marked_line};

/// The number of the line of `injected.c` that has this name.
fn line(name: &str) -> usize {
    marked_line(&source("injected"), &format!("//: {name}"))
}

#[track_caller]
fn inject_with(flags: &[&str], rules: &[&str], way: &str) -> (Outcome, Json) {
    let rules = rules.iter().flat_map(|rule| ["--fail", rule]);
    let flags: Vec<_> = flags.iter().copied().chain(rules).collect();
    supervise(&pocl(), &flags, &[program("injected"), PathBuf::from(way)])
}

#[track_caller]
fn inject(rules: &[&str], way: &str) -> (Outcome, Json) {
    inject_with(&[], rules, way)
}

#[test]
fn the_nth_call_is_not_made_and_is_reported_as_injected_with_its_line() {
    let rule = "clEnqueueWriteBuffer:CL_OUT_OF_RESOURCES:2";
    let (outcome, report) = inject_with(&["--log", "--error-exitcode", "9"], &[rule], "writes");
    let outcome = outcome.exits(0).complains("= CL_OUT_OF_RESOURCES (-5), injected\n");
    assert_eq!(outcome.stdout, "0:1 -5:1 0:3 0");
    let injected = finding(&report, "injected-failure");
    assert_eq!(
        (&injected["injected"], &injected["code"]),
        (&json!(true), &json!("CL_OUT_OF_RESOURCES"))
    );
    assert_eq!(injected["location"]["line"], line("write"));
    assert_eq!(report["injections"], json!([{"rule": "clEnqueueWriteBuffer:-5:2", "fired": 1}]));
    assert_eq!(report["calls"]["clEnqueueWriteBuffer"], json!({"count": 4, "errors": 1}));
    assert_eq!(ids(&report), ["injected-failure", "carried-on"]);
}

#[test]
fn a_narrow_rule_goes_before_a_wide_one_under_any_flags() {
    let at_last = format!("clEnqueueWriteBuffer:-30@programs/injected.c:{}", line("last write"));
    let rules = ["clEnqueueWriteBuffer:-5", "clEnqueueWriteBuffer:-6:3", &at_last];
    let busy = ["--guard", "--profile", "--trace", "/dev/null", "--images", "software"];
    for flags in [&[][..], &["--no-check"], &busy] {
        let (outcome, _) = inject_with(flags, &rules, "writes");
        let codes = outcome.stdout.split(' ').map(|pair| pair.split(':').next().unwrap());
        assert_eq!(codes.collect::<Vec<_>>(), ["-5", "-5", "-6", "-30"], "{flags:?}");
    }
}

#[test]
fn outputs_are_left_as_the_real_driver_leaves_them() {
    let rules = [
        "clCreateBuffer:invalid_buffer_size",
        "clEnqueueMarkerWithWaitList:invalid_event_wait_list",
        "clGetContextInfo:invalid_value",
        "clGetDeviceIDs:device_not_found:2",
        "clCreateProgramWithBinary:invalid_binary",
        "clBuildProgram:build_program_failure",
        "clSVMAlloc:-5",
    ];
    let real = run(pocl().command(program("injected")).arg("outputs")).exits(0);
    let (outcome, report) = inject(&rules, "outputs");
    assert_eq!(outcome.complains("clSVMAlloc returned NULL").stdout, real.stdout);
    assert_eq!(ids(&report).iter().filter(|id| **id == "injected-failure").count(), 8);
}

#[test]
fn n_counts_across_threads_and_processes() {
    let placed = format!("clGetPlatformInfo:-5:3999@injected.c:{}", line("asking"));
    let rules = [
        "clGetPlatformInfo:-5:1",
        "clGetPlatformInfo:-5:4000",
        &placed,
        "clGetPlatformInfo:-5:4001",
    ];
    let (outcome, report) = inject(&rules, "crowd");
    // The order of two threads' last calls may differ between the rules, which then pick one call.
    assert!(["xx", "xxx"].contains(&outcome.stdout.as_str()), "{outcome:?}");
    assert_eq!(inject(&rules[..2], "crowd").0.stdout, "xx");
    assert_eq!(report["injections"][0], json!({"rule": placed, "fired": 1}));
    outcome.complains("clGetPlatformInfo was called only 4000 times");
    let (outcome, report) = inject(&["clGetPlatformInfo:-5"], "crowd");
    assert_eq!(outcome.stdout.len(), 4000);
    assert_eq!(finding(&report, "injected-failure")["count"], 4000);
}

#[test]
fn an_extension_s_function_fails_and_so_does_the_search_for_it() {
    assert_eq!(inject(&["clCreateProgramWithILKHR:-6"], "extension").0.stdout, "-6");
    assert_eq!(
        inject(&["clGetExtensionFunctionAddressForPlatform:-6"], "extension").0.stdout,
        "77"
    );
}

#[test]
fn a_rule_that_never_fires_says_why() {
    let rules = ["clCreatePipe:-5", "clEnqueueWriteBuffer:-5@injected.c:1", "clFinish:-5:2"];
    let (outcome, report) = inject(&rules, "writes");
    assert_eq!(ids(&report), ["rule-not-fired"; 3]);
    outcome
        .exits(0)
        .complains("--fail clCreatePipe:-5 never fired\n   = clCreatePipe was never called")
        .complains("clFinish was called only 1 time")
        .complains("clEnqueueWriteBuffer was not called there, but at ")
        .complains(&format!("injected.c:{}\n", line("last write")));
}

#[test]
fn a_later_call_that_relies_on_the_failed_one_proves_that_it_was_ignored() {
    let cases = [
        ("clBuildProgram:-11", "build", "was given program#1, which was not built"),
        ("clCreateBuffer:-4", "buffer", "was given NULL as `buffer`"),
        (
            "clEnqueueWriteBuffer:-5",
            "upload",
            "launched `twice` on buffer#1, which was not written",
        ),
        ("clSetKernelArg:-5:2", "factor", "launched `twice` without the new value of argument 1"),
        ("clEnqueueNDRangeKernel:-5", "launch", "was given NULL as `event_list[0]`"),
    ];
    for (rule, name, proof) in cases {
        let (_, report) = inject(&[rule], "careless");
        let ignored = finding(&report, "failure-ignored");
        assert_eq!(
            (&ignored["severity"], &ignored["location"]["line"]),
            (&json!("error"), &json!(line(name)))
        );
        assert!(ignored["message"].as_str().unwrap().ends_with(proof), "{ignored:#}");
    }
}

#[test]
fn trying_again_and_tidying_up_are_not_taken_for_ignoring() {
    let functions = [
        "BuildProgram",
        "CreateBuffer",
        "EnqueueWriteBuffer",
        "SetKernelArg",
        "EnqueueNDRangeKernel",
    ];
    let rules = functions.map(|function| format!("{function}:-5:1"));
    let (outcome, report) = inject(&rules.each_ref().map(String::as_str), "careful");
    outcome.exits(0).prints("8\n");
    assert!(
        !ids(&report).contains(&"failure-ignored") && !ids(&report).contains(&"rule-not-fired"),
        "{report:#}"
    );
}

#[test]
fn a_crash_is_traced_to_the_failure_before_it() {
    let (outcome, report) =
        inject_with(&["--no-check"], &["clEnqueueMapBuffer:map_failure"], "careless");
    assert_eq!(outcome.status, None);
    let crash = finding(&report, "crashed-after-failure");
    assert_eq!(crash["message"], "injected got SIGSEGV after clEnqueueMapBuffer had failed");
    assert_eq!(crash["location"]["line"], line("map"));
}

#[test]
fn a_release_that_was_made_to_fail_is_no_leak() {
    let (_, report) = inject(&["clReleaseMemObject:-5"], "writes");
    assert_eq!(ids(&report), ["injected-failure", "carried-on"]);
}

#[test]
fn a_bad_rule_is_refused_before_the_program_starts() {
    let cases = [
        ("--fail=clCreateBufer:-5", "did you mean clCreateBuffer"),
        ("--fail=clFinish:OUT_OF_RESORCES", "did you mean CL_OUT_OF_RESOURCES"),
        ("--fail=clFinish:5", "-5 (CL_OUT_OF_RESOURCES) is probably meant"),
        ("--fail=clFinish", "needs a code, as in clFinish:CL_OUT_OF_RESOURCES"),
        ("--fail=clFinish::2", "the code is missing"),
        ("--fail=:-5", "the function's name is missing"),
        ("--fail=clFinish:0", "CL_SUCCESS is not a failure"),
        ("--fail=clFinish:-5:0", "N must be a whole number from 1, not `0`"),
        ("--fail=clFinish:-5:1:2", "not `1:2`"),
        ("--fail=clFinish:-5@main", "PLACE must be like blur.c:88"),
        ("--fail=clSVMFree:-5", "clSVMFree returns nothing, so it cannot fail"),
        ("--fail=\x1b[2J:-5", r"unknown function `\x1b[2J`"),
        ("--sweep=clFinish,clFlash", "did you mean clFlush"),
        ("--sweep-calls=2", "--sweep"),
    ];
    for (flag, message) in cases {
        let outcome = clscope(&pocl(), &["run", flag, "--", "echo", "started"]);
        assert_eq!(outcome.exits(2).complains(message).stdout, "");
    }
}
