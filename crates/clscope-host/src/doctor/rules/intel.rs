//! Why Intel's GPU runtime shows no GPU.

use clscope_report::{Finding, Severity};

use super::{finding, gpu, runtime};
use crate::doctor::facts::{Driver, Machine, Product};
use crate::doctor::fix::{Fix, Package};
use crate::os::hardware::{Gpu, Vendor};
use crate::os::system::release_numbers;

/// From this release on, Gen8 to Gen11 are served only by the packages named legacy1.
const SPLIT_RELEASE: [u32; 2] = [24, 35];
/// Linux 6.8 changed the size of the GPU's address space, which runtimes handle since 24.13.
const CHANGED_KERNEL: [u32; 2] = [6, 8];
const ADAPTED_RELEASE: [u32; 2] = [24, 13];
const RELEASES: &str = "https://github.com/intel/compute-runtime/releases";

// Intel numbers each chip's variants within one high byte; see the kernel's `i915_pciids.h`.
const GEN8_TO_GEN11: [u16; 12] =
    [0x16, 0x19, 0x1a, 0x31, 0x3e, 0x45, 0x4e, 0x59, 0x5a, 0x87, 0x8a, 0x9b];
const GEN5_TO_GEN7: [u16; 7] = [0x00, 0x01, 0x04, 0x0a, 0x0c, 0x0d, 0x0f];

pub(super) fn is_legacy(gpu: &Gpu) -> bool {
    is_among(gpu, &GEN8_TO_GEN11)
}

pub(super) fn predates_the_runtime(gpu: &Gpu) -> bool {
    is_among(gpu, &GEN5_TO_GEN7)
}

fn is_among(gpu: &Gpu, high_bytes: &[u16]) -> bool {
    gpu.vendor == Vendor::Intel && gpu.pci_device.is_some_and(|id| high_bytes.contains(&(id >> 8)))
}

pub(super) fn legacy(machine: &Machine, vendor: Vendor) -> Option<Finding> {
    let mut gpus = machine.gpus_of(vendor);
    gpus.retain(|gpu| is_legacy(gpu));
    let has_legacy_runtime =
        |driver: &Driver| driver.library().to_string_lossy().contains("legacy");
    if gpus.is_empty() || machine.drivers.iter().any(has_legacy_runtime) {
        return None;
    }
    let release = machine.driver(Product::IntelGpu)?.release.as_deref();
    if release.is_some_and(|release| release_numbers(release)[..] < SPLIT_RELEASE[..]) {
        return None;
    }
    let message = format!(
        "{} is of Gen8 to Gen11, which Intel's runtime dropped in release 24.35; the installed \
         release is {}",
        gpu::describe(vendor, &gpus),
        release.unwrap_or("unknown"),
    );
    Some(finding(
        "intel-legacy-gpu",
        gpu::severity(machine, vendor),
        message,
        install_legacy(machine),
    ))
}

pub(super) fn install_legacy(machine: &Machine) -> Fix<'_> {
    Fix::on(machine)
        .say("Install a runtime older than 24.35, or the legacy one, which some distributions")
        .say("package. For Debian and Ubuntu, Intel offers it as intel-opencl-icd-legacy1:")
        .say(&format!("{RELEASES}/tag/24.35.30872.36"))
}

pub(super) fn runtime_too_old(machine: &Machine, vendor: Vendor) -> Option<Finding> {
    let driver = machine.driver(Product::IntelGpu).filter(|_| vendor == Vendor::Intel)?;
    let (release, kernel) = (driver.release.as_ref()?, &machine.system.kernel);
    if release_numbers(release)[..] >= ADAPTED_RELEASE[..]
        || release_numbers(kernel)[..] < CHANGED_KERNEL[..]
    {
        return None;
    }
    let message = format!(
        "Intel's runtime is release {release}, and releases before 24.13 find no GPU on Linux 6.8 \
         or later; this is {kernel}",
    );
    let fix = Fix::on(machine)
        .say(&format!("Update the runtime ({RELEASES}). Until then:"))
        .export("NEOReadDebugKeys", "1")
        .export("OverrideGpuAddressSpace", "48");
    Some(finding("intel-runtime-too-old", gpu::severity(machine, vendor), message, fix))
}

/// The runtime aborts while it builds its own kernels, or names the compiler library.
pub(super) fn compiler_mismatch(machine: &Machine, driver: &Driver) -> Option<Finding> {
    let output = &driver.alone.output;
    let has_signs =
        output.contains("Installed Compiler Library") || output.contains("built_ins.cpp");
    if driver.product() != Some(Product::IntelGpu) || !has_signs {
        return None;
    }
    let message = format!(
        "{} cannot use its compiler, libigc and libigdfcl{}",
        driver.title(),
        runtime::quoted_output(driver),
    );
    let fix = Fix::on(machine)
        .say(
            "Each runtime needs its own release of the Intel Graphics Compiler. Remove copies from",
        )
        .say("/usr/local/lib and LD_LIBRARY_PATH, and take both from one source:")
        .install(Package::IntelGpu);
    let severity = if driver.alone.failures.is_empty() { machine.loss() } else { Severity::Error };
    Some(finding("intel-compiler-mismatch", severity, message, fix))
}
