//! The parts of the core that see calls as features do: they make records, and keep the object
//! store up to date.

mod argument;
pub(crate) mod callbacks;
pub(crate) mod given_handles;
mod hidden_references;
pub(crate) mod kernel_arguments;
mod launch_numbers;
mod lifetimes;
pub(crate) mod record;
mod record_parts;
mod recorder;
pub(crate) mod svm;
pub(crate) mod user_events;

pub(crate) use self::hidden_references::{
    Held, HiddenReference, ReferenceHider, asks_reference_count, reference_count_name,
};
pub(crate) use self::launch_numbers::LaunchCounter;
pub(crate) use self::lifetimes::Lifetimes;
pub(crate) use self::recorder::Recorder;
