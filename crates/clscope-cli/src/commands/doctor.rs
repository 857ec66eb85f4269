//! `clscope doctor`.

use std::time::Duration;

use anyhow::Result;
use clap::Args;

use crate::Verdict;
use crate::output::Output;
use crate::source::{TIMEOUT_VARIABLE, seconds};

const EXAMPLES: &str = "\
Examples:
  clscope doctor                   Check this machine
  clscope doctor -o doctor.md      For a bug report

Run it as the user, and in the environment, of the program that fails. It needs no root and
changes nothing. The exit status is 1 when it finds an error or a warning.";

/// Say why drivers or devices are missing, and how to fix it
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Doctor {
    /// How long to wait for each driver
    #[arg(long, value_name = "SECONDS", default_value = "10", value_parser = seconds)]
    #[arg(env = TIMEOUT_VARIABLE)]
    timeout: Duration,
    #[command(flatten)]
    output: Output,
}

impl Doctor {
    #[cfg(not(target_os = "linux"))]
    pub(super) fn run(self) -> Result<Verdict> {
        anyhow::bail!(
            "`clscope doctor` works only on Linux; `clscope list` names drivers that fail"
        )
    }

    #[cfg(target_os = "linux")]
    pub(super) fn run(self) -> Result<Verdict> {
        self.output.check([])?;
        let diagnosis = clscope_host::doctor::Diagnosis::of_this_machine(self.timeout)?;
        self.output.emit_with(
            || diagnosis.to_page(),
            || diagnosis.to_document(),
            || diagnosis.to_json(),
        )?;
        Ok(diagnosis.is_healthy().into())
    }
}
