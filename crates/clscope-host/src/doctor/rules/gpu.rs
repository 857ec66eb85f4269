//! What the rules about GPUs share: which GPUs OpenCL lacks, and what would serve them.

use clscope_report::Severity;

use crate::doctor::chips::{Chip, last_intel_release_without};
use crate::doctor::facts::{Machine, Product};
use crate::doctor::packages::Package;
use crate::os::hardware::{Gpu, Vendor};
use crate::os::system::release_numbers;

/// Linux 6.8 changed the size of the address space that it reports for Intel's GPUs.
pub(super) fn has_new_intel_address_space(machine: &Machine) -> bool {
    release_numbers(&machine.system.kernel)[..] >= [6, 8][..]
}

/// Whether some GPU of this vendor should be shown and is not.
pub(super) fn has_missing(machine: &Machine, vendor: Vendor) -> bool {
    machine.loaders.active.is_some()
        && (machine.shows_none_of(vendor) || !unserved(machine, vendor).is_empty())
}

/// This vendor's GPUs that OpenCL does not show, as far as that can be told.
pub(super) fn unserved(machine: &Machine, vendor: Vendor) -> Vec<&Gpu> {
    let (mut gpus, served) = (machine.gpus_of(vendor), machine.served_gpus(vendor));
    if served > 0 {
        // An old GPU can be dropped by the very driver that serves a new one beside it.
        let are_some_missing = served < gpus.len();
        let is_dropped = |gpu| matches!(Chip::of(gpu), Chip::Polaris | Chip::IntelLegacy);
        gpus.retain(|gpu| are_some_missing && is_dropped(gpu));
    }
    gpus
}

/// The GPU maker's own driver, if some release of it can serve the GPU under its kernel module.
pub(super) fn vendor_runtime(gpu: &Gpu) -> Option<Product> {
    match (Chip::of(gpu), gpu.kernel_driver.as_deref()) {
        (_, Some("nouveau" | "radeon")) => None,
        (Chip::Nvidia, _) => Some(Product::Nvidia),
        (Chip::Polaris | Chip::Radeon, _) => Some(Product::Rocm),
        (Chip::IntelLegacy | Chip::Intel, _) => Some(Product::IntelGpu),
        (Chip::Soc, Some("mali")) => Some(Product::Mali),
        _ => None,
    }
}

/// The distribution's package of Intel's runtime that serves this GPU.
pub(super) fn intel_package(machine: &Machine, gpu: &Gpu) -> Option<Package> {
    let old_version = Package::IntelGpu.old_version_on(&machine.system);
    let package = match (Chip::of(gpu), old_version) {
        // Ubuntu 24.04 came with both 23.43 and Linux 6.8.
        (_, Some(version)) if version < [23, 43] && has_new_intel_address_space(machine) => {
            return None;
        }
        (Chip::Intel, Some(_)) if old_version <= last_intel_release_without(gpu) => return None,
        (Chip::Intel, _) | (Chip::IntelLegacy, Some(_)) => Package::IntelGpu,
        (Chip::IntelLegacy, None) => Package::IntelLegacy,
        _ => return None,
    };
    package.name_on(&machine.system).map(|_| package)
}

/// Many machines have integrated graphics that nobody computes on, beside the GPU that counts.
pub(super) fn severity(machine: &Machine, vendor: Vendor) -> Severity {
    let other_works = Vendor::ALL.into_iter().any(|other| machine.served_gpus(other) > 0);
    if vendor == Vendor::Intel && other_works {
        machine.severity_if_unintended()
    } else {
        machine.fault_severity()
    }
}

/// The subject of a sentence about these GPUs.
pub(super) fn describe(vendor: Vendor, gpus: &[&Gpu]) -> String {
    match gpus {
        [] => format!("the {} GPU", vendor.name()),
        [gpu] => format!("the {gpu}"),
        [first, rest @ ..] => format!("the {first}, like {} more,", rest.len()),
    }
}
