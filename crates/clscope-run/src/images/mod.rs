//! The supervisor's side of `--images`: its pass, and what it says of programs that are not lowered.

mod not_lowered;
mod pass;
mod spirv;

use std::collections::HashMap;
use std::rc::Rc;

use clscope_host::verify::query_fault;
use clscope_protocol::images::{Images, NotLowered, VerifyQueries};
use clscope_protocol::{Envelope, Settings};
use clscope_spec::enums::MemType;

pub(crate) use self::pass::ImagePass;

use crate::emulation::EmulatedDevices;
use crate::finding::Findings;
use crate::observer::{Observer, Scope};

pub(crate) struct ImageObserver {
    images: Images,
    /// What `verify` has found wrong with each device's own queries on each type of image.
    faults: HashMap<VerifyQueries, Option<String>>,
    emulated: Option<Rc<EmulatedDevices>>,
}

impl ImageObserver {
    pub(crate) fn new(images: Images, emulated: Option<Rc<EmulatedDevices>>) -> Self {
        Self { images, faults: HashMap::new(), emulated }
    }

    fn verify(&mut self, mut question: VerifyQueries) -> Option<String> {
        if let Some(real) =
            self.emulated.as_ref().and_then(|emulated| emulated.real_name(&question.device))
        {
            question.device = real;
        }
        let check = |VerifyQueries { device, image_type }: &VerifyQueries| {
            query_fault(&device.name, &device.driver_version, MemType::from_raw(*image_type))
        };
        self.faults.entry(question).or_insert_with_key(check).clone()
    }
}

impl Observer for ImageObserver {
    fn configure(&self, settings: &mut Settings) {
        settings.enable(&self.images);
    }

    fn event(&mut self, event: &Envelope, scope: Scope, findings: &mut Findings) {
        if let Some(NotLowered { kernel, reason, consequence, caller }) = event.read() {
            let finding = not_lowered::finding(kernel.as_deref(), &reason, consequence);
            findings.add(scope.place(finding, &caller));
        }
    }

    fn answer(&mut self, question: &Envelope, _: Scope, _: &mut Findings) -> Option<Vec<u8>> {
        question.answer(|question| self.verify(question))
    }
}
