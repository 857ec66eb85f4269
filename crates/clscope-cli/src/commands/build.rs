//! `clscope build`.

use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use clap::{Args, ValueEnum};
use clscope_host::ImagesMode;
use clscope_host::build::{self, Artifact, BuildSettings, Builds};
use clscope_host::probe::Scope;
use clscope_report::Finding;
use clscope_report::sarif::Log;

use crate::output::file::{check_replaceable, replace_file};
use crate::output::{Format, Output, Outputs, mentions, redaction};
use crate::source::Machine;
use crate::{Verdict, messages};

const EXAMPLES: &str = "\
Examples:
  clscope build blur.cl                                Compile for every device
  clscope build -d gpu --options '-DTILE=16' blur.cl   Compile for the GPUs, with options
  clscope build --emit out kernels/*.cl                Save each device's binary and log in out
  clscope build --format short blur.cl                 A line for each error, for an editor
  clscope build -o kernels.sarif kernels/*.cl          SARIF for code scanning";

const FORMAT_HELP: &str =
    "The form of the result; without it, FILE's ending .json, .md, .html or .sarif decides";

/// Compile OpenCL C for each device, and show its diagnostics or its kernels
#[derive(Args)]
#[command(after_help = EXAMPLES)]
#[command(mut_arg("format", |flag| {
    flag.help(FORMAT_HELP).value_parser(Format::parser(Format::value_variants()))
}))]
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
        let (options, limit) = (self.options.join(" "), self.machine.timeout());
        let included = mentions::included_files(&self.files, &options);
        let protect_sources = |outputs: Outputs| {
            outputs.protect("an input", &self.files)?;
            outputs.protect("included by an input", &included)
        };
        protect_sources(self.output.outputs()?)?;
        // The file of `-o` may lie in this folder.
        self.emit.as_deref().map(prepare_folder).transpose()?;
        self.output.check_writable()?;

        let picked = self.machine.read(Scope::Summary)?;
        let settings = BuildSettings {
            options: options.clone(),
            images: self.images,
            limit,
            wants_binary: self.emit.is_some(),
        };
        let mut builds = Builds::of(&self.files, &picked.snapshot, settings)?;
        if let Some(folder) = &self.emit {
            let artifacts = builds.artifacts(folder);
            for Artifact { path, .. } in &artifacts {
                let mut outputs = self.output.outputs()?;
                outputs.add_generated("--emit", path)?;
                protect_sources(outputs)?;
            }
            artifacts.iter().try_for_each(save)?;
        }
        match self.output.format() {
            Format::Text => self.output.write(builds.to_text(self.output.terminal()))?,
            Format::Short => {
                builds.failures().iter().for_each(messages::warning);
                self.output
                    .write(String::from_iter(builds.findings().iter().map(Finding::to_line)))?;
            }
            Format::Sarif => {
                let (mut findings, warnings) = (builds.findings(), builds.failures());
                redaction::hide_build_options_in(&mut findings, &options);
                let is_complete = warnings.is_empty() && picked.snapshot.devices().next().is_some();
                let log = Log { findings, warnings, is_complete, ..Log::default() };
                self.output.write_sarif("build", log)?;
            }
            _ => {
                let document = || redaction::hide_build_options(builds.to_document(), &options);
                self.output.emit("OpenCL builds", document, || builds.to_json())?;
            }
        }
        let has_device = picked.verdict() == Verdict::Yes;
        Ok(Verdict::from(has_device && builds.are_all_built()))
    }
}

/// Makes `folder`, and fails now if nothing could be saved there later.
fn prepare_folder(folder: &Path) -> Result<()> {
    fs::create_dir_all(folder).with_context(|| format!("cannot make {}", folder.display()))?;
    check_replaceable(&folder.join("program.log"))
}

fn save(Artifact { path, contents }: &Artifact) -> Result<()> {
    if let Some(contents) = contents {
        return replace_file(path, contents);
    }
    match fs::remove_file(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(()),
        other => other.with_context(|| format!("cannot remove {}", path.display())),
    }
}
