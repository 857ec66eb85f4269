//! `clscope verify`.

use anyhow::{Result, ensure};
use clap::Args;
use clscope_host::ImagesMode;
use clscope_host::os;
use clscope_host::probe::Scope;
use clscope_host::verify::{Verification, VerifySettings};

use crate::Verdict;
use crate::output::Output;
use crate::source::Machine;

const EXAMPLES: &str = "\
Examples:
  clscope verify                           Check every device
  clscope verify -d gpu --full             Check the GPUs with every image format
  clscope verify --images software --full  Check clscope's software images";

/// Run kernels on each device, and check their results
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Verify {
    /// Check every format on every type of image
    #[arg(long)]
    full: bool,

    /// Check the device as `clscope run --images MODE` presents it
    #[arg(long, value_name = "MODE", value_enum, default_value = "native")]
    images: ImagesMode,

    #[command(flatten)]
    machine: Machine,
    #[command(flatten)]
    output: Output,
}

impl Verify {
    pub(super) fn run(self) -> Result<Verdict> {
        ensure!(
            os::HAS_INTERPOSER || self.images == ImagesMode::Native,
            "`clscope verify --images` needs `run`, which works only on 64-bit Linux with glibc"
        );
        self.output.check([])?;
        let picked = self.machine.read(Scope::Summary)?;
        let settings =
            VerifySettings { full: self.full, mode: self.images, limit: self.machine.timeout() };
        let verification = Verification::of(&picked.snapshot, settings)?;
        self.output.emit_with(
            || verification.to_page(),
            || verification.to_document(),
            || verification.to_json(),
        )?;
        let has_device = picked.verdict() == Verdict::Yes;
        Ok(Verdict::from(has_device && verification.has_passed()))
    }
}
