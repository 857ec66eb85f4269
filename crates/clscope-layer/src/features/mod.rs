//! What the interposer does to calls: one module a feature, and one line for it in a list here.

#[cfg(debug_assertions)]
mod bug;
mod builds;
mod capture;
mod checks;
mod driver_messages;
mod emulation;
mod guard;
mod host_region;
mod image_arguments;
mod injection;
mod late_reads;
mod leniency;
mod ordering;
mod progress;
mod sanitizer;
mod software_images;
mod timing;
mod wait_steps;

use clscope_protocol::Settings;

use crate::chain::{Feature, Features};
use crate::programs::Rewriter;

/// Those that see the program's own calls as it made them, from the program's side down.
pub(crate) fn watching(settings: &Settings) -> Features {
    [
        on(settings.feature().map(injection::Injector::new)),
        on(settings.feature().map(checks::Checker::new)),
        on(settings.feature().map(ordering::OrderWatcher::new)),
        on(settings.feature().map(checks::SyncPoints::new)),
        on(settings.feature().map(leniency::LeniencyChecker::new)),
        on(settings.feature().map(driver_messages::Listener::new)),
    ]
    .into_iter()
    .flatten()
    .collect()
}

/// Those that change what calls do, from the program's side down to the driver's. The supervisor
/// sees a call as the program made it, and the result that the first of these returns.
pub(crate) fn changing(settings: &Settings) -> Features {
    [
        on(settings.feature().map(emulation::Gate::new)),
        on(settings.feature().map(builds::Announcer::new)),
        on(settings.feature().map(late_reads::LateReads::new)),
        on(settings.feature().map(progress::LaunchFollower::new)),
        on(settings.feature().map(wait_steps::WaitSteps::new)),
        on(settings.feature().map(timing::Timer::new)),
        on(settings.feature().map(capture::Capturer::new)),
        on(settings.feature().map(sanitizer::Sanitizer::new)),
        on(settings.feature().map(guard::Guard::new)),
        on(settings.feature().map(image_arguments::ImageArguments::new)),
        on(settings.feature().map(|on| Rewriter::new(on, &[image_arguments::hint]))),
        on(settings.feature().and_then(software_images::SoftwareImages::new)),
        on(settings.feature().map(emulation::ImageLimits)),
        on(settings.feature().map(emulation::Answers::new)),
        #[cfg(debug_assertions)]
        on(bug::Bug::requested()),
    ]
    .into_iter()
    .flatten()
    .collect()
}

fn on(feature: Option<impl Feature + 'static>) -> Option<Box<dyn Feature>> {
    feature.map(|feature| Box::new(feature) as _)
}
