//! Why Intel's GPU runtime shows no GPU.

use clscope_report::{Finding, Severity};

use super::{finding, gpu, mesa, runtime};
use crate::doctor::chips::{Chip, last_intel_release_without};
use crate::doctor::facts::{Driver, Machine, Product};
use crate::doctor::fix::Fix;
use crate::doctor::packages::{INTEL_RELEASES, Package};
use crate::os::hardware::{Gpu, Vendor};
use crate::os::system::release_numbers;

/// From this release on, Gen8 to Gen11 are served only by the packages named legacy1.
const SPLIT_RELEASE: [u32; 2] = [24, 35];
/// The first release that works on Linux 6.8.
const ADAPTED_RELEASE: [u32; 2] = [24, 13];
const TOO_OLD: &str = "intel-runtime-too-old";

fn is_legacy_runtime(driver: &Driver) -> bool {
    driver.library().to_string_lossy().contains("legacy")
}

pub(super) fn legacy(machine: &Machine, vendor: Vendor) -> Option<Finding> {
    let mut gpus = gpu::unserved(machine, vendor);
    gpus.retain(|gpu| Chip::of(gpu) == Chip::IntelLegacy);
    let (first, release) = (gpus.first()?, machine.driver(Product::IntelGpu)?.release.as_deref());
    let is_older = release.is_some_and(|it| release_numbers(it)[..] < SPLIT_RELEASE[..]);
    if is_older || machine.drivers.iter().any(is_legacy_runtime) {
        return None;
    }
    let message = format!(
        "{} is of Gen8 to Gen11, which Intel's runtime dropped in release 24.35; the installed \
         release is {}",
        gpu::describe(vendor, &gpus),
        release.unwrap_or("unknown"),
    );
    let fix = match Package::IntelLegacy.name_on(&machine.system) {
        Some(_) => Fix::on(machine).install(Package::IntelLegacy),
        None => offer_legacy_runtime(mesa::use_rusticl(machine, Fix::on(machine), first)),
    };
    Some(finding("intel-legacy-gpu", gpu::severity(machine, vendor), message, fix))
}

pub(super) fn offer_legacy_runtime(fix: Fix<'_>) -> Fix<'_> {
    fix.say("The other choice is Intel's legacy runtime, intel-opencl-icd-legacy1:")
        .say(&format!("{INTEL_RELEASES}/tag/24.35.30872.36"))
}

/// The runtime is older than the GPU.
pub(super) fn unknown_gpu(machine: &Machine, vendor: Vendor) -> Option<Finding> {
    let runtimes = machine.drivers.iter().filter(|it| it.product() == Some(Product::IntelGpu));
    let driver = runtimes.min_by_key(|driver| is_legacy_runtime(driver))?;
    let release = driver.release.as_deref();
    let predates = |gpu: &Gpu| match (release.map(release_numbers), last_intel_release_without(gpu))
    {
        (Some(numbers), Some(last)) => numbers.first_chunk().is_some_and(|it| *it <= last),
        _ => false,
    };
    let says_so = driver.debug_output.contains("Unknown device");
    let mut gpus = gpu::unserved(machine, vendor);
    gpus.retain(|gpu| Chip::of(gpu) == Chip::Intel && (says_so || predates(gpu)));
    let message = format!(
        "{} is unknown to {}, whose release is {}",
        gpu::describe(vendor, &gpus),
        driver.title(),
        release.unwrap_or("unknown"),
    );
    let fix = match gpu::intel_package(machine, gpus.first()?) {
        Some(package) if is_legacy_runtime(driver) => Fix::on(machine).install(package),
        _ => Fix::on(machine).say(&format!("Install a current runtime: {INTEL_RELEASES}")),
    };
    Some(finding(TOO_OLD, gpu::severity(machine, vendor), message, fix))
}

/// The runtime is older than the kernel. Some distributions have patched theirs.
pub(super) fn runtime_too_old(machine: &Machine, vendor: Vendor) -> Option<Finding> {
    let driver = machine.driver(Product::IntelGpu).filter(|_| vendor == Vendor::Intel)?;
    let (release, kernel) = (driver.release.as_ref()?, &machine.system.kernel);
    let is_adapted = release_numbers(release)[..] >= ADAPTED_RELEASE[..];
    if is_adapted || !gpu::has_new_intel_address_space(machine) || compiler_error(driver).is_some()
    {
        return None;
    }
    let message = format!(
        "Intel's runtime is release {release}, and releases before 24.13 find no GPU on Linux 6.8 \
         or later; this is {kernel}",
    );
    let fix = Fix::on(machine)
        .say(&format!("Update the runtime ({INTEL_RELEASES}). Until then:"))
        .export("NEOReadDebugKeys", "1")
        .export("OverrideGpuAddressSpace", "48");
    Some(finding(TOO_OLD, gpu::severity(machine, vendor), message, fix))
}

/// The runtime cannot load its compiler, or aborts while it builds its own kernels.
pub(super) fn compiler_mismatch(machine: &Machine, driver: &Driver) -> Option<Finding> {
    driver.product().filter(|product| *product == Product::IntelGpu)?;
    let evidence = match compiler_error(driver) {
        Some(line) => format!("; it says \"{line:.400}\""),
        None if driver.alone.output.contains("built_ins.cpp") => runtime::quoted_output(driver),
        None => return None,
    };
    let message =
        format!("{} cannot use its compiler, libigc and libigdfcl{evidence}", driver.title());
    let fix = Fix::on(machine)
        .say("Each runtime needs its own release of the Intel Graphics Compiler. Remove copies")
        .say("from /usr/local/lib and LD_LIBRARY_PATH, and take both from one source:")
        .install(if is_legacy_runtime(driver) { Package::IntelLegacy } else { Package::IntelGpu });
    let severity =
        if driver.alone.failures.is_empty() { machine.fault_severity() } else { Severity::Error };
    Some(finding("intel-compiler-mismatch", severity, message, fix))
}

/// The line in which it says that a library of its compiler is incompatible or cannot be loaded.
fn compiler_error(driver: &Driver) -> Option<&str> {
    driver.debug_output.lines().find(|line| line.contains("Compiler Library")).map(str::trim)
}
