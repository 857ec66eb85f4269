//! Which launches `--kernel` and `--launches` pick.

use std::ops::RangeInclusive;

use wildmatch::WildMatch;

/// Some of a program's launches.
#[derive(Clone, Debug)]
pub struct Selection {
    /// The names of their kernels, in which `*` is any text. With none, it is all kernels.
    pub kernels: Vec<String>,
    /// Their ranks in each process, counted from 1.
    pub launches: RangeInclusive<u64>,
}

impl Selection {
    /// Whether it has launches of the kernel with this name.
    pub fn picks_kernel(&self, name: &str) -> bool {
        self.kernels.is_empty() || self.kernels.iter().any(|it| WildMatch::new(it).matches(name))
    }
}
