//! Captures that are old, cut short or damaged, and disks that fill.

use std::fs;
use std::process::Stdio;
use std::thread::sleep;
use std::time::Duration;

use clscope_testkit::{Driver, root, run};
use serde_json::json;

use super::{CaptureFolder, FILE, each};
use crate::run::program;
use crate::{CLSCOPE, document};

/// Each launch leaves 4 KiB that cannot be compressed.
const NOISE: &str = "kernel void k(global uint *a) { uint i = get_global_id(0); a[i] = (a[i] + i + 1) * 2654435761u ^ a[i] >> 13; }
    kernel void hang(volatile global int *a) { for (;;) a[0]++; }";

fn released() -> Vec<u8> {
    fs::read(root().join("crates/clscope-cli/tests/cli/released/capture-1.capture")).unwrap()
}

#[test]
fn a_capture_of_version_1_still_replays() {
    let place = CaptureFolder::on(Driver::Pocl);
    place.write(FILE, released());
    // Each of its processes is one way of `captured.c`. The last has SPIR-V, which PoCL 3.1 lacks.
    let launches = place.launches(&["--build-options", "-DSTEP=2"], 1);
    let kernels = json!(["k", "k", "move", "blend", "follow", "add", "send", "add", "add"]);
    let expected = json!([6, 71, 7.5, 262, 81, 11, null, 11, null]);
    assert_eq!(
        (each(&launches, "/kernel"), each(&launches, "/differences/0/first/expected")),
        (kernels, expected)
    );
    assert_eq!(launches[3]["location"]["function"], "images");
    assert_eq!(launches[6]["reason"], "it was not saved: argument 0 is a pipe");
    assert!(launches[8]["reason"].as_str().unwrap().contains("intermediate language"));
    place.replay(&[]).exits(1).prints("9 launches: 7 same and 2 not run").prints("1 of process 6");
}

#[test]
fn a_file_that_cannot_be_read_gets_a_message_that_says_why() {
    let (place, whole) = (CaptureFolder::on(Driver::Pocl), released());
    let with = |at: usize, byte: u8| [&whole[..at], &[byte], &whole[at + 1..]].concat();
    let as_text = Vec::from_iter(whole.iter().copied().filter(|&it| it != b'\r'));
    let first_chunk = whole.windows(4).position(|it| it == b"DATA").unwrap();
    let cases = [
        (Vec::new(), "it is not a capture"),
        (b"{\"format\": \"clscope-run\"}".into(), "it is not a capture"),
        (as_text, "changed as if it were text"),
        (with(18, 2), "version 2, and this clscope reads up to 1"),
        (with(24, 0xff), "damaged at byte 20: no frame starts there"),
        (with(first_chunk + 33, !whole[first_chunk + 33]), "does not match its checksum"),
        (whole[..100].into(), "has no launch: it is cut short"),
    ];
    for (bytes, complaint) in cases {
        place.write(FILE, bytes);
        place.replay(&[]).exits(2).complains(FILE).complains(complaint);
    }
    place.clscope(&["replay", "."]).exits(2).complains("not a regular file");
    place.clscope(&["replay", "absent"]).exits(2).complains("cannot read absent");
}

#[test]
fn the_size_limit_stops_the_capture_and_not_the_program() {
    let place = CaptureFolder::on(Driver::Pocl);
    let outcome = place.capture_kernels(NOISE, &"k ".repeat(30), &["--capture-limit", "50KiB"]);
    outcome
        .exits(0)
        .prints("done")
        .complains("the capture has stopped")
        .complains("its limit of 50 KiB");
    assert!(fs::metadata(place.path(FILE)).unwrap().len() <= 50 << 10);
    place.replay(&["--list"]).exits(0).complains("it lacks the last launches");
    let verdicts = place.verdicts(&[], 0);
    assert!((5..12).contains(&verdicts.len()), "{verdicts:?}");
}

#[test]
fn a_small_disk_is_not_filled_and_one_that_is_keeps_the_launches_so_far() {
    let place = CaptureFolder::on(Driver::Pocl);
    place.write("k.cl", NOISE);
    let on_small_disk = |before: &str| {
        let script = format!(
            "mkdir -p disk && mount -t tmpfs -o size=80k none disk && \
             \"$0\" run --capture disk/it -- sh -c '{before}; exec \"$0\" from_file' \"$1\"; \
             status=$?; cp disk/it {FILE}; exit $status"
        );
        let mut command = place.command("unshare");
        command.args(["-rm", "sh", "-c", &script, CLSCOPE]).arg(program("captured"));
        run(command.env("KERNELS", "k ".repeat(30))).prints("done")
    };
    on_small_disk("true").exits(0).complains("the disk is nearly full");
    assert!(place.verdicts(&[], 0).len() > 8);
    on_small_disk("head -c 32768 /dev/zero > disk/other").exits(2).complains("No space left");
    place.replay(&["--launches", "1-5"]).exits(0).complains("cut short").prints("5 same");
}

#[test]
fn after_sigkill_the_launches_so_far_open_and_so_do_the_inputs_of_the_last() {
    let place = CaptureFolder::on(Driver::Pocl);
    place.write("k.cl", NOISE);
    let mut command = place.capture_command("from_file", &["--time-limit", "300"]);
    std::os::unix::process::CommandExt::process_group(&mut command, 0);
    let mut clscope = command.env("KERNELS", "k k hang").stderr(Stdio::null()).spawn().unwrap();
    while !place.replay(&["--list"]).stdout.contains("hang") {
        assert!(clscope.try_wait().unwrap().is_none());
        sleep(Duration::from_millis(100));
    }
    // SAFETY: the group is the one that was just started.
    unsafe { libc::kill(-clscope.id().cast_signed(), libc::SIGKILL) };
    clscope.wait().unwrap();
    let outcome = place.replay(&["--launches", "1-2", "--json"]).exits(0).complains("cut short");
    assert_eq!(document("replay", &outcome)["launches"][1]["verdict"], "same");
    place.replay(&["--launches", "3", "--export", "out"]).exits(0);
    assert_eq!(fs::read(place.path("out/before-0.bin")).unwrap().len(), 4096);
}

#[test]
fn an_old_capture_is_kept_if_the_program_does_not_start() {
    let place = CaptureFolder::on(Driver::Pocl);
    place.write(FILE, "old");
    assert_ne!(place.clscope(&["run", "--capture", FILE, "./absent"]).status, Some(0));
    place.clscope(&["run", "--capture", FILE, "cat", FILE]).exits(2).complains("arguments");
    place.clscope(&["run", "--capture", "absent/it", "true"]).exits(2).complains("cannot write");
    assert_eq!(fs::read(place.path(FILE)).unwrap(), b"old");
}
