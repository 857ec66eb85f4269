//! Compiles files for devices, each build in a child process of its own, as compilers crash too.

mod child;
mod emit;
mod lowering;
mod report;
mod view;

use std::fs;
use std::io::{BufReader, Read};
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, anyhow, ensure};
pub(crate) use child::{CHILD_MARKER, serve};
use child::{Message, Task};
use clscope::SourceFile;
use clscope_snapshot::{DeviceRef, Snapshot};
pub use emit::Artifact;
use report::{Report, Status};

use crate::images::ImagesMode;
use crate::os::child::Child;
use crate::parallel;
use crate::probe::{self, Address, Ending};

/// What holds for every build of one command.
pub struct Terms {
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
    terms: Terms,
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
    pub fn of(files: &'a [PathBuf], snapshot: &'a Snapshot, terms: Terms) -> Result<Self> {
        let mut builds = Vec::new();
        for file in files {
            let build = |device| Build::run(file, device, &terms);
            let results = probe::spin_during(|| parallel::map_on_cores(snapshot.devices(), build));
            builds.extend(results.into_iter().collect::<Result<Vec<_>>>()?);
        }
        Ok(Self { snapshot, terms, builds })
    }

    /// Whether every file built on every device.
    pub fn are_all_built(&self) -> bool {
        self.builds.iter().all(|build| build.report.status == Status::Built)
    }
}

impl<'a> Build<'a> {
    fn run(file: &'a Path, device: DeviceRef<'a>, terms: &Terms) -> Result<Self> {
        let task = Task {
            device: Address::of(device),
            file: file.into(),
            options: terms.options.clone(),
            images: terms.images,
            wants_binary: terms.wants_binary,
        };
        let mut command = probe::own_driver_command(device)?;
        command.args([CHILD_MARKER, &serde_json::to_string(&task)?]);
        // A program from NVIDIA's cache comes without its warnings.
        command.env("CUDA_CACHE_DISABLE", "1");
        let child = Child::spawn(command, terms.limit);
        let mut child = BufReader::new(child.context("cannot start a process for the compiler")?);

        let followed = follow(&mut child, terms.limit);
        let child = child.get_mut();
        child.kill();
        let (report, binary) = followed.unwrap_or_else(|(ending, call)| {
            child.wait_briefly();
            (Report::of_loss(&ending, &call, child.output()), Vec::new())
        });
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

/// The child's report and binary, or how it ended and in which call.
fn follow(
    child: &mut BufReader<Child>,
    limit: Duration,
) -> Result<(Report, Vec<u8>), (Ending, String)> {
    let mut call = String::from("start-up");
    loop {
        match probe::receive(child, limit) {
            Ok(Message::Calling(next)) => call = next,
            Ok(Message::Done { report, binary_size }) => {
                let mut binary = Vec::new();
                return match child.take(binary_size).read_to_end(&mut binary) {
                    Ok(size) if size as u64 == binary_size => Ok((report, binary)),
                    _ => Err((Ending::Garbled, call)),
                };
            }
            Err(ending) => return Err((ending, call)),
        }
    }
}
