//! Several reports from one run, SARIF, and a line for each finding.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use clscope_testkit::{Outcome, Stack, folder_with, root, run};
use serde_json::{Value as Json, json};
use tempfile::TempDir;

use super::{pocl, program};
use crate::sarif::{self, place};
use crate::{CLSCOPE, assert_valid};

/// A repository in a home folder, with the manual's examples in `src` and a folder `build`.
struct Checkout {
    home: TempDir,
    stack: Stack,
}

impl Checkout {
    fn new() -> Self {
        let home = folder_with(&[("app/.git/HEAD", ""), ("app/build/.keep", "")]);
        fs::create_dir(home.path().join("app/src")).unwrap();
        for name in ["common.h", "blur.c", "overrun.c"] {
            let copy = home.path().join("app/src").join(name);
            fs::copy(root().join("examples").join(name), copy).unwrap();
        }
        let cache = Path::new(env!("CARGO_TARGET_TMPDIR")).join("manual-cache");
        Self { stack: pocl().env("HOME", home.path()).env("XDG_CACHE_HOME", cache), home }
    }

    fn path(&self, name: &str) -> PathBuf {
        self.home.path().join("app/build").join(name)
    }

    fn compile(self, name: &str) -> Self {
        let arguments = ["-g", &format!("../src/{name}.c"), "-lOpenCL", "-o", name];
        run(Command::new("cc").args(arguments).current_dir(self.path(""))).exits(0);
        self
    }

