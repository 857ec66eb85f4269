//! Judging: each rule is a function from facts to findings, and touches nothing else.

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
    environment::layers_ignored,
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
    registration::second_line,
];

/// Causes for OpenCL showing none of a vendor's GPUs. All of them run.
const GPU_RULES: &[fn(&Machine, Vendor) -> Option<Finding>] = &[
    gpu::no_kernel_driver,
    gpu::node_missing,
    gpu::node_denied,
    gpu::hidden_by_variable,
    nvidia::wsl,
    nvidia::version_mismatch,
    nvidia::uvm,
    amd::polaris,
    amd::refused_by_kfd,
    intel::legacy,
    intel::runtime_too_old,
    mesa::rusticl_not_enabled,
];

/// The findings for a machine: errors first, and within a severity in the order of the chain.
pub(super) fn judge(machine: &Machine) -> Vec<Finding> {
    let mut findings: Vec<Finding> =
        MACHINE_RULES.iter().filter_map(|rule| rule(machine)).collect();
    findings.extend(machine.unregistered.iter().map(|path| registration::absent(machine, path)));
    for driver in &machine.drivers {
        findings.extend(DRIVER_RULES.iter().find_map(|rule| rule(machine, driver)));
    }
    for vendor in Vendor::ALL.into_iter().filter(|&vendor| gpu::is_short_of(machine, vendor)) {
        let causes: Vec<Finding> =
            GPU_RULES.iter().filter_map(|rule| rule(machine, vendor)).collect();
        if causes.is_empty() {
            findings.push(gpu::not_served(machine, vendor));
        }
        findings.extend(causes);
    }
    let has_error = findings.iter().any(|finding| finding.severity == Severity::Error);
    if !has_error && !machine.has_working_device() {
        findings.push(runtime::nothing_works(machine));
    }
    findings.sort_by_key(|finding| Reverse(finding.severity));
    findings
}

fn finding(id: &'static str, severity: Severity, message: String, fix: Fix) -> Finding {
    Finding::new(id, message).severity(severity).script(fix.into_text())
}

/// Something to know, about which there is nothing to do.
fn remark(id: &'static str, message: String) -> Finding {
    Finding::new(id, message).severity(Severity::Note)
}
