//! The flags of `run` that make a device emulate another.

use std::path::PathBuf;

use clap::Args;
use clscope_snapshot::Selector;
use clscope_snapshot::emulation::Assignment;

use crate::source::{self, Machine};

#[derive(Args)]
#[command(next_help_heading = "Devices")]
pub(super) struct EmulationFlags {
    /// Answer and refuse as a device of a saved report or of clinfo's output would
    #[arg(long = "as", value_name = "FILE")]
    pub(super) file: Option<PathBuf>,

    /// The device of that file, by index, type or a part of its name [default: its first]
    #[arg(long, value_name = "P:D|TEXT", requires = "file", value_parser = source::selector)]
    pub(super) as_device: Option<Selector>,

    /// Change one answer: max-work-group-size=256, type=gpu, cl_khr_fp64=false; may be repeated
    #[arg(long = "set", value_name = "PROPERTY=VALUE")]
    pub(super) assignments: Vec<Assignment>,

    #[command(flatten)]
    pub(super) machine: Machine,
}
