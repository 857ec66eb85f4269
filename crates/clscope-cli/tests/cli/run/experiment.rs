//! `--sources` and `--build-options`, on `programs/edited.c`, which prints 11 as it is.

use std::fs;
use std::path::{Path, PathBuf};

use clscope_testkit::{Driver, Outcome, Stack, run, test_on};
use serde_json::{Value as Json, json};
use tempfile::TempDir;

use super::{finding, findings, program, supervise};
use crate::clscope;

/// A folder for the dump, the program's cache and clscope's own.
struct Bench {
    folder: TempDir,
    stack: Stack,
    command: Vec<PathBuf>,
}

impl Bench {
    fn new(driver: Driver, way: &str, has_cache: bool) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let stack = Stack::of(driver).caching_in(folder.path().join("cache"));
        let cache = has_cache.then(|| folder.path().join("kernel.bin"));
        let command = [program("edited"), way.into()].into_iter().chain(cache).collect();
        Self { folder, stack, command }
    }

    fn path(&self, name: &str) -> String {
        self.folder.path().join(name).display().to_string()
    }

    #[track_caller]
    fn run(&self, flags: &[&str]) -> (Outcome, Json) {
        supervise(&self.stack, flags, &self.command)
    }

    #[track_caller]
    fn with_edits(&self, flags: &[&str]) -> (Outcome, Json) {
        self.run(&[&["--sources", &self.path("dump")], flags].concat())
    }

    fn alone(&self) -> String {
        run(self.stack.command(&self.command[0]).args(&self.command[1..])).exits(0).stdout
    }

    /// Returns the folder of each program.
    fn dump(&self, name: &str) -> Vec<PathBuf> {
        let (_, report) = self.run(&["--dump", &self.path(name)]);
        let folder = |saved: &Json| PathBuf::from(saved["folder"].as_str().unwrap());
        report["dump"].as_array().unwrap().iter().map(folder).collect()
    }
}

/// Returns the file's path.
fn edit(folder: &Path, from: &str, to: &str) -> String {
    let file = folder.join("source.cl");
    let text = fs::read_to_string(&file).unwrap();
    assert!(text.contains(from), "{text}");
    fs::write(&file, text.replace(from, to)).unwrap();
    file.display().to_string()
}

#[test_on(Pocl, Intel)]
fn an_edit_runs_past_the_programs_cache_and_leaves_that_valid(driver: Driver) {
    let bench = Bench::new(driver, "source", true);
    let file = edit(&bench.dump("dump")[0], "1 + TEN", "2 + TEN");
    for is_cached in [true, false, true] {
        if !is_cached {
            fs::remove_file(bench.path("kernel.bin")).unwrap();
        }
        let (outcome, report) = bench.with_edits(&[]);
        assert_eq!(outcome.complains(&format!("building {file} in the place")).stdout, "12");
        assert_eq!(report["experiment"], json!({"sources": [file], "programs": 1}));
        assert_eq!((findings(&report), bench.alone()), (&[][..], "11".into()));
    }
    let (outcome, report) = bench.with_edits(&["--build-options", "-DEXTRA=100"]);
    assert_eq!(outcome.complains("adding `-DEXTRA=100` to the options").stdout, "112");
    assert_eq!(report["experiment"]["build_options"], "-DEXTRA=100");
}

#[test]
fn a_header_of_a_cached_link_can_be_edited_in_a_dump_that_has_seen_only_the_binary() {
    let bench = Bench::new(Driver::Pocl, "linked", true);
    bench.dump("first");
    edit(&bench.dump("dump")[0].join("part-2"), "TEN 10", "TEN 20");
    assert_eq!(bench.with_edits(&[]).0.stdout, "21");
    fs::remove_file(bench.path("kernel.bin")).unwrap();
    assert_eq!(bench.with_edits(&[]).0.stdout, "21");
    assert_eq!(bench.alone(), "11");
}

#[test_on(Pocl, Oclgrind)]
fn faults_in_an_edit_are_shown_in_its_own_file(driver: Driver) {
    let bench = Bench::new(driver, "source", false);
    let folder = &bench.dump("dump")[0];
    let file = edit(folder, "*out = 1", "\n*out = wrong");
    let (outcome, report) = bench.with_edits(&[]);
    let failure = finding(&report, "build-failed");
    assert!(failure["message"].as_str().unwrap().contains(&format!("{file}:6: ")), "{failure:#}");
    outcome.exits(99).complains("6 | *out = wrong + TEN");

    edit(folder, "*out = wrong", "out[1] = 1");
    let (_, report) = bench.with_edits(&["--sanitize=memory"]);
    let place = &finding(&report, "out-of-bounds-write")["kernel_location"];
    assert_eq!((&place["file"], &place["line"]), (&file.into(), &6.into()));
}

#[test]
fn a_change_that_has_no_effect_is_said_to_have_none() {
    let bench = Bench::new(Driver::Pocl, "source", true);
    let folder = &bench.dump("dump")[0];
    bench.with_edits(&[]).0.complains("there is no edit to try");

    edit(folder, "1 + TEN", "wrong");
    let (outcome, report) = bench.with_edits(&["--error-exitcode", "7"]);
    assert_eq!(outcome.exits(7).stdout, "11");
    assert_eq!(finding(&report, "unchanged-binary")["severity"], "error");

    fs::remove_dir_all(bench.path("cache/clscope")).unwrap();
    let (outcome, report) = bench.with_edits(&["--no-check", "--build-options", "-DEXTRA=1"]);
    assert_eq!(outcome.complains("an edit has matched nothing").stdout, "11");
    assert!(finding(&report, "unused-edit")["fix"].as_str().unwrap().contains("clear its cache"));
    assert_eq!(finding(&report, "unchanged-binary")["severity"], "warning");
}

#[test]
fn an_edit_reads_alike_however_it_was_saved() {
    let bench = Bench::new(Driver::Pocl, "source", false);
    let file = bench.dump("dump")[0].join("source.cl");
    let windows = format!("\u{feff}{}", fs::read_to_string(&file).unwrap().replace('\n', "\r\n"));
    fs::write(&file, &windows).unwrap();
    bench.with_edits(&[]).0.complains("there is no edit to try");
    let edited = windows.replace("1 + TEN", "3 + TEN");
    fs::write(&file, Vec::from_iter(edited.encode_utf16().flat_map(u16::to_le_bytes))).unwrap();
    assert_eq!(bench.with_edits(&[]).0.stdout, "13");
}

#[test]
fn a_folder_that_cannot_be_used_stops_the_run_before_it_starts() {
    let bench = Bench::new(Driver::Pocl, "source", false);
    let refused = |name: &str, cause: &str| {
        let outcome =
            clscope(&bench.stack, &["run", "--sources", &bench.path(name), "echo", "ran"]);
        assert_eq!(outcome.exits(2).complains(cause).stdout, "");
    };
    refused("dump", "No such file");
    refused("", "has no source.cl: fill it with --dump");
    let copies = [(); 2].map(|()| bench.dump("dump").remove(0));
    edit(&copies[0], "1 + TEN", "2 + TEN");
    edit(&copies[1], "1 + TEN", "3 + TEN");
    refused("dump", "are different edits of one source");
    fs::remove_file(copies[1].join("source.sha256")).unwrap();
    refused("dump", "missing or damaged");
}
