//! Rules about a driver that loads: crashes, hangs, missing devices and failed kernels.

use clscope_report::{Finding, Severity};
use clscope_snapshot::FailureKind;
use clscope_spec::text::listed;

use super::{environment, finding, note, registration};
use crate::doctor::facts::{Driver, Machine, Product};
use crate::doctor::fix::Fix;
use crate::probe::KernelCheck;

/// How many of a driver's last lines of output a message quotes.
const QUOTED_LINES: usize = 3;

pub(super) fn failure(machine: &Machine, driver: &Driver) -> Option<Finding> {
    let failures = &driver.alone.failures;
    let (id, verb) = match failures.first()?.kind() {
        FailureKind::TimedOut => ("driver-hung", "hangs"),
        FailureKind::Exited => ("driver-exited", "ends the program"),
        _ => ("driver-crashed", "crashes"),
    };
    let message =
        format!("{} {verb}: {}{}", driver.title(), listed(failures, "and"), quoted_output(driver));
    let fix = Fix::on(machine)
        .say("Update that driver. Until then, keep it out of every program:")
        .disable(&driver.registration);
    Some(finding(id, Severity::Error, message, fix))
}

pub(super) fn pocl_cache(machine: &Machine, driver: &Driver) -> Option<Finding> {
    let cache = machine.unwritable_pocl_cache.as_ref()?;
    let mut devices = machine.platforms_of(driver).flat_map(|platform| &platform.devices);
    let works = devices.any(|device| device.kernel == Some(KernelCheck::Passed));
    if driver.product() != Some(Product::Pocl) || works {
        return None;
    }
    let message = format!("PoCL does not work, because it cannot write to {}", cache.display());
    let fix = Fix::on(machine).run("export POCL_CACHE_DIR=\"$(mktemp -d)\"");
    Some(finding("pocl-cache", machine.fault_severity(), message, fix))
}

pub(super) fn kernel_failed(machine: &Machine, driver: &Driver) -> Option<Finding> {
    let (name, error) = machine.failed_kernel(driver)?;
    let message = format!(
        "{name}, a device of {}, cannot run a small kernel: {error}{}",
        driver.title(),
        quoted_output(driver),
    );
    let fix = Fix::on(machine)
        .say("Reinstall that driver. Until then, keep programs from choosing it:")
        .disable(&driver.registration);
    Some(finding("kernel-failed", machine.fault_severity(), message, fix))
}

/// A driver without hardware is in order. rusticl has its own rule, and Clover only comes with it.
pub(super) fn no_device(machine: &Machine, driver: &Driver) -> Option<Finding> {
    let is_mesa = matches!(driver.product(), Some(Product::Clover | Product::Rusticl));
    if machine.gives_devices(driver) || is_mesa {
        return None;
    }
    let symptom = match &driver.alone.load_failure {
        Some(load_failure) => load_failure.to_string(),
        None => format!("its platform {} has no device", machine.platforms_of(driver).next()?.name),
    };
    let vendor = driver.product().and_then(Product::vendor);
    let cause = match vendor.filter(|&vendor| !machine.shows_none_of(vendor)) {
        Some(vendor) => format!("; no {} GPU is left for it to serve", vendor.name()),
        None => String::new(),
    };
    let message =
        format!("{} loads, but {symptom}{cause}{}", driver.title(), quoted_output(driver));
    Some(note("driver-without-device", message))
}

/// The last resort, so that a machine without a device never passes.
pub(super) fn nothing_works(machine: &Machine) -> Finding {
    let message = match machine.platforms.as_slice() {
        [] => "the loader finds no platform".to_owned(),
        platforms => {
            let names = listed(platforms.iter().map(|platform| &platform.name), "and");
            format!("no platform has a device that works: {names}")
        }
    };
    let mut finding =
        finding("no-device", Severity::Error, message, registration::install_cpu_driver(machine));
    // Drivers that are there already are the better fix.
    if let Some(hidden) = environment::hidden_with(machine, Severity::Error) {
        finding.message = format!("{}; {}", finding.message, hidden.message);
        finding.fix = hidden.fix;
    }
    finding
}

/// The end of a message that quotes what the driver printed.
pub(super) fn quoted_output(driver: &Driver) -> String {
    let lines = driver.alone.output.lines().map(str::trim).filter(|line| !line.is_empty());
    let lines: Vec<&str> = lines.collect();
    match &lines[lines.len().saturating_sub(QUOTED_LINES)..] {
        [] => String::new(),
        last => format!("; it printed \"{:.400}\"", last.join(" ")),
    }
}
