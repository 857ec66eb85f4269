//! Compiles files for devices, each build in a child process of its own, as compilers crash too.

mod child;
mod emit;
mod findings;
mod lowering;
mod report;
mod view;

use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Result, anyhow, ensure};
pub(crate) use child::BuildTask;
use child::Message;
use clscope::SourceFile;
use clscope_snapshot::{DeviceRef, Snapshot};
pub use emit::Artifact;
use report::{Report, Status};

use crate::images::ImagesMode;
use crate::parallel;
use crate::probe::{self, Address};
use crate::worker::{Worker, WorkerExit, WorkerOptions};

/// How to build.
pub struct BuildSettings {
    /// For `clBuildProgram`.
    pub options: String,
    /// How to lower the source first.
    pub images: ImagesMode,
    /// How long one build may take.
    pub limit: Duration,
    /// Whether to keep each binary.
    pub wants_binary: bool,
}

/// Each file on each device, in the order of the files.
pub struct Builds<'a> {
    snapshot: &'a Snapshot,
    settings: BuildSettings,
    builds: Vec<Build<'a>>,
}

/// One file on one device.
struct Build<'a> {
    file: &'a Path,
    device: DeviceRef<'a>,
    report: Report,
    binary: Vec<u8>,
    saved_binary: Option<PathBuf>,
    saved_log: Option<PathBuf>,
    saved_source: Option<PathBuf>,
}

/// Fails if `file` cannot be source, before any driver is loaded.
pub fn check_source(file: &Path) -> Result<()> {
    // Each child reads it again, which a pipe would not allow.
    let is_special = fs::metadata(file).is_ok_and(|found| !found.is_file() && !found.is_dir());
    ensure!(!is_special, "{} is not a regular file", file.display());
    SourceFile::read(file).map(drop).map_err(|error| anyhow!(error.message()))
}

impl<'a> Builds<'a> {
    /// Builds `files` for the devices of `snapshot`, which work side by side.
    pub fn of(
        files: &'a [PathBuf],
        snapshot: &'a Snapshot,
        settings: BuildSettings,
    ) -> Result<Self> {
        let mut builds = Vec::new();
        for file in files {
            let build = |device| Build::run(file, device, &settings);
            let results = probe::spin_during(|| parallel::map_on_cores(snapshot.devices(), build));
            builds.extend(results.into_iter().collect::<Result<Vec<_>>>()?);
        }
        Ok(Self { snapshot, settings, builds })
    }

    /// Whether every file built on every device.
    pub fn are_all_built(&self) -> bool {
        self.builds.iter().all(|build| build.report.status == Status::Built)
    }
}

impl<'a> Build<'a> {
    fn run(file: &'a Path, device: DeviceRef<'a>, settings: &BuildSettings) -> Result<Self> {
        let task = BuildTask {
            device: Address::of(device),
            file: file.into(),
            options: settings.options.clone(),
            images: settings.images,
            wants_binary: settings.wants_binary,
        };
        let options = probe::with_own_driver(WorkerOptions::new(settings.limit), device);
        // A program from NVIDIA's cache comes without its warnings.
        let mut worker = Worker::start(&task, &options.with([("CUDA_CACHE_DISABLE", "1")]))?;
        let mut call = String::from("start-up");
        let result = follow(&mut worker, &mut call);
        let output = worker.stop();
        let (report, binary) = result
            .unwrap_or_else(|ending| (Report::of_worker_exit(&ending, &call, output), Vec::new()));
        Ok(Self {
            file,
            device,
            report,
            binary,
            saved_binary: None,
            saved_log: None,
            saved_source: None,
        })
    }
}

/// Receives the report and the binary. `call` is kept up to date with the call that is under way.
fn follow(
    worker: &mut Worker<BuildTask>,
    call: &mut String,
) -> Result<(Report, Vec<u8>), WorkerExit> {
    loop {
        match worker.receive()? {
            Message::Calling(next) => *call = next,
            Message::Done { report, binary_size } => {
                return Ok((report, worker.receive_bytes(binary_size)?));
            }
        }
    }
}
