//! All that is specific to the operating system.

pub(crate) mod child;
pub(crate) mod driver;
#[expect(dead_code, reason = "the rest is for doctor")]
pub(crate) mod icd;
pub(crate) mod owner;
pub(crate) mod variables;
