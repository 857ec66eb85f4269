//! The supervisor's side of `--as` and `--set`: it gives the interposer its rules, and reports
//! what is emulated.

mod bans;
mod compiler;
mod devices;
mod pass;
mod rules;
pub(crate) mod summary;

use std::rc::Rc;

use clscope_protocol::emulation::OtherDevices;
use clscope_protocol::images::Images;
use clscope_protocol::{Envelope, Settings};
use clscope_report::Severity;
use clscope_spec::text::listed;

pub use self::devices::{EmulatedDevices, EmulationRequest};
pub(crate) use self::pass::EmulationPass;

use self::summary::Summary;
use crate::finding::{Finding, Findings};
use crate::observer::{Observer, Scope};
use crate::report::Report;

/// Hands the rules to the interposer, and reports devices that they do not cover.
pub(crate) struct EmulationObserver {
    pub(crate) emulated: Rc<EmulatedDevices>,
    pub(crate) images: Images,
}

impl Observer for EmulationObserver {
    fn needs_model(&self) -> bool {
        false
    }

    fn configure(&self, settings: &mut Settings) {
        settings.enable(&rules::of(&self.emulated, self.images));
    }

    fn event(&mut self, event: &Envelope, _: Scope, findings: &mut Findings) {
        if let Some(OtherDevices) = event.read() {
            findings.add(other_devices(&self.emulated));
        }
    }

    fn summarize(&mut self, report: &mut Report) {
        report.emulation = Some(Summary::of(&self.emulated));
    }
}

fn other_devices(emulated: &EmulatedDevices) -> Finding {
    let names = listed(emulated.devices.iter().map(|emulation| emulation.real.name()), "and");
    let others =
        if emulated.hides_others { "hides the others" } else { "the others answer for themselves" };
    Finding::new("not-played", format!("clscope plays on {names}, and {others}"))
        .title("the program has other devices than clscope has found")
        .severity(Severity::Warning)
        .fix("set the variables that choose drivers for clscope, and not only for the program")
}

#[cfg(test)]
mod tests {
    use std::rc::Rc;

    use clscope_protocol::Interest;
    use clscope_protocol::images::Images;

    use super::{EmulatedDevices, EmulationObserver, EmulationRequest};
    use crate::observer;

    #[test]
    fn emulation_alone_has_no_call_recorded() {
        let request = EmulationRequest {
            real: Vec::new(),
            hides_others: false,
            saved: None,
            assignments: &[],
        };
        let observer = EmulationObserver {
            emulated: Rc::new(EmulatedDevices::new(request).unwrap()),
            images: Images::Native,
        };
        let interests = observer::settings(&[Box::new(observer)]).interests;
        assert_eq!(interests.into_iter().max(), Some(Interest::Counted));
    }
}
