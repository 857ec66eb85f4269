//! Rules about a GPU that has no driver, in the kernel or for OpenCL.

use std::path::Path;

use clscope_report::Finding;

use super::gpu::{self, describe, severity};
use super::{finding, intel, mesa, note};
use crate::doctor::chips::{Chip, mesa_driver};
use crate::doctor::facts::{Machine, Product};
use crate::doctor::fix::Fix;
use crate::doctor::packages::{INTEL_RELEASES, Package};
use crate::os::hardware::{Gpu, Vendor};
use crate::os::system::Sandbox;

const ID: &str = "gpu-not-served";

pub(super) fn obsolete(machine: &Machine, vendor: Vendor) -> Option<Finding> {
    let all = machine.hardware.gpus.iter().filter(|gpu| gpu.vendor == vendor);
    let gpus: Vec<_> = all.filter(|gpu| Chip::of(gpu) == Chip::Obsolete).collect();
    // An old driver, such as Beignet, may still be installed.
    let is_served = machine.served_gpus(vendor) > machine.gpus_of(vendor).len();
    let message =
        format!("{} is too old: no current OpenCL driver serves it", describe(vendor, &gpus));
    (!gpus.is_empty() && !is_served).then(|| note(ID, message))
}

pub(super) fn no_kernel_driver(machine: &Machine, vendor: Vendor) -> Option<Finding> {
    let gpus = machine.gpus_of(vendor);
    let module_works = vendor == Vendor::Nvidia && machine.hardware.nvidia_module.is_some();
    if module_works || gpus.iter().any(|gpu| gpu.kernel_driver.is_some()) {
        return None;
    }
    let fix = Fix::on(machine);
    let fix = match Chip::of(gpus.first()?) {
        Chip::Nvidia if machine.driver(Product::Nvidia).is_none() => {
            fix.say("Install the NVIDIA driver with its kernel module.").install(Package::Nvidia)
        }
        Chip::Nvidia => fix.run_as_root("modprobe nvidia"),
        Chip::TeraScale => fix.run_as_root("modprobe radeon"),
        // Which of the two takes these depends on the kernel.
        Chip::EarlyGcn => fix.run_as_root("modprobe -a amdgpu radeon"),
        Chip::Polaris | Chip::Radeon => fix.run_as_root("modprobe amdgpu"),
        Chip::Intel => fix.run_as_root("modprobe -a i915 xe"),
        Chip::IntelLegacy | Chip::AmberLake => fix.run_as_root("modprobe i915"),
        Chip::Obsolete | Chip::Jetson | Chip::Soc => fix,
    };
    let fix = fix.say("If the module does not load, the kernel log says why:").run_as_root("dmesg");
    let message = format!("{} has no kernel module", describe(vendor, &gpus));
    Some(finding("no-kernel-module", severity(machine, vendor), message, fix))
}

/// Whether some installed driver could serve the vendor's missing GPUs.
pub(super) fn has_driver(machine: &Machine, vendor: Vendor) -> bool {
    let has_mesa = machine.driver(Product::Rusticl).or(machine.driver(Product::Clover)).is_some();
    installed_runtime(machine, vendor).is_some()
        || (has_mesa
            && gpu::unserved(machine, vendor).into_iter().any(|it| mesa_driver(it).is_some()))
}

/// The library of the maker's own driver for these GPUs, registered or not.
fn installed_runtime(machine: &Machine, vendor: Vendor) -> Option<&Path> {
    let gpus = gpu::unserved(machine, vendor);
    let fits = |product: Product| match &gpus[..] {
        [] => product.vendor() == Some(vendor),
        gpus => gpus.iter().any(|gpu| gpu::vendor_runtime(gpu) == Some(product)),
    };
    let registered =
        machine.drivers.iter().map(|driver| &driver.registration).chain(&machine.hidden);
    let libraries = registered.map(|registration| Path::new(registration.intended_library()));
    libraries
        .chain(machine.unregistered.iter().map(|path| &**path))
        .find(|library| Product::of(library).is_some_and(fits))
}

/// The GPU has no OpenCL driver, or no other rule knows why its driver does not show it.
pub(super) fn not_served(machine: &Machine, vendor: Vendor) -> Finding {
    let gpus = gpu::unserved(machine, vendor);
    let (subject, installed) = (describe(vendor, &gpus), installed_runtime(machine, vendor));
    let fix = Fix::on(machine);
    let fix = match gpus.iter().find(|gpu| gpu.kernel_driver.is_some()).or(gpus.first()) {
        _ if machine.system.sandbox == Some(Sandbox::Flatpak) => fix.say("See flatpak-sandbox."),
        _ if installed.is_some() => fix
            .say("Mend the other findings first. Then update the driver, and read the kernel log:")
            .run_as_root("dmesg"),
        Some(gpu) => install_driver(machine, gpu),
        // Only NVIDIA's module tells of a GPU that the PCI bus does not show.
        None => fix.install(Package::Nvidia),
    };
    let message = match installed {
        Some(library) => {
            format!("{subject} is no OpenCL device, though {} is installed", library.display())
        }
        None => format!("{subject} has no OpenCL driver"),
    };
    finding(ID, severity(machine, vendor), message, fix)
}

fn install_driver<'a>(machine: &'a Machine, gpu: &Gpu) -> Fix<'a> {
    let (fix, rusticl) = (Fix::on(machine), || mesa::use_rusticl(machine, Fix::on(machine), gpu));
    if let Some(package) = gpu::intel_package(machine, gpu) {
        return fix.install(package);
    }
    match (Chip::of(gpu), gpu.kernel_driver.as_deref().unwrap_or_default()) {
        (Chip::Nvidia, "nouveau") => {
            rusticl().say("The driver from NVIDIA needs its own kernel module in place of nouveau.")
        }
        (Chip::Nvidia, _) => fix.install(Package::Nvidia),
        (Chip::Radeon, _) => rusticl().say("ROCm is the other choice."),
        (Chip::TeraScale, _) => rusticl().say("Mesa calls rusticl on this GPU experimental."),
        (Chip::IntelLegacy, _) => intel::offer_legacy_runtime(rusticl()),
        (Chip::Intel, _) => rusticl()
            .say(&format!("The other choice is a current runtime from Intel: {INTEL_RELEASES}")),
        (Chip::Soc, "mali") => fix
            .say("Install the libmali that the board's maker offers for this kernel, and name it")
            .say("in /etc/OpenCL/vendors/mali.icd. rusticl works only under a mainline kernel."),
        (Chip::Soc, module) if mesa_driver(gpu).is_none() => fix.say(&format!(
            "Install the OpenCL library that the board's maker offers for {module}."
        )),
        _ => rusticl(),
    }
}
