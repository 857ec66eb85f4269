//! What the interposer does to calls besides watching them: one module a feature.

mod extensions;

use super::call::Feature;
use crate::wire::Settings;

/// The features of this run, from the program's side down to the driver's.
pub(super) fn chosen(_settings: &Settings) -> Vec<Box<dyn Feature>> {
    vec![Box::new(extensions::Extensions)]
}
