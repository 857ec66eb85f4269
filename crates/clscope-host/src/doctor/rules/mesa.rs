//! Rules about rusticl, which shows a device only for the Mesa drivers that it is told to.

use clscope_report::Finding;

use super::{finding, gpu};
use crate::doctor::facts::{Driver, Machine, Product};
use crate::doctor::fix::{Fix, Package};
use crate::os::hardware::{Gpu, Vendor};

const ENABLE: &str = "RUSTICL_ENABLE";
const ID: &str = "rusticl-not-enabled";

/// The Mesa driver that sits on a GPU's kernel driver.
fn mesa_driver(gpu: &Gpu) -> Option<&'static str> {
    match gpu.kernel_driver.as_deref()? {
        "amdgpu" | "radeon" => Some("radeonsi"),
        "i915" | "xe" if !super::intel::predates_the_runtime(gpu) => Some("iris"),
        "nouveau" => Some("nouveau"),
        "panfrost" | "panthor" => Some("panfrost"),
        "msm" => Some("freedreno"),
        "asahi" => Some("asahi"),
        _ => None,
    }
}

/// The value of the variable that would add these GPUs, unless it has them already.
fn value_with(machine: &Machine, gpus: &[&Gpu]) -> Option<String> {
    let wanted = gpus.iter().find_map(|gpu| mesa_driver(gpu))?;
    let Some(value) = machine.variables.non_empty(ENABLE) else {
        return Some(wanted.to_owned());
    };
    let value = value.to_string_lossy();
    // An item may choose one GPU, as in "iris:1".
    let has_it = value.split(',').any(|item| item.split(':').next() == Some(wanted));
    (!has_it).then(|| format!("{value},{wanted}"))
}

/// Adds what it takes for rusticl to serve these GPUs.
pub(super) fn use_rusticl<'a>(machine: &Machine, fix: Fix<'a>, gpus: &[&Gpu]) -> Fix<'a> {
    match (machine.driver(Product::Rusticl), value_with(machine, gpus)) {
        (None, Some(value)) => fix.install(Package::Rusticl).export(ENABLE, value),
        (None, None) => fix.install(Package::Rusticl),
        (Some(_), Some(value)) => fix.export(ENABLE, value),
        (Some(_), None) => fix.say("Update Mesa: this release of rusticl does not serve the GPU."),
    }
}

pub(super) fn rusticl_not_enabled(machine: &Machine, vendor: Vendor) -> Option<Finding> {
    let gpus = machine.gpus_of(vendor);
    machine.platforms_of(machine.driver(Product::Rusticl)?).next()?;
    let fix = Fix::on(machine).export(ENABLE, value_with(machine, &gpus)?);
    let subject = gpu::describe(vendor, &gpus);
    let message = format!("rusticl does not show {subject} because {}", state(machine));
    Some(finding(ID, gpu::severity(machine, vendor), message, fix))
}

/// rusticl has no device, and no GPU waits for it.
pub(super) fn rusticl_idle(machine: &Machine, driver: &Driver) -> Option<Finding> {
    let is_idle = driver.product() == Some(Product::Rusticl)
        && driver.alone.load_failure.is_none()
        && !machine.gives_devices(driver);
    let is_wanted =
        |vendor| machine.misses(vendor) && rusticl_not_enabled(machine, vendor).is_some();
    if !is_idle || Vendor::ALL.into_iter().any(is_wanted) {
        return None;
    }
    let message = format!("rusticl has no device because {}", state(machine));
    let fix = Fix::on(machine).say("To run it on the CPU:").export(ENABLE, "llvmpipe");
    Some(finding(ID, machine.possible_loss(), message, fix))
}

fn state(machine: &Machine) -> String {
    match machine.variables.non_empty(ENABLE) {
        Some(value) => format!("{ENABLE} is \"{}\"", value.display()),
        None => format!("{ENABLE} is not set"),
    }
}
