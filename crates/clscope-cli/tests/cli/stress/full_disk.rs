//! A disk with no room, as a small tmpfs in a mount namespace of the test's own.

use std::ffi::OsStr;

use clscope_testkit::{Outcome, Stack, run};

use super::{kernel_folder, mock};
use crate::CLSCOPE;
use crate::run::{pocl, program};

/// Runs a shell command beside the folder `$DISK`, which is full but for `$ROOM` and holds the file
/// `old`. Standard output ends with the files there that are hidden or not empty, and with `old`.
const SCRIPT: &str = r#"
    export DISK="$PWD/disk"
    mkdir disk && mount -t tmpfs -o "size=$(( ROOM + 8192 )),mode=700" none disk || exit 99
    echo kept > disk/old
    head -c 4096 /dev/zero > disk/filling
    eval "$1"
    status=$?
    cd disk && rm filling && find . -type f \( -size +0 -o -name '.*' \) && grep -H '' ./old
    exit $status
"#;
const AS_IT_WAS: [&str; 2] = ["./old", "./old:kept"];

#[track_caller]
fn with_room(room: usize, stack: &Stack, command: &str, app: impl AsRef<OsStr>) -> Outcome {
    let folder = kernel_folder();
    let mut shell = stack.command("unshare");
    shell.args(["--map-root-user", "--mount", "sh", "-c", SCRIPT, CLSCOPE, command]);
    let outcome = run(shell.env("ROOM", room.to_string()).env("APP", app).current_dir(&folder));
    let left = outcome.stdout.lines().filter(|line| line.starts_with("./"));
    assert!(left.eq(AS_IT_WAS), "{command}: {outcome:?}");
    outcome
}

#[track_caller]
fn when_full(stack: &Stack, command: &str) -> Outcome {
    with_room(0, stack, command, program("swept"))
}

#[test]
fn an_output_that_does_not_fit_is_an_error_and_leaves_the_old_file() {
    let commands = [
        "info -o disk/old",
        "list > disk/new",
        "--help > disk/new",
        "build one.cl --timeout 300 --emit disk/emitted",
        "run --report disk/old $APP",
        "run --report disk/new.html $APP",
        "run --trace disk/old $APP",
        "run --log=disk/new $APP",
        "run --dump disk/dumped $APP",
        "run --sweep=clGetPlatformIDs --report disk/old $APP",
    ];
    for command in commands {
        let outcome = when_full(&pocl(), &format!("$0 {command}"));
        outcome.exits(2).complains("error: cannot write").complains("No space left on device");
    }
}

#[test]
fn a_full_temporary_folder_is_avoided_or_named_and_no_driver_gets_the_blame() {
    let stack = pocl().env("CLSCOPE_TIMEOUT", "300");
    when_full(&stack, "TMPDIR=$DISK $0 run $APP").exits(0).complains("no findings");
    when_full(&stack, "TMPDIR=$DISK $0 doctor").exits(0).prints("OpenCL works");
    when_full(&mock(), "TMPDIR=$DISK $0 verify").exits(2).complains("disk is full; set TMPDIR");
}

#[test]
fn doctor_names_a_full_kernel_cache() {
    when_full(&pocl(), "POCL_CACHE_DIR=$DISK $0 doctor").exits(1).prints("error: pocl-cache");
}

#[test]
fn software_images_work_without_room_in_the_cache() {
    let command = r#"
        echo 'kernel void last(read_only image2d_t it, global int *out) { *out = get_image_width(it); }' > width.cl
        XDG_CACHE_HOME=$DISK POCL_CACHE_DIR=$PWD/pocl $0 run --images software $APP width.cl"#;
    with_room(0, &pocl(), command, program("from_file")).exits(0).prints("5\n");
}

#[test]
fn a_program_s_threads_take_no_room_in_the_temporary_folder() {
    with_room(36 << 20, &pocl(), "TMPDIR=$DISK $0 run $APP 32 1", program("threads"))
        .exits(0)
        .complains("32 times");
}

#[test]
fn a_program_goes_on_when_its_threads_cannot_have_shared_memory() {
    let command = "$0 run sh -c 'prlimit --pid $PPID --fsize=4096 && exec $APP 2 1'";
    with_room(0, &pocl(), command, program("threads"))
        .exits(0)
        .complains("the rest of a process's OpenCL calls go unseen")
        .complains("of shared memory: File too large");
}
