//! Rules about rusticl, which shows a device only for the Mesa drivers that are enabled.
//!
//! `RUSTICL_ENABLE` replaces the drivers that a build enables by default, and each `export`
//! replaces the one before it. So every fix on a machine exports the same, complete value.

use clscope_report::Finding;

use super::{finding, gpu};
use crate::doctor::chips::mesa_driver;
use crate::doctor::facts::{Driver, Machine, Product};
use crate::doctor::fix::Fix;
use crate::doctor::packages::Package;
use crate::os::hardware::{Gpu, Vendor};
use crate::os::system::Distribution;

const ENABLE: &str = "RUSTICL_ENABLE";
const ID: &str = "rusticl-not-enabled";
const CPU: &str = "llvmpipe";

/// Adds what it takes for rusticl to serve this GPU.
pub(super) fn use_rusticl<'a>(machine: &Machine, fix: Fix<'a>, gpu: &Gpu) -> Fix<'a> {
    let is_installed = machine.driver(Product::Rusticl).is_some();
    let fix = if is_installed { fix } else { fix.install(Package::Rusticl) };
    let Some(driver) = mesa_driver(gpu) else { return fix };
    let fix = match is_enabled(machine, driver.name) {
        false => fix.export(ENABLE, value(machine, false)),
        true if is_installed => {
            fix.say("Update Mesa: this release of rusticl does not serve the GPU.")
        }
        true => fix,
    };
    let (system, [major, minor]) = (&machine.system, driver.since);
    let shipped = Package::Rusticl.old_version_on(system).filter(|it| *it < driver.since);
    let Some([old_major, old_minor]) = shipped else { return fix };
    let fix = fix.say(&format!(
        "rusticl serves this GPU from Mesa {major}.{minor} on, and this system came with \
         {old_major}.{old_minor}."
    ));
    match (system.distribution, system.release) {
        (Distribution::Debian, Some([12, _])) => fix.say(
            "With backports among the sources: apt install -t bookworm-backports mesa-opencl-icd",
        ),
        _ => fix,
    }
}

/// Whether the CPU driver to install is rusticl, as the distribution has no PoCL.
pub(super) fn is_the_cpu_driver(machine: &Machine) -> bool {
    let is_packaged = |package: Package| package.name_on(&machine.system).is_some();
    !is_packaged(Package::Pocl) && is_packaged(Package::Rusticl)
}

pub(super) fn enable_cpu<'a>(machine: &Machine, fix: Fix<'a>) -> Fix<'a> {
    fix.export(ENABLE, value(machine, true))
}

pub(super) fn rusticl_not_enabled(machine: &Machine, vendor: Vendor) -> Option<Finding> {
    machine.platforms_of(machine.driver(Product::Rusticl)?).next()?;
    let mut gpus = gpu::unserved(machine, vendor);
    gpus.retain(|gpu| mesa_driver(gpu).is_some_and(|driver| !is_enabled(machine, driver.name)));
    let fix = use_rusticl(machine, Fix::on(machine), gpus.first()?);
    let subject = gpu::describe(vendor, &gpus);
    let message = format!("rusticl does not show {subject} because {}", state(machine));
    Some(finding(ID, gpu::severity(machine, vendor), message, fix))
}

/// rusticl has no device, and no GPU is missing that it could serve.
pub(super) fn rusticl_idle(machine: &Machine, driver: &Driver) -> Option<Finding> {
    let is_idle = driver.product() == Some(Product::Rusticl)
        && driver.alone.load_failure.is_none()
        && !machine.gives_devices(driver);
    if !is_idle || is_enabled(machine, CPU) || wanted(machine).next().is_some() {
        return None;
    }
    let message = format!("rusticl has no device because {}", state(machine));
    let fix = enable_cpu(machine, Fix::on(machine).say("To run it on the CPU:"));
    Some(finding(ID, machine.severity_if_unintended(), message, fix))
}

/// The value that keeps every device that rusticl has, and adds all that it should have.
fn value(machine: &Machine, with_cpu: bool) -> String {
    let current = machine.variables.non_empty(ENABLE).map(|value| value.to_string_lossy());
    let needs_cpu = with_cpu || (is_the_cpu_driver(machine) && !machine.has_working_device());
    let mut added: Vec<&str> = in_use(machine).chain(wanted(machine)).collect();
    added.extend(needs_cpu.then_some(CPU));
    added.retain(|driver| !is_enabled(machine, driver));
    added.sort_unstable();
    added.dedup();
    current.as_deref().into_iter().chain(added).collect::<Vec<_>>().join(",")
}

/// The Mesa drivers of the GPUs that rusticl shows by default.
fn in_use(machine: &Machine) -> impl Iterator<Item = &'static str> {
    let rusticl =
        machine.driver(Product::Rusticl).filter(|_| machine.variables.get(ENABLE).is_none());
    let platforms = rusticl.into_iter().flat_map(|driver| machine.platforms_of(driver));
    let vendors = platforms.flat_map(|it| &it.devices).filter_map(|device| device.gpu_vendor);
    vendors.flat_map(|vendor| machine.gpus_of(vendor)).filter_map(|it| Some(mesa_driver(it)?.name))
}

/// The Mesa drivers of the missing GPUs, except those that are told to install Intel's runtime.
fn wanted(machine: &Machine) -> impl Iterator<Item = &'static str> {
    let has_either =
        machine.driver(Product::Rusticl).or(machine.driver(Product::IntelGpu)).is_some();
    let gpus = Vendor::ALL.into_iter().flat_map(|vendor| gpu::unserved(machine, vendor));
    gpus.filter(move |gpu| has_either || gpu::intel_package(machine, gpu).is_none())
        .filter_map(|gpu| Some(mesa_driver(gpu)?.name))
}

/// Whether the variable enables some device of this driver. As in `iris:1,radeonsi:0,2`, a name
/// may be followed by the indexes of its devices. The last mention of a name counts.
fn is_enabled(machine: &Machine, driver: &str) -> bool {
    let is_ours = |gpu: &&Gpu| mesa_driver(gpu).is_some_and(|it| it.name == driver);
    let count = machine.hardware.gpus.iter().filter(is_ours).count().max(1);
    let exists = |index: &str| index.parse().is_ok_and(|index: usize| index < count);
    let (mut is_enabled, mut is_current) = (false, false);
    for item in machine.variables.get(ENABLE).unwrap_or_default().to_string_lossy().split(',') {
        if item.parse::<u8>().is_ok() {
            is_enabled |= is_current && exists(item);
            continue;
        }
        let (name, index) = item.split_once(':').unwrap_or((item, "0"));
        is_current = match name {
            "lp" | "swrast" => driver == CPU,
            "msm" => driver == "freedreno",
            "panthor" => driver == "panfrost",
            name => driver == name,
        };
        if is_current {
            is_enabled = exists(index);
        }
    }
    is_enabled
}

fn state(machine: &Machine) -> String {
    match machine.variables.get(ENABLE) {
        Some(value) => format!("{ENABLE} is \"{}\"", value.display()),
        None => format!("{ENABLE} is not set"),
    }
}
