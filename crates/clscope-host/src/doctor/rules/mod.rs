//! The rules. Each is a function from facts to a finding, and touches nothing else.

mod access;
mod amd;
mod clash;
mod environment;
mod gpu;
mod intel;
mod library;
mod loader;
mod mesa;
mod nvidia;
mod registration;
mod runtime;
#[cfg(test)]
mod tests;
mod unserved;

use std::cmp::Reverse;

use clscope_report::{Finding, Severity};

use super::facts::{Driver, Machine};
use super::fix::Fix;
use crate::os::hardware::Vendor;

/// Rules about the machine as a whole. All of them run.
const MACHINE_RULES: &[fn(&Machine) -> Option<Finding>] = &[
    loader::missing,
    loader::unversioned_name_missing,
    loader::shadowed,
    environment::vendors_misread,
    environment::filenames_ignored,
    environment::vendor_path_ignored,
    loader::layers_ignored,
    environment::folder_unreadable,
    environment::drivers_hidden,
    environment::flatpak,
    registration::no_driver,
    registration::duplicate,
    clash::failure_together,
];

/// Rules about one registered driver, from causes to symptoms. The first that applies explains it.
const DRIVER_RULES: &[fn(&Machine, &Driver) -> Option<Finding>] = &[
    registration::unreadable,
    registration::empty,
    registration::stray_bytes,
    library::closed_folder,
    library::off_the_path,
    library::missing,
    library::unusable_file,
    library::dependency_missing,
    library::refused,
    intel::compiler_mismatch,
    runtime::pocl_cache,
    runtime::failure,
    clash::old_cxx_library,
    clash::lost_together,
    runtime::kernel_failed,
    mesa::rusticl_idle,
    runtime::no_device,
    clash::system_library,
    registration::second_line,
];

type GpuRule = fn(&Machine, Vendor) -> Option<Finding>;

/// What keeps a driver from reaching a vendor's GPUs. All of them run.
const ACCESS_RULES: &[GpuRule] = &[
    access::node_missing,
    access::node_denied,
    access::hidden_by_variable,
    nvidia::version_mismatch,
    nvidia::uvm,
];

/// Why the installed drivers do not serve a vendor's GPUs. All of them run.
const SUPPORT_RULES: &[GpuRule] = &[
    unserved::no_kernel_driver,
    amd::polaris,
    amd::refused_by_kfd,
    intel::legacy,
    intel::unknown_gpu,
    mesa::rusticl_not_enabled,
];

/// The findings for a machine: errors first, and then from the loader down to the GPUs.
pub(super) fn judge(machine: &Machine) -> Vec<Finding> {
    let mut findings: Vec<Finding> =
        MACHINE_RULES.iter().filter_map(|rule| rule(machine)).collect();
    findings.extend(machine.unregistered.iter().map(|path| registration::absent(machine, path)));
    for driver in &machine.drivers {
        findings.extend(DRIVER_RULES.iter().find_map(|rule| rule(machine, driver)));
    }
    for vendor in Vendor::ALL {
        findings.extend(unserved::obsolete(machine, vendor));
        if gpu::has_missing(machine, vendor) {
            findings.extend(judge_gpus(machine, vendor));
        }
    }
    let has_error = findings.iter().any(|finding| finding.severity == Severity::Error);
    if !has_error && !machine.has_working_device() {
        findings.push(runtime::nothing_works(machine));
    }
    findings.sort_by_key(|finding| Reverse(finding.severity));
    findings
}

/// Why OpenCL lacks GPUs of this vendor.
fn judge_gpus(machine: &Machine, vendor: Vendor) -> Vec<Finding> {
    if let Some(no_opencl) = nvidia::wsl(machine, vendor).or(nvidia::jetson(machine, vendor)) {
        return vec![no_opencl];
    }
    let apply = |rules: &[GpuRule]| -> Vec<Finding> {
        rules.iter().filter_map(|rule| rule(machine, vendor)).collect()
    };
    let (access, mut support) = (apply(ACCESS_RULES), apply(SUPPORT_RULES));
    // This is inferred from versions alone, so a cause that can be seen comes first.
    if access.is_empty() {
        support.extend(intel::runtime_too_old(machine, vendor));
    }
    if support.is_empty() && (access.is_empty() || !unserved::has_driver(machine, vendor)) {
        support.push(unserved::not_served(machine, vendor));
    }
    access.into_iter().chain(support).collect()
}

fn finding(id: &'static str, severity: Severity, message: String, fix: Fix) -> Finding {
    Finding::new(id, message).severity(severity).script(fix.into_text())
}

/// Something to know, about which there is nothing to do.
fn note(id: &'static str, message: String) -> Finding {
    Finding::new(id, message).severity(Severity::Note)
}
