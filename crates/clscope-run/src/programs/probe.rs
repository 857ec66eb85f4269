//! Lets a pass question the compiler that will get its text.

use clscope_clc::Device;
use clscope_protocol::Operand;
use clscope_protocol::programs::{Draft, Site, Source};
use clscope_spec::function::Function;
use clscope_spec::info::{device, program};

use super::Target;
use crate::driver::{text, word};

/// A device inside the program, as it seems through the later passes.
struct ProgramDevice<'a> {
    target: Target<'a>,
    handle: u64,
}

impl<'a> Target<'a> {
    /// The devices, which are reached through the thread that is building for them.
    pub(crate) fn devices(self) -> Vec<impl Device + 'a> {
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
        drafts.find_map(|draft| self.build(draft.source))
    }
}

impl ProgramDevice<'_> {
    /// The interposer builds the supervisor's own programs as they are.
    fn build(&self, source: Source) -> Option<String> {
        let Target { driver, site, .. } = self.target;
        let strings = Operand::Array { items: vec![text(source.text)] };
        let create = vec![word(site.context), word(1), strings];
        let probe = driver.call(Function::CreateProgramWithSource, create)?.value;
        let devices = Operand::Array { items: vec![word(self.handle)] };
        let build = vec![word(probe), word(1), devices, text(source.options)];
        let built = driver.call(Function::BuildProgram, build);
        let names = built.and_then(|_| driver.get(probe, program::KernelNames));
        driver.call(Function::ReleaseProgram, vec![word(probe)]);
        Some(names?.to_string())
    }
}
