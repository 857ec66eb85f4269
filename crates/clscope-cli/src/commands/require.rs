//! `clscope require`.

use anyhow::Result;
use clap::Args;
use clscope_host::probe::Scope;
use clscope_snapshot::require::{Assessment, Condition};

use crate::output::Output;
use crate::source::Source;
use crate::{Verdict, messages};

const EXAMPLES: &str = "\
Examples:
  clscope require cl_khr_fp64 'global-mem-size>=4GiB' 'version>=2.0' type=gpu
  clscope require image-support 'max-work-item-sizes>=256,256,64' --from their-clinfo.txt
  clscope require 'vendor~nvidia' 'driver-version>=535'

A condition is PROPERTY, an operator and a value, in quotes where it has < or >. The operators are
= != < <= > >= and ~ (the text holds). An extension, an OpenCL C feature or a property that is true
or false stands alone, and a leading ! negates it.";

/// Check whether some device meets every condition
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Require {
    /// Such as cl_khr_fp64, type=gpu or 'global-mem-size>=4GiB'
    #[arg(required = true, value_name = "CONDITION")]
    conditions: Vec<String>,
    #[command(flatten)]
    source: Source,
    #[command(flatten)]
    output: Output,
}

impl Require {
    pub(super) fn run(self) -> Result<Verdict> {
        self.output.check(&self.source.from)?;
        let conditions = self.conditions.iter().map(|text| text.parse::<Condition>());
        let conditions: Vec<_> = conditions.collect::<Result<_, _>>()?;
        let picked = self.source.read(Scope::of(conditions.iter().map(Condition::property)))?;
        picked.snapshot.failures.iter().for_each(messages::warning);

        let assessment = Assessment::new(&picked.snapshot, &conditions);
        let is_missed = !assessment.is_met() && picked.snapshot.devices().next().is_some();
        let miss = is_missed.then_some("no device meets every condition");
        miss.iter().for_each(messages::keep);
        self.output.emit(
            "OpenCL requirements",
            || assessment.to_document(),
            || assessment.to_json(),
        )?;
        miss.iter().for_each(messages::error);
        Ok((picked.verdict() == Verdict::Yes && assessment.is_met()).into())
    }
}
