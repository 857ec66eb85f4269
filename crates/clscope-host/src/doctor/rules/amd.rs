//! Why ROCm shows no GPU.

use clscope_report::Finding;

use super::{finding, gpu, mesa};
use crate::doctor::facts::{Machine, Product};
use crate::doctor::fix::Fix;
use crate::os::hardware::{Gpu, Vendor};

/// The Radeon RX 400 and 500 series, by the ids in the kernel's `amdgpu_drv.c`.
pub(super) fn is_polaris(gpu: &Gpu) -> bool {
    gpu.vendor == Vendor::Amd
        && matches!(gpu.pci_device, Some(0x67c0..=0x67ff | 0x6980..=0x699f | 0x6fdf))
}

pub(super) fn polaris(machine: &Machine, vendor: Vendor) -> Option<Finding> {
    machine.driver(Product::Rocm)?;
    let mut gpus = machine.gpus_of(vendor);
    gpus.retain(|gpu| is_polaris(gpu) && !is_refused(machine, gpu));
    let message =
        format!("{} is a Polaris chip, which ROCm no longer serves", gpu::describe(vendor, &gpus),);
    let fix = mesa::use_rusticl(machine, Fix::on(machine), &gpus)
        .say("Or go back to ROCm 6.4 or older; some releases need ROC_ENABLE_PRE_VEGA=1.");
    (!gpus.is_empty()).then(|| finding("amd-polaris", machine.loss(), message, fix))
}

pub(super) fn refused_by_kfd(machine: &Machine, vendor: Vendor) -> Option<Finding> {
    machine.driver(Product::Rocm)?;
    let mut gpus = machine.gpus_of(vendor);
    gpus.retain(|gpu| is_refused(machine, gpu));
    let message = format!(
        "{} is missing from the kernel's compute topology, so ROCm cannot use it; the usual cause \
         is a slot or CPU without PCIe atomics",
        gpu::describe(vendor, &gpus),
    );
    let fix = Fix::on(machine)
        .say("If this shows \"PCI rejects atomics\", try a slot that is wired to the CPU:")
        .run_as_root("dmesg | grep kfd")
        .say("rusticl needs no atomics:");
    let fix = mesa::use_rusticl(machine, fix, &gpus);
    (!gpus.is_empty()).then(|| finding("amd-not-in-kfd", machine.loss(), message, fix))
}

fn is_refused(machine: &Machine, gpu: &Gpu) -> bool {
    match (&machine.hardware.kfd_devices, gpu.pci_device, gpu.kernel_driver.as_deref()) {
        (Some(accepted), Some(id), Some("amdgpu")) => !accepted.contains(&id),
        _ => false,
    }
}
