//! `clscope run --capture` and `clscope replay`, mostly on the ways of `captured.c`.

mod bench;
mod capturing;
mod clients;
mod exporting;
mod files;
mod judging;

use std::fs;
use std::path::PathBuf;
use std::process::Command;

use clscope_testkit::{Driver, Outcome, Stack, run};
use serde_json::Value as Json;
use tempfile::TempDir;

use crate::run::program;
use crate::{CLSCOPE, assert_valid, document};

const FILE: &str = "app.capture";

/// A folder in which a capture is made and replayed, under one driver.
pub(crate) struct CaptureFolder {
    stack: Stack,
    folder: TempDir,
}

impl CaptureFolder {
    pub(crate) fn on(driver: Driver) -> Self {
        let folder = tempfile::tempdir().unwrap();
        Self { stack: Stack::of(driver).caching_in(folder.path().join("cache")), folder }
    }

    /// The same folder under another driver.
    fn moved_to(self, driver: Driver) -> Self {
        Self { stack: Stack::of(driver), ..self }
    }

    fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), contents).unwrap();
    }

    fn command(&self, program: impl AsRef<std::ffi::OsStr>) -> Command {
        let mut command = self.stack.command(program);
        command.current_dir(&self.folder);
        command
    }

    fn clscope(&self, arguments: &[&str]) -> Outcome {
        run(self.command(CLSCOPE).args(arguments))
    }

    fn capture_command(&self, way: &str, flags: &[&str]) -> Command {
        let mut command = self.command(CLSCOPE);
        command.args(["run", "--allow", "leak", "--capture", FILE]).args(flags);
        command.arg("--").arg(program("captured")).arg(way);
        command
    }

    #[track_caller]
    fn capture(&self, way: &str, flags: &[&str]) -> Outcome {
        let outcome =
            run(&mut self.capture_command(way, &[flags, &["--report", "run.json"]].concat()));
        assert_valid(
            "run",
            &serde_json::from_slice(&fs::read(self.path("run.json")).unwrap()).unwrap(),
        );
        outcome
    }

    /// Captures a launch of each of `kernels`, which are in `source` and take one buffer of 4 KiB.
    pub(crate) fn capture_kernels(&self, source: &str, kernels: &str, flags: &[&str]) -> Outcome {
        self.write("k.cl", source);
        let mut command = self.capture_command("from_file", flags);
        run(command.env("KERNELS", kernels).env("OPTIONS", "-I headers -cl-std=CL1.2"))
    }

    pub(crate) fn replay(&self, flags: &[&str]) -> Outcome {
        self.clscope(&[&["replay", FILE], flags].concat())
    }

    /// The launches of a replay's JSON.
    #[track_caller]
    fn launches(&self, flags: &[&str], status: i32) -> Vec<Json> {
        let schema = if flags.contains(&"--list") { "capture" } else { "replay" };
        let outcome = self.replay(&[flags, &["--json"]].concat()).exits(status);
        document(schema, &outcome)["launches"].as_array().unwrap().clone()
    }

    #[track_caller]
    fn verdicts(&self, flags: &[&str], status: i32) -> Vec<String> {
        self.launches(flags, status)
            .iter()
            .map(|it| it["verdict"].as_str().unwrap().into())
            .collect()
    }
}

/// One key of each launch, at a JSON pointer.
fn each(launches: &[Json], pointer: &str) -> Json {
    launches.iter().map(|it| it.pointer(pointer).cloned().unwrap_or_default()).collect()
}
