//! `clscope build`.

use std::path::PathBuf;

use anyhow::Result;
use clap::Args;

use crate::Verdict;
use crate::build::{self, Builds, Terms};
use crate::images::ImagesMode;
use crate::output::{Format, Output};
use crate::probe::Scope;
use crate::source::Machine;

const EXAMPLES: &str = "\
Examples:
  clscope build blur.cl                                Compile for every device
  clscope build -d gpu --options '-DTILE=16' blur.cl   Compile for the GPUs, with options
  clscope build --emit out kernels/*.cl                Save each device's binary and log in out
  clscope build --json blur.cl                         Diagnostics for an editor or CI";

/// Compile OpenCL C for each device, and show its diagnostics or its kernels
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Build {
    /// OpenCL C source; each file is a program of its own
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,

    /// Options for the compiler, as clBuildProgram takes them; may be repeated
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    options: Vec<String>,

    /// Lower the source as `run --images` does, and show each kernel's slots
    #[arg(long, value_name = "MODE", default_value_t = ImagesMode::Native)]
    images: ImagesMode,

    /// Save each device's binary and log in DIR, and any lowered source
    #[arg(long, value_name = "DIR")]
    emit: Option<PathBuf>,

    #[command(flatten)]
    machine: Machine,
    #[command(flatten)]
    output: Output,
}

impl Build {
    pub(super) fn run(self) -> Result<Verdict> {
        self.files.iter().try_for_each(|file| build::check_source(file))?;
        self.emit.as_deref().map(build::prepare_folder).transpose()?;
        self.output.check_writable()?;

        let picked = self.machine.read(Scope::Summary)?;
        let (options, limit) = (self.options.join(" "), self.machine.timeout());
        let terms =
            Terms { options, images: self.images, limit, wants_binary: self.emit.is_some() };
        let mut builds = Builds::of(&self.files, &picked.snapshot, terms)?;
        if let Some(folder) = &self.emit {
            builds.save(folder)?;
        }
        match self.output.format() {
            Format::Text => self.output.write(builds.to_text(self.output.terminal()))?,
            _ => self.output.emit("OpenCL builds", || builds.to_document(), || builds.to_json())?,
        }
        let has_device = picked.verdict() == Verdict::Yes;
        Ok(Verdict::from(has_device && builds.are_all_built()))
    }
}
