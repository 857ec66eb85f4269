//! Why ROCm shows no GPU.

use clscope_report::Finding;

use super::{finding, gpu, mesa};
use crate::doctor::chips::Chip;
use crate::doctor::facts::{Machine, Product};
use crate::doctor::fix::Fix;
use crate::os::hardware::{Gpu, Vendor};

pub(super) fn polaris(machine: &Machine, vendor: Vendor) -> Option<Finding> {
    machine.driver(Product::Rocm)?;
    let mut gpus = gpu::unserved(machine, vendor);
    gpus.retain(|gpu| Chip::of(gpu) == Chip::Polaris && !is_refused(machine, gpu));
    let message =
        format!("{} is a Polaris chip, which ROCm no longer serves", gpu::describe(vendor, &gpus));
    let fix = mesa::use_rusticl(machine, Fix::on(machine), gpus.first()?)
        .say("Or go back to ROCm 6.4 or older; ROCm 5 needs ROC_ENABLE_PRE_VEGA=1.");
    Some(finding("amd-polaris", machine.fault_severity(), message, fix))
}

pub(super) fn refused_by_kfd(machine: &Machine, vendor: Vendor) -> Option<Finding> {
    machine.driver(Product::Rocm)?;
    let mut gpus = machine.gpus_of(vendor);
    gpus.retain(|gpu| gpu::vendor_runtime(gpu).is_some() && is_refused(machine, gpu));
    let message = format!(
        "{} is missing from the kernel's compute topology, so ROCm cannot use it; the usual cause \
         is a slot or CPU without PCIe atomics",
        gpu::describe(vendor, &gpus),
    );
    let fix = Fix::on(machine)
        .say("If this shows \"PCI rejects atomics\", try a slot that is wired to the CPU:")
        .run_as_root("dmesg | grep kfd")
        .say("rusticl needs no atomics:");
    let fix = mesa::use_rusticl(machine, fix, gpus.first()?);
    Some(finding("amd-not-in-kfd", machine.fault_severity(), message, fix))
}

fn is_refused(machine: &Machine, gpu: &Gpu) -> bool {
    match (&machine.hardware.kfd_devices, gpu.pci_device, gpu.kernel_driver.as_deref()) {
        (Some(accepted), Some(id), Some("amdgpu")) => !accepted.contains(&id),
        _ => false,
    }
}
