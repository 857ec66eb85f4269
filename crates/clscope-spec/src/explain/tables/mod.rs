//! The explanations, a file for each topic. Causes stand in the order of how common they are.
//!
//! The text is plain, with backticks around code other than the API's own names.

mod contexts;
mod extensions;
mod groups;
mod images;
mod kernels;
mod launches;
mod memory;
mod operations;
mod platforms;
mod programs;
mod resources;
mod sharing;
mod values;

use super::Explanation;

static TOPICS: &[&[Explanation]] = &[
    platforms::EXPLANATIONS,
    contexts::EXPLANATIONS,
    resources::EXPLANATIONS,
    memory::EXPLANATIONS,
    images::EXPLANATIONS,
    programs::EXPLANATIONS,
    kernels::EXPLANATIONS,
    launches::EXPLANATIONS,
    values::EXPLANATIONS,
    operations::EXPLANATIONS,
    sharing::EXPLANATIONS,
    extensions::EXPLANATIONS,
];

pub(super) fn all() -> impl Iterator<Item = &'static Explanation> {
    TOPICS.iter().copied().flatten()
}

/// A kernel's fault surfaces under several codes.
const FIND_THE_KERNEL: &str = "Run the program under `clscope run --sanitize`, which names a kernel's \
                               bad access at its line. Split a kernel that runs for seconds. The \
                               context must be created anew.";
