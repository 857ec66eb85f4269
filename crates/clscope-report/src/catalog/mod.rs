//! Every id that a finding can have: what it means, what to do, and an example.
//!
//! `clscope explain` prints an entry, SARIF makes a rule of it, and flags that take an id check it here.

mod entry;
mod example;
mod machine;
mod run;

pub use self::entry::Entry;
pub use self::example::{Code, Example};
pub use self::machine::{MachineEntry, machine_entries};

/// The entries of `clscope run`.
pub fn entries() -> impl Iterator<Item = &'static Entry> {
    run::AREAS.into_iter().flatten()
}

/// The entry for one of `run`'s ids.
pub fn find(id: &str) -> Option<&'static Entry> {
    entries().find(|entry| entry.id == id)
}

/// All of `run`'s ids.
pub fn ids() -> impl Iterator<Item = &'static str> {
    entries().map(|entry| entry.id)
}
