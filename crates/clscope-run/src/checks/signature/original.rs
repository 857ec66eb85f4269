//! The program that a kernel belongs to: how it was built, and copies of it.

use std::path::PathBuf;

use clscope_clc::Options;
use clscope_protocol::programs::Source;
use clscope_spec::Version;
use clscope_spec::enums::BuildStatus;
use clscope_spec::info::{build, device, kernel, program};

use super::scan::Scan;
use crate::driver::Driver;
use crate::emulation::EmulatedDevices;
use crate::front_end::guarded;

/// A program that has been built.
pub(super) struct Original<'a> {
    driver: &'a Driver,
    emulated: Option<&'a EmulatedDevices>,
    program: u64,
    /// The first device that it has been built for.
    pub(super) device: u64,
    /// The options of that build.
    pub(super) options: String,
}

impl<'a> Original<'a> {
    pub(super) fn of(
        kernel: u64,
        driver: &'a Driver,
        emulated: Option<&'a EmulatedDevices>,
    ) -> Option<Self> {
        let program = driver.follow(kernel, kernel::Program)?;
        let is_built = |&device: &u64| {
            driver.get_for(program, device, build::Status) == Some(BuildStatus::SUCCESS)
        };
        let device = driver.linked(program, program::Devices).into_iter().find(is_built)?;
        let options = driver.get_for(program, device, build::Options)?;
        Some(Self { driver, emulated, program, device, options })
    }

    /// What the device's compiler is given for a copy that has more text or more options.
    fn source(&self, more_text: &str, more_options: &str) -> Option<Source> {
        let text = [self.driver.source(self.program)?, more_text.into()].concat();
        let options = format!("{} -w{more_options}", self.options).into();
        let mut source = Source { text, options, ..Source::default() };
        // Its types may depend on the emulated device's macros.
        if let Some(emulated) = self.emulated {
            emulated.compiler.apply(&mut source, None);
        }
        Some(source)
    }

    /// Reads its source. Includes are found from `directory`.
    pub(super) fn scan(&self, directory: PathBuf) -> Option<Scan> {
        let Source { text, options, .. } = self.source("", "")?;
        let options = String::from_utf8_lossy(&options);
        let mut source = clscope_clc::Source::new(text).with_options(options);
        source.directory = directory;
        let is_64_bit = self.driver.get(self.device, device::AddressBits) != Some(32);
        let macros = usual_macros(self.driver, self.device, &source.options);
        guarded(|| Scan::of(&source, &macros, is_64_bit))
    }

    /// Builds a copy that has more text or more options, and runs `work` on its kernel `name`.
    pub(super) fn with_copy<T>(
        &self,
        more_text: &str,
        more_options: &str,
        name: &str,
        work: impl FnOnce(u64) -> Option<T>,
    ) -> Option<T> {
        let (driver, source) = (self.driver, self.source(more_text, more_options)?);
        let context = driver.follow(self.program, program::Context)?;
        driver
            .with_program(context, self.device, source, |copy| driver.with_kernel(copy, name, work))
    }
}

/// The macros that follow from a device's properties, as lines of source.
fn usual_macros(driver: &Driver, device: u64, options: &str) -> String {
    let number = |version: Version| 100 * version.major() + 10 * version.minor();
    let version = driver.get(device, device::Version).and_then(|text| Version::from_text(&text));
    let language = Options::parse(options).language();
    let mut lines = format!(
        "#define __OPENCL_VERSION__ {}\n#define __OPENCL_C_VERSION__ {}\n",
        number(version.unwrap_or(language)),
        number(language)
    );
    for (major, minor) in [(1, 0), (1, 1), (1, 2), (2, 0), (3, 0)] {
        lines += &format!("#define CL_VERSION_{major}_{minor} {major}{minor}0\n");
    }
    let extensions = driver.get(device, device::Extensions);
    let images =
        driver.get(device, device::ImageSupport).filter(|&has| has).map(|_| "__IMAGE_SUPPORT__");
    for name in extensions.iter().flat_map(|names| names.iter()).chain(images) {
        lines += &format!("#define {name} 1\n");
    }
    lines
}
