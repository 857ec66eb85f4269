//! `--images`: programs and kernels, on the ways of `programs/lowered.c`.

use std::path::Path;

use clscope_testkit::{Driver, Outcome, Stack, run};
use serde_json::Value as Json;
use tempfile::TempDir;

use super::{finding, findings, program, supervise};

const MODES: [&str; 2] = ["queries", "software"];

/// A driver, and a folder that is both the working directory and the home of clscope's cache.
struct Workplace {
    stack: Stack,
    folder: TempDir,
}

impl Workplace {
    fn on(driver: Driver) -> Self {
        let folder = TempDir::new().unwrap();
        let stack = Stack::of(driver).env("XDG_CACHE_HOME", folder.path());
        Self { stack, folder }
    }

    #[track_caller]
    fn lowered(&self, mode: &str, way: &str) -> (Outcome, Json) {
        let lowered = program("lowered");
        let command = ["env".as_ref(), "-C".as_ref(), self.folder.path(), &lowered, Path::new(way)];
        supervise(&self.stack, &["--images", mode], &command)
    }

    #[track_caller]
    fn passes(&self, mode: &str, way: &str) -> Outcome {
        let (outcome, report) = self.lowered(mode, way);
        assert!(findings(&report).is_empty(), "{mode} {way}: {}", outcome.stderr);
        outcome.exits(0)
    }

    fn bare(&self, way: &str) -> Outcome {
        run(self.stack.command(program("lowered")).current_dir(&self.folder).arg(way))
    }
}

#[test]
fn slots_follow_images_through_includes_macros_typedefs_and_calls() {
    for driver in [Driver::Pocl, Driver::Intel, Driver::Rusticl] {
        let place = Workplace::on(driver);
        for mode in MODES {
            place.passes(mode, "real_code");
        }
    }
}

#[test]
fn queries_cures_the_width_of_a_buffer_image() {
    for driver in [Driver::Pocl, Driver::Rusticl] {
        let place = Workplace::on(driver);
        assert_ne!(place.bare("buffer_width").status, Some(0), "{driver:?} has been mended");
        place.passes("queries", "buffer_width").prints("37 1");
    }
}

#[test]
fn slots_that_are_never_read_leave_the_other_arguments_alone() {
    Workplace::on(Driver::Rusticl).passes("queries", "no_queries");
}

#[test]
fn the_program_sees_its_own_source_options_and_arguments() {
    let place = Workplace::on(Driver::Intel);
    for mode in MODES {
        place.lowered(mode, "own_view").0.exits(0).complains("past the end of its 3 arguments");
    }
}

#[test]
fn a_cached_binary_works_on_the_next_run_with_or_without_clscope() {
    for way in ["save_built", "save_linked"] {
        let place = Workplace::on(Driver::Intel);
        place.passes("software", way);
        for mode in MODES {
            place.passes(mode, "load");
        }
        place.bare("load").exits(0);
    }
}

#[test]
fn images_pass_between_programs_that_are_linked() {
    let place = Workplace::on(Driver::Pocl);
    for mode in MODES {
        place.passes(mode, "linked");
    }
}

#[test]
fn a_foreign_binary_gets_a_finding_and_never_a_software_image() {
    let place = Workplace::on(Driver::Intel);
    place.bare("save_built").exits(0);
    for (mode, severity, status) in [("queries", "warning", 0), ("software", "error", 99)] {
        let (outcome, report) = place.lowered(mode, "load");
        outcome.exits(status).complains("kernel `sizes`: it comes as a binary");
        let finding = finding(&report, "not-lowered");
        assert_eq!(finding["severity"], severity);
        assert_eq!(finding["location"]["function"], "set");
    }
}

#[test]
fn too_many_parameters_get_a_finding_with_the_limit() {
    let (outcome, _) = Workplace::on(Driver::Pocl).lowered("software", "too_many");
    outcome.exits(0).prints("-38").complains("41 images, and CL_DEVICE_MAX_PARAMETER_SIZE is 1024");
}

#[test]
fn a_build_error_keeps_its_line_and_column() {
    let place = Workplace::on(Driver::Pocl);
    for mode in MODES {
        let (outcome, _) = place.lowered(mode, "faulty");
        outcome.exits(0).prints(":7:13: use of undeclared identifier");
    }
}

#[test]
fn a_variant_follows_the_formats_samplers_and_values_that_are_bound() {
    let place = Workplace::on(Driver::Pocl);
    place.passes("software", "rebound").prints("51 0\n511 1\n2 0\n513 1\n");
}

#[test]
fn auto_leaves_a_device_with_images_alone() {
    let place = Workplace::on(Driver::Rusticl);
    let (outcome, _) = place.lowered("auto", "buffer_width");
    assert_eq!(outcome.stdout, place.bare("buffer_width").stdout);
}
