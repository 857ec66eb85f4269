//! Hands the flags of `--sanitize` to the supervisor.

use clscope_run::{Check, SanitizeOptions};

use crate::launches::{self, LaunchFlags};

const DEFAULT: [Check; 4] = [Check::Memory, Check::Uninit, Check::Race, Check::Barrier];

impl LaunchFlags {
    pub(super) fn sanitize_options(&self) -> Option<SanitizeOptions> {
        let named = self.sanitize.as_ref()?.iter().map(|check| match check {
            launches::Check::Memory => Check::Memory,
            launches::Check::Uninit => Check::Uninit,
            launches::Check::Race => Check::Race,
            launches::Check::Barrier => Check::Barrier,
            launches::Check::Nan => Check::Nan,
        });
        Some(SanitizeOptions {
            checks: if named.len() == 0 { DEFAULT.into() } else { named.collect() },
            selection: self.selection(),
        })
    }
}
