//! Lets a pass question the compiler that will get its text.

use clscope_clc::Device;
use clscope_protocol::programs::{Draft, Site, Source};
use clscope_spec::info::{device, program};

use super::Target;

/// A device inside the program, as it seems through the later passes.
pub(crate) struct ProgramDevice<'a> {
    target: Target<'a>,
    handle: u64,
}

impl<'a> Target<'a> {
    /// The devices, which are reached through the thread that is building for them.
    pub(crate) fn devices(self) -> Vec<ProgramDevice<'a>> {
        self.site.devices.iter().map(|&handle| ProgramDevice { target: self, handle }).collect()
    }
}

impl Device for ProgramDevice<'_> {
    fn identity(&self) -> String {
        let Target { driver, passes, .. } = self.target;
        let names =
            clscope_clc::IDENTITY.map(|key| driver.get(self.handle, key).unwrap_or_default());
        names.join("\n") + &String::from_iter(passes.iter().map(|pass| pass.compiler_identity()))
    }

    fn max_parameter_size(&self) -> u64 {
        let size = self.target.driver.get(self.handle, device::MaxParameterSize);
        size.map_or(u64::MAX, |size| size as u64)
    }

    fn kernel_names(&self, source: &str, options: &str) -> Option<String> {
        let site = Site { devices: vec![self.handle], ..self.target.site.clone() };
        let source = Source { text: source.into(), options: options.into(), ..Source::default() };
        let mut drafts =
            Target { site: &site, ..self.target }.drafts(Draft { source, ..Draft::default() });
        let driver = self.target.driver;
        let names = |probe| Some(driver.get(probe, program::KernelNames)?.to_string());
        drafts.find_map(|draft| driver.with_program(site.context, self.handle, draft.source, names))
    }
}
