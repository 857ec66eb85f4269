//! The pass that makes the real compiler agree with the emulated device.

use std::rc::Rc;

use clscope_protocol::images::{DeviceName, Images};
use clscope_protocol::programs::{Annotations, Code, Draft};
use clscope_report::Severity;
use clscope_snapshot::emulation::Sheet;
use clscope_spec::Version;
use clscope_spec::info::{device, platform};

use super::devices::EmulatedDevices;
use super::rules;
use crate::finding::Finding;
use crate::programs::{Pass, Target};

pub(crate) struct EmulationPass {
    emulated: Rc<EmulatedDevices>,
    /// Some limit can be enforced only on a kernel whose declarations the driver tells.
    needs_declarations: bool,
}

impl EmulationPass {
    pub(crate) fn new(emulated: Rc<EmulatedDevices>, images: Images) -> Self {
        Self { needs_declarations: rules::of(&emulated, images).needs_declarations(), emulated }
    }

    /// The real device whose compiler will get the program.
    fn real_device(&self, target: &Target) -> Option<&Sheet> {
        let text = |key| target.driver.get(*target.site.devices.first()?, key);
        let name =
            DeviceName { name: text(device::Name)?, driver_version: text(device::DriverVersion)? };
        self.emulated.real_device(&name)
    }
}

impl Pass for EmulationPass {
    fn rewrite(&self, mut draft: Draft, target: &Target) -> Vec<Draft> {
        if !self.changes_programs() {
            return vec![draft];
        }
        let real = self.real_device(target);
        let platform = real.and_then(|real| real.text(platform::Name)).unwrap_or_default();
        // Mesa's compilers follow `#line`, and call the source what Oclgrind's does, which does not.
        // The name in the directive tells the source map that their logs are right as they are.
        let name = matches!(platform, "rusticl" | "Clover").then_some("input.cl");
        self.emulated.compiler.apply(&mut draft.source, name);
        if real.is_some_and(|real| real.version() < Version::new(1, 2)) {
            return vec![draft];
        }
        // Some drivers keep declarations only if there is no option or this one.
        let mut declaring = draft.clone();
        declaring.source.options.extend(b" -cl-kernel-arg-info");
        // NVIDIA's cannot keep them in a program that has a kernel without parameters.
        [declaring].into_iter().chain(platform.starts_with("NVIDIA").then_some(draft)).collect()
    }

    fn without_source(&self, code: &Code, _: &mut Annotations) -> Option<Finding> {
        let fix = match code {
            _ if !self.emulated.alters_compiler() => return None,
            Code::Binary => "if the program caches its kernels, clear that cache once",
            Code::StaleBinary => {
                "its source does not build here; clear the program's cache of kernels"
            }
            Code::Il(_) | Code::BuiltIn => return None,
        };
        let message = "it was compiled for the real device, with that one's macros and types";
        let finding = Finding::new("unplayed-binary", message)
            .title("the program has loaded a binary that is not the played device's");
        Some(finding.severity(Severity::Warning).fix(fix))
    }

    /// An emulated device has the macros of another compiler than its name says.
    fn compiler_identity(&self) -> String {
        let real = self.emulated.devices.iter().map(|emulation| {
            let driver = emulation.real.text(device::DriverVersion).unwrap_or_default();
            format!("{}\n{driver}\n", emulation.real.name())
        });
        real.chain([self.emulated.compiler.fingerprint()]).collect()
    }

    fn changes_programs(&self) -> bool {
        self.emulated.alters_compiler() || self.needs_declarations
    }
}
