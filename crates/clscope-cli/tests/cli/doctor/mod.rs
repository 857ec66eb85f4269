//! `doctor` on failures that are staged for real. Its fixes are run, and must cure them.

mod drivers;
mod files;
mod hardware;
mod loaders;
mod permissions;
mod programs;

use std::fs;

use clscope_testkit::{Driver, Loader, Mock, Stack, run, test_on};
use serde_json::Value as Json;

use crate::{CLSCOPE, clscope, document};

/// Where `doctor` looks for hardware. A test's result must not depend on this machine's GPUs.
const ROOT: &str = "CLSCOPE_DOCTOR_ROOT";

struct Report(Json);

impl Report {
    /// `doctor` under `stack`, after `script` has run in the same shell.
    #[track_caller]
    fn after(script: &str, stack: &Stack) -> Self {
        let script = format!(
            "set -e\nexport {ROOT}=\"${{{ROOT}:-/dev/null}}\"\n{script}\nexec \"$0\" doctor --json --timeout 5"
        );
        let outcome = run(stack.command("sh").args(["-c", &script, CLSCOPE]));
        let json = document("doctor", &outcome);
        outcome.exits(i32::from(json["healthy"] != true));
        Self(json)
    }

    #[track_caller]
    fn of(stack: &Stack) -> Self {
        Self::after("", stack)
    }

    fn findings(&self) -> impl Iterator<Item = &Json> {
        self.0["findings"].as_array().unwrap().iter()
    }

    /// The ids of the errors and warnings.
    fn problems(&self) -> Vec<&str> {
        let problems = self.findings().filter(|finding| finding["severity"] != "note");
        problems.map(|finding| finding["id"].as_str().unwrap()).collect()
    }

    #[track_caller]
    fn finding(&self, id: &str) -> &Json {
        let found = self.findings().find(|finding| finding["id"] == id);
        found.unwrap_or_else(|| panic!("no {id}: {:#}", self.0))
    }

    fn working_devices(&self) -> usize {
        let devices = self.0["devices"].as_array().unwrap().iter();
        devices.filter(|device| device["isolated"] == false && device["kernel"] != "failed").count()
    }

    /// Asserts a finding with this evidence, and gives its fix.
    #[track_caller]
    fn fix(&self, id: &str, evidence: &str) -> &str {
        let finding = self.finding(id);
        assert!(finding["message"].as_str().unwrap().contains(evidence), "{finding:#}");
        finding["fix"].as_str().unwrap()
    }
}

/// Asserts that `id` is the one problem, and that its fix leaves none, and this many devices.
#[track_caller]
fn assert_cured(stack: &Stack, id: &str, evidence: &str, devices: usize) {
    let before = Report::of(stack);
    assert_eq!(before.problems(), [id], "{:#}", before.0);
    let fix = before.fix(id, evidence);
    let commands = fix.lines().filter(|line| !line.starts_with('#')).collect::<String>();
    assert!(!["sudo", "/etc/", "install"].iter().any(|it| commands.contains(it)), "not run: {fix}");
    let after = Report::after(fix, stack);
    assert_eq!(
        (after.problems(), after.working_devices()),
        (vec![], devices),
        "{fix}\n{:#}",
        after.0
    );
}

/// Two mocks must be different files to be different drivers.
fn good() -> Mock {
    Mock::new().text("PLATFORM_NAME", "Good")
}

#[test_on(all)]
fn every_real_driver_runs_the_kernel_and_is_healthy(driver: Driver) {
    let report = Report::of(&Stack::of(driver));
    assert_eq!(report.problems(), [""; 0], "{driver:?}: {:#}", report.0);
    assert_eq!(report.0["devices"][0]["kernel"], "passed", "{driver:?}");
}

#[test]
fn a_healthy_machine_gets_a_short_answer_and_is_left_as_it_was() {
    let home = tempfile::tempdir().unwrap();
    let stack = Stack::of(Driver::Pocl).with(Driver::Clover).with(Driver::Rusticl);
    let stack = stack.env("HOME", home.path()).env("XDG_CACHE_HOME", "").env("TMPDIR", home.path());
    let outcome = run(stack
        .command(CLSCOPE)
        .arg("doctor")
        .env(ROOT, home.path())
        .env_remove("POCL_CACHE_DIR"));
    let outcome = outcome.exits(0).prints("OpenCL works.");
    assert!(outcome.stdout.lines().count() <= 10 && outcome.stderr.is_empty(), "{outcome:?}");
    assert_eq!(fs::read_dir(home.path()).unwrap().count(), 0);
}

#[test]
fn each_loader_is_recognised() {
    for (loader, kind) in Loader::ALL.into_iter().zip(["ocl-icd", "khronos", "cuda"]) {
        let report = Report::of(&Stack::of_mock(&good()).under(loader));
        assert_eq!((&report.0["loader"]["kind"], report.problems()), (&kind.into(), vec![]));
    }
}

#[test]
fn foreign_text_stays_text_in_a_terminal_and_in_markdown() {
    let stack = Stack::of_mock(&good()).with_library("/gone/\x1b[2J<b>`x`.so");
    let text = clscope(&stack, &["doctor"]).exits(1).prints(r"/gone/\x1b[2J").stdout;
    assert!(!text.contains('\x1b'));
    let markdown =
        clscope(&stack, &["doctor", "--format", "markdown"]).exits(1).prints("```").stdout;
    assert!(!markdown.contains("<b>") && !markdown.contains('\x1b'), "{markdown}");
}
