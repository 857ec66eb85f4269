//! `replay --export`.

use std::fs;

use clscope_testkit::{Driver, Outcome, run, test_on};

use super::judging::GRADING;
use super::{CaptureFolder, FILE};
use crate::CLSCOPE;

impl CaptureFolder {
    /// Compiles and runs the program in `out`.
    #[track_caller]
    pub(super) fn run_export(&self) -> Outcome {
        let script = "cd out && cc -Wall -Wextra -Werror -pedantic main.c -lOpenCL && ./a.out";
        run(self.command("sh").args(["-c", script]))
    }

    fn export(&self, flags: &[&str]) -> Outcome {
        let _ = fs::remove_dir_all(self.path("out"));
        self.replay(&[flags, &["--export", "out"]].concat())
    }
}

#[test_on(Pocl, Intel)]
fn every_kind_of_argument_is_exported_and_compared_as_a_replay_would(driver: Driver) {
    let place = CaptureFolder::on(driver);
    let ways = [
        ("aliases", "to[0]: expected 6, actual 7"),
        ("arguments", "cells[20].position[1]: expected 7.5, actual 8.5\ncells: 1 of"),
        ("images", "to[11].b: expected 262, actual 272"),
        ("svm", "allocation 1[9]: expected 81, actual 82"),
        ("linked", "a[0]: expected 11, actual 12"),
    ];
    for (way, difference) in ways {
        place.capture(way, &["--launches", "1"]).exits(0);
        place.export(&[]).exits(0);
        place.run_export().exits(0).prints("the results agree");
        place.export(&["--build-options", "-DSTEP=2"]).exits(0);
        place.run_export().exits(1).prints(difference);
    }
}

/// `strace` sends the signal at the first write, so nothing depends on timing.
#[test]
fn a_ctrl_c_leaves_no_part_of_an_export() {
    let place = CaptureFolder::on(Driver::Pocl);
    place.capture_kernels(GRADING, "start", &[]).exits(0);
    let mut command = place.command("env");
    command.args("--default-signal strace -qq -o /dev/null -einject=write:signal=INT".split(' '));
    assert_eq!(run(command.args([CLSCOPE, "replay", FILE, "--export", "out"])).status, None);
    place.run_export().exits(0).prints("the results agree");
}

#[test]
fn of_several_launches_it_is_the_first_that_differs_and_no_file_is_replaced() {
    let place = CaptureFolder::on(Driver::Pocl);
    place.capture_kernels(GRADING, "start wave grade twice", &[]).exits(0);
    place.export(&["--build-options", "-DFAULT"]).exits(1).complains("launch 3 is in out");
    assert_eq!(fs::read_to_string(place.path("out/kernel.cl")).unwrap(), GRADING);
    assert!(fs::read_to_string(place.path("out/main.c")).unwrap().lines().count() < 40);
    place.run_export().exits(1).prints("v[777]: expected 392.5, actual 0");

    fs::remove_file(place.path("out/main.c")).unwrap();
    place
        .replay(&["--launches", "1", "--export", "out"])
        .exits(2)
        .complains("cannot write out/support.h");
    assert!(!place.path("out/main.c").exists());

    let place = place.moved_to(Driver::Rusticl);
    place.export(&["--launches", "2"]).exits(0);
    place.run_export().exits(0);
    place.export(&["--launches", "2", "--tolerance", "0"]).exits(0);
    place.run_export().exits(1);
}

#[test]
fn the_names_of_included_files_do_not_become_paths() {
    let place = CaptureFolder::on(Driver::Pocl);
    place.write("deep/a*b.h", "#define BY 3\n");
    let header = place.path("deep/../deep/a*b.h");
    let source = format!("#include {header:?}\nkernel void k(global int *a) {{ *a = BY; }}");
    place.capture_kernels(&source, "k", &[]).exits(0);
    fs::remove_dir_all(place.path("deep")).unwrap();
    place.export(&[]).exits(0);
    let mut names =
        Vec::from_iter(fs::read_dir(place.path("out")).unwrap().map(|it| it.unwrap().file_name()));
    names.sort();
    assert_eq!(
        names,
        ["after-0.bin", "before-0.bin", "include-1.h", "kernel.cl", "main.c", "support.h"]
    );
    place.run_export().exits(0);
    assert!(!place.path("deep").exists());
}

#[test]
fn an_edited_source_is_exported_with_the_files_beside_it() {
    let place = CaptureFolder::on(Driver::Pocl);
    place.write("headers/start.h", "#define START 1\n");
    place.write("headers/by.h", "#define BY 2\n");
    let source = "#include \"start.h\"\n#include \"by.h\"
        kernel void k(global int *a) { *a = START + BY; }";
    place.capture_kernels(source, "k", &[]).exits(0);
    place.write("edits/new.cl", source);
    place.write("edits/by.h", "#include \"more/five.h\"\n#define BY FIVE\n");
    place.write("edits/more/five.h", "#define FIVE 5\n");
    place.replay(&["--source", "edits/new.cl"]).exits(1).prints("a[0]: expected 3, actual 6");
    place.export(&["--source", "edits/new.cl"]).exits(0);
    fs::remove_dir_all(place.path("edits")).unwrap();
    place.run_export().exits(1).prints("a[0]: expected 3, actual 6");
    // The exported headers have names like those that a replay gives to the capture's.
    place.replay(&["--source", "out/kernel.cl"]).exits(1).prints("a[0]: expected 3, actual 6");
}

#[test]
fn an_export_takes_and_refuses_the_changes_that_a_replay_does() {
    let place = CaptureFolder::on(Driver::Pocl);
    place.capture_kernels(GRADING, "start", &[]).exits(0);
    place.replay(&["--build-options", "-cl-nv-verbose"]).exits(0);
    place.export(&["--build-options", "-cl-nv-verbose"]).exits(0);
    place.run_export().exits(0).prints("the results agree");
    place.export(&["--local", "8,8"]).exits(2).complains("more dimensions");
}
