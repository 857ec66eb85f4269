//! The log, the wording of a finding, and outputs that cannot be written.

use std::fs;

use clscope_testkit::{Driver, Stack, compile_program, test_with};

use super::{finding, pocl, program, source, supervise};
use crate::clscope;

#[test_with(conda_forge)]
fn the_log_has_a_decoded_line_for_each_call() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("calls.txt");
    let flags = ["--no-check", &format!("--log={}", path.display())];
    let (outcome, report) = supervise(&Stack::of(Driver::Pocl7), &flags, &[program("logged")]);
    assert_eq!(outcome.exits(0).stderr, "");
    let log = fs::read_to_string(path).unwrap();
    let calls = report["calls"].as_object().unwrap().values();
    assert_eq!(
        log.lines().count() as u64,
        calls.map(|calls| calls["count"].as_u64().unwrap()).sum::<u64>()
    );
    for expected in [
        "clGetDeviceIDs(platform#1, CL_DEVICE_TYPE_ALL, num_entries=1, devices=[device#1]) = CL_SUCCESS",
        "clBuildProgram(program#1, options=\"-DTILE=16\") = CL_SUCCESS",
        "clCreateBuffer(context#1, CL_MEM_READ_WRITE | CL_MEM_COPY_HOST_PTR, size=4096 (4 KiB), host_ptr=0x",
        "clSetKernelArg(kernel#1 `scale`, arg_index=0, arg_size=8, arg_value=buffer#1) = CL_SUCCESS",
        "arg_index=1, arg_size=4, arg_value=0x3fc00000 (1.5f))",
        "(queue#1, kernel#1 `scale`, global_work_size=[1024], local_work_size=[64], event=event#1)",
        "clWaitForEvents(event_list=[event#1]) = CL_SUCCESS",
        "CL_KERNEL_PROGRAM, param_value_size=8, param_value=program#1)",
        "CL_RGBA CL_FLOAT, CL_MEM_OBJECT_IMAGE2D 64x48) = image#1",
        "properties=[CL_QUEUE_PROPERTIES=CL_QUEUE_PROFILING_ENABLE]) = queue#2",
        "clCreateProgramWithILKHR(context#1, il=NULL, length=0) = CL_INVALID_VALUE (-30)",
    ] {
        assert!(log.contains(expected), "no {expected} in:\n{log}");
    }
}

#[test]
fn a_finding_has_its_cause_place_and_fix() {
    let (outcome, _) = supervise(&pocl(), &[], &[program("launches")]);
    outcome.complains(
        "error: clEnqueueNDRangeKernel failed with CL_INVALID_WORK_GROUP_SIZE (-54)
  --> tests/cli/run/programs/launches.c:15 in work_groups
   = kernel `idle`: global size 1080 in dimension 1 is not a multiple of local size 16
   = called from tests/cli/run/programs/launches.c:64 in main
   = help: round the global size up to 1088 and check bounds in the kernel

",
    );
}

#[test]
fn without_debug_information_the_place_is_a_module_and_an_offset() {
    for (flag, function) in [("-g0", Some("mistake")), ("-s", None)] {
        let command =
            [compile_program(&source("lives"), &[flag]).into_os_string(), "mistake".into()];
        let (outcome, report) = supervise(&pocl(), &[], &command);
        let location = &finding(&report, "empty-buffer")["location"];
        assert_eq!(location["function"].as_str(), function);
        outcome.complains(&format!("  --> lives+{:#x}", location["offset"].as_u64().unwrap()));
    }
}

#[test]
fn an_output_that_cannot_be_written_is_refused_before_the_program_starts() {
    for flags in [
        ["--report", "/no/such/report.json"],
        ["--report", "/"],
        ["--no-check", "--log=/no/such/log"],
        ["--trace", "/no/such/trace.json"],
        ["--dump", "/dev/null/programs"],
    ] {
        let outcome =
            clscope(&pocl(), &[&["run"], &flags[..], &["--", "echo", "started"]].concat());
        assert_eq!(outcome.exits(2).complains("cannot write /").stdout, "");
    }
}

#[test_with(conda_forge)]
fn a_log_that_fills_the_disk_is_an_error() {
    supervise(&Stack::of(Driver::Pocl7), &["--log=/dev/full"], &[program("logged")])
        .0
        .exits(2)
        .complains("cannot write the log");
}

#[test]
fn a_program_that_cannot_start_is_named() {
    clscope(&pocl(), &["run", "--", "./no-such-program"])
        .exits(2)
        .complains("cannot run `./no-such-program`");
    clscope(&pocl(), &["run"]).exits(2).complains("PROGRAM");
}