    fn run(&self, words: &str) -> Outcome {
        run(self
            .stack
            .command(CLSCOPE)
            .arg("run")
            .args(words.split(' '))
            .current_dir(self.path("")))
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    fn results(&self, name: &str) -> Vec<Json> {
        sarif::results(&self.read(name))
    }
}

#[test]
fn one_run_writes_every_form_and_a_saved_one_gives_the_same_sarif() {
    let checkout = Checkout::new().compile("blur");
    let reports = "--report r.html --report r.json --report r.sarif --report r.md";
    let outcome = checkout.run(&format!("--format short {reports} -- ./blur hunter2")).exits(1);
    let line = "../src/blur.c:18:1: error: clEnqueueNDRangeKernel failed with \
        CL_INVALID_WORK_GROUP_SIZE (-54): kernel `blur`: global size 1080 in dimension 1";
    let lines = Vec::from_iter(outcome.stderr.lines());
    assert!(
        lines[0].starts_with(line) && lines[0].ends_with("blur.c:25 in main [uneven-work-groups]"),
        "{lines:?}"
    );
    assert!(lines[1].starts_with("clscope: 18 OpenCL calls") && lines.len() == 2, "{lines:?}");

    assert_valid("run", &serde_json::from_str(&checkout.read("r.json")).unwrap());
    assert!(checkout.read("r.html").contains("Timeline") && checkout.read("r.md").contains("```"));
    let (text, results) = (checkout.read("r.sarif"), checkout.results("r.sarif"));
    assert!(!text.contains("hunter2") && !text.contains(checkout.home.path().to_str().unwrap()));
    assert_eq!((results.len(), &results[0]["ruleId"]), (1, &json!("uneven-work-groups")));
    assert_eq!(place(&results[0]["locations"][0]), "src/blur.c:18");
    let places = |list: &Json| {
        Vec::from_iter(list.as_array().unwrap().iter().map(|step| place(&step["location"])))
    };
    assert_eq!(places(&results[0]["stacks"][0]["frames"])[..2], ["src/blur.c:18", "src/blur.c:25"]);
    let flow = &results[0]["codeFlows"][0]["threadFlows"][0];
    assert_eq!(places(&flow["locations"]), ["src/blur.c:25", "src/blur.c:18"]);

    let saved = checkout.run("--from r.json --format short --report s.sarif --report s.html");
    assert_eq!(saved.exits(0).stdout, outcome.stderr);
    assert_eq!(checkout.results("s.sarif"), results);
    assert!(checkout.read("s.html").contains("global size 1080"));
}

#[test]
fn a_fingerprint_survives_another_checkout_moved_lines_and_other_sizes() {
    let [first, second] = ["1080", "1081"].map(|height| {
        let checkout = Checkout::new();
        let (path, shift) = (checkout.path("../src/blur.c"), "\n".repeat(height.parse().unwrap()));
        fs::write(&path, shift + &fs::read_to_string(&path).unwrap().replace("1080", height))
            .unwrap();
        let checkout = checkout.compile("blur");
        checkout.run("--report r.sarif ./blur").exits(1);
        checkout.results("r.sarif").remove(0)
    });
    assert_ne!(first["locations"], second["locations"]);
    assert_eq!(first["partialFingerprints"], second["partialFingerprints"]);
}

#[test]
fn a_kernels_finding_stands_at_its_line_and_links_to_the_launch_and_the_buffer() {
    let checkout = Checkout::new().compile("overrun");
    let outcome = checkout.run("--sanitize=memory --format short --report r.sarif ./overrun");
    outcome.complains("../src/overrun.c:6:1: error: kernel `clear` writes 4 bytes at offset 4000");
    let result = &checkout.results("r.sarif")[0];
    assert_eq!(place(&result["locations"][0]), "src/overrun.c:6");
    let related = Vec::from_iter(result["relatedLocations"].as_array().unwrap().iter().map(place));
    assert_eq!(related, ["src/overrun.c:14", "src/common.h:41"]);
    assert!(result["message"]["text"].as_str().unwrap().contains("[the buffer was made here](2)"));
    assert_eq!(result["occurrenceCount"], 24);
}

#[test]
fn findings_without_a_place_or_a_known_id_still_make_a_log_that_github_takes() {
    let checkout = Checkout::new();
    checkout.run("--report r.sarif --report r.json true").exits(0);
    assert_eq!(checkout.results("r.sarif")[0]["ruleId"], "not-attached");
    assert!(checkout.read("r.sarif").contains(r#""executionSuccessful": false"#));

    let mut report: Json = serde_json::from_str(&checkout.read("r.json")).unwrap();
    let later = json!({
        "id": "later", "severity": "note", "count": 0, "message": "{0} [a](b)",
        "location": {"file": "a b.c", "line": 0},
        "kernel_location": {"file": "k.cl", "line": 3, "column": 0, "end_column": 0},
    });
    report["findings"] = json!([later, later]);
    fs::write(checkout.path("r.json"), report.to_string()).unwrap();
    checkout.run("--from r.json --report r.sarif").exits(0);
    assert_eq!(place(&checkout.results("r.sarif")[1]["locations"][0]), "build/k.cl:3");
}

#[test]
fn a_sweep_gives_its_faults_in_every_form_and_only_json_has_the_arguments() {
    let checkout = Checkout::new().compile("blur");
    let reports = "--report r.html --report r.json --report r.sarif";
    let outcome =
        checkout.run(&format!("--sweep=clCreateBuffer --format short {reports} ./blur hunter2"));
    let results = checkout.results("r.sarif");
    assert_eq!(results[0]["ruleId"], "leaked-after-failure");
    assert_eq!(place(&results[0]["locations"][0]), "src/common.h:41");
    outcome
        .exits(1)
        .prints("common.h:41:1: warning: the program leaks after a failure of clCreateBuffer");
    let has_argument = |name| checkout.read(name).contains("hunter2");
    assert_eq!(["r.html", "r.json", "r.sarif"].map(has_argument), [false, true, false]);
}

#[test]
fn reports_that_clash_are_refused_before_the_program_starts() {
    let checkout = Checkout::new();
    for (flags, complaint) in [
        ("--report r.json --report ../build/r.json", "which is the file of another --report"),
        ("--report - --report -", "standard output twice"),
        ("--report r.json --report gone/r.sarif", "cannot write gone/r.sarif"),
        ("--format sarif", "possible values: text, short"),
    ] {
        checkout.run(&format!("{flags} touch started")).exits(2).complains(complaint);
    }
    assert!(!checkout.path("started").exists() && !checkout.path("r.json").exists());
}

#[test]
fn a_report_that_cannot_be_written_does_not_cost_the_others() {
    let checkout = Checkout::new();
    let words = format!("--report /dev/full --report r.sarif {}", program("handles").display());
    checkout.run(&words).exits(2).complains("cannot write /dev/full");
    assert!(checkout.results("r.sarif").iter().any(|result| result["ruleId"] == "leak"));
}
