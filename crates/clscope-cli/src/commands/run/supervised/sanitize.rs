//! Hands the flags of `--sanitize` to the supervisor.

use clscope_run::{Check, SanitizeOptions};

use crate::commands::run::sanitize::{self, SanitizeFlags};

const DEFAULT: [Check; 4] = [Check::Memory, Check::Uninit, Check::Race, Check::Barrier];

impl SanitizeFlags {
    pub(super) fn options(&self) -> Option<SanitizeOptions> {
        let named = self.sanitize.as_ref()?.iter().map(|check| match check {
            sanitize::Check::Memory => Check::Memory,
            sanitize::Check::Uninit => Check::Uninit,
            sanitize::Check::Race => Check::Race,
            sanitize::Check::Barrier => Check::Barrier,
            sanitize::Check::Nan => Check::Nan,
        });
        Some(SanitizeOptions {
            checks: if named.len() == 0 { DEFAULT.into() } else { named.collect() },
            kernels: self.kernel.clone(),
            launches: self.launches.clone().unwrap_or(1..=u64::MAX),
        })
    }
}
