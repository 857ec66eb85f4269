//! Why drivers or devices are missing, and the fix.
//!
//! `gather` looks at this machine and fills in `facts`. `rules` judge the facts and look at
//! nothing else, so each is tested on a made-up machine. `report` shows both.

mod caches;
mod chips;
mod facts;
mod fix;
mod gather;
mod packages;
mod program;
mod report;
mod rules;

use std::time::Duration;

use anyhow::Result;
use clscope_report::{Finding, Severity};

pub use program::{Explanation, Program};

use crate::os::variables::Variables;

/// A machine, and what was found on it.
pub struct Diagnosis {
    machine: facts::Machine,
    /// Errors first.
    findings: Vec<Finding>,
}

impl Diagnosis {
    /// Examines this machine, in this process's environment. `limit` is for each call to a driver.
    pub fn of_this_machine(limit: Duration) -> Result<Self> {
        let machine = gather::machine(Variables::current(), None, limit)?;
        Ok(Self { findings: rules::judge(&machine), machine })
    }

    /// Whether there is no error and no warning.
    pub fn is_healthy(&self) -> bool {
        self.findings.iter().all(|finding| finding.severity == Severity::Note)
    }
}
