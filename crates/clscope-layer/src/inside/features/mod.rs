//! What the interposer does to calls besides watching them: one module a feature.

mod extensions;
#[expect(dead_code)]
mod software;

use super::call::Feature;
use crate::wire::{Images, Settings};

/// The features of this run, from the program's side down to the driver's.
pub(super) fn chosen(settings: &Settings) -> Vec<Box<dyn Feature>> {
    let mut features: Vec<Box<dyn Feature>> = vec![Box::new(extensions::Extensions)];
    if matches!(settings.images, Images::Software | Images::Auto) {
        features.push(Box::new(software::SoftwareImages));
    }
    features
}
