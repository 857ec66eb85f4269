//! `--guard`.

use clscope_testkit::{Driver, Stack, run, test_on};
use serde_json::Value as Json;

use super::{findings, mistakes, pocl, program, supervise};

#[test_on(Pocl, Pocl7, Intel, Rusticl)]
fn writes_outside_a_buffer_are_named_with_their_kernel_argument_and_offset(driver: Driver) {
    mistakes::check_on(driver, &["--guard"], "overruns");
}

#[test]
fn the_guard_needs_no_checks_and_works_beside_the_profile() {
    let flags = ["--no-check", "--guard", "--profile", "--error-exitcode", "7"];
    let (outcome, report) = supervise(&pocl(), &flags, &[program("overruns")]);
    outcome.exits(7).complains("argument 1, `global int* cells`, was written at offset -12");
    let overruns =
        findings(&report).iter().filter(|finding| finding["id"] == "out-of-bounds-write");
    assert_eq!(overruns.count(), 7);
    assert_eq!(report["kernels"]["poke"]["timed_launches"], 4);
    assert_eq!(report["profile"]["transfers"].get("device_to_host"), None);
}

#[test_on(Pocl, Pocl7, Intel)]
fn a_program_cannot_tell_that_its_buffers_are_padded(driver: Driver) {
    let stack = Stack::of(driver);
    let bare = run(&mut stack.command(program("unchanged"))).exits(0);
    let (outcome, report) = supervise(&stack, &["--no-check", "--guard"], &[program("unchanged")]);
    assert_eq!(outcome.exits(0).stdout, bare.stdout, "{driver:?}");
    let messages: Vec<_> = findings(&report).iter().map(|finding| &finding["message"]).collect();
    let lent = "with CL_MEM_USE_HOST_PTR, what lies around the buffer belongs to the program";
    let image = "the buffer under this image is no longer checked";
    let expected = if driver == Driver::Intel { vec![lent, image] } else { vec![lent] };
    assert_eq!(messages, expected, "{driver:?}");
}

#[test_on(Pocl, Pocl7, Intel, Rusticl, Oclgrind)]
fn every_command_gives_the_same_bytes_and_codes_on_a_padded_buffer(driver: Driver) {
    let groups = [
        ("ranges rectangles image_copies host_access sub_buffers", true),
        ("images_over_buffers destructors", true),
        // Without clscope, these drivers crash, write outside the buffer or give a wrong answer.
        ("rectangles_past_the_end image_host_pointer", driver != Driver::Intel),
        ("wrong_image_copies native_kernels", driver != Driver::Rusticl),
        ("kernel_writing_an_image", driver != Driver::Pocl),
        ("command_buffers other_queues", driver == Driver::Pocl7),
    ];
    let groups = groups.into_iter().filter(|&(_, applies)| applies);
    let mut command = vec![program("every_command").into_os_string()];
    command.extend(groups.flat_map(|(names, _)| names.split(' ').map(Into::into)));
    let stack = Stack::of(driver);
    let bare = run(stack.command(&command[0]).args(&command[1..])).exits(0).stdout;
    assert!(bare.contains(") = 0, ") && bare.contains(") = -30, "), "{bare}");
    for flags in [&["--no-check", "--guard"][..], &["--no-check", "--guard", "--profile"]] {
        let (outcome, report) = supervise(&stack, flags, &command);
        let guarded = outcome.exits(0).stdout;
        let first_difference = bare.lines().zip(guarded.lines()).find(|(bare, ours)| bare != ours);
        assert_eq!((first_difference, guarded.len()), (None, bare.len()), "{flags:?}");
        let is_unpadded = |finding: &&Json| finding["call"] == "clCreateBuffer";
        assert_eq!(findings(&report).iter().find(is_unpadded), None);
    }
}

#[test]
fn the_largest_buffer_and_shared_memory_work_unguarded_and_are_named() {
    let (outcome, report) = supervise(&pocl(), &["--guard"], &[program("unguarded")]);
    outcome.exits(0);
    let field =
        |key: &str| -> Vec<_> { findings(&report).iter().map(|finding| &finding[key]).collect() };
    assert_eq!(field("id"), ["unguarded"; 2]);
    assert_eq!(field("call"), ["clCreateBuffer", "clSVMAlloc"]);
    assert_eq!(field("message")[0], "with padding it would be over CL_DEVICE_MAX_MEM_ALLOC_SIZE");
}
