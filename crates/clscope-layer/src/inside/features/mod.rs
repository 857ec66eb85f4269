//! What the interposer does to calls besides watching them: one module a feature.

#[cfg(debug_assertions)]
mod bug;
mod builds;
mod event;
mod extensions;
mod guard;
mod lowering;
mod play;
mod software;
mod timing;
mod watchlist;

use super::call::Feature;
use clscope_protocol::Settings;
use clscope_protocol::images::Images;

/// The features of this run, from the program's side down to the driver's.
pub(super) fn chosen(settings: &Settings) -> Vec<Box<dyn Feature>> {
    let mut features: Vec<Box<dyn Feature>> = vec![Box::new(extensions::Extensions)];
    if settings.announces_builds {
        features.push(Box::new(builds::Builds));
    }
    if settings.timed {
        features.push(Box::<timing::Timing>::default());
    }
    if settings.guard {
        features.push(Box::<guard::Guard>::default());
    }
    if settings.images != Images::Native {
        features.push(Box::new(lowering::Lowering(settings.images)));
    }
    if matches!(settings.images, Images::Software | Images::Auto) {
        features.push(Box::new(software::SoftwareImages));
    }
    if let Some((first, last)) = settings.play.as_ref().map(play::features) {
        features.insert(0, first);
        features.extend(last);
    }
    #[cfg(debug_assertions)]
    features.extend(bug::Bug::requested().map(|bug| Box::new(bug) as _));
    features
}
