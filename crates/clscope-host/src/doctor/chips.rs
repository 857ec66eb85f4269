//! Which drivers can serve a GPU. The ids are those of Mesa's `include/pci_ids`, of Intel's
//! `devices_base.inl` and of the kernel's `amdgpu_drv.c`.

use crate::os::hardware::{Gpu, Vendor};

/// A family of GPUs that the same drivers serve.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Chip {
    /// No current driver computes on it: Intel's up to Gen7 and Braswell, and Radeons up to HD 4000.
    Obsolete,
    Nvidia,
    /// NVIDIA's on-chip GPUs.
    Jetson,
    /// Radeon HD 5000 and 6000, and later models with the same cores.
    TeraScale,
    /// Radeons from HD 7000 to R9 Fury, which ROCm does not serve.
    EarlyGcn,
    /// Radeon RX 400 and 500.
    Polaris,
    /// Vega and all after it.
    Radeon,
    /// Gen8 to Gen11.
    IntelLegacy,
    /// A variant of Gen9 that Intel's runtime has never listed.
    AmberLake,
    /// Gen12 and all after it.
    Intel,
    /// The GPU of any other system on a chip.
    Soc,
}

impl Chip {
    pub(super) fn of(gpu: &Gpu) -> Self {
        match (gpu.vendor, gpu.pci_device) {
            (Vendor::Nvidia, Some(_)) => Self::Nvidia,
            (Vendor::Nvidia, None) => Self::Jetson,
            (Vendor::Amd, Some(id)) => Self::of_amd(id),
            (Vendor::Intel, Some(id)) => Self::of_intel(id),
            _ => Self::Soc,
        }
    }

    fn of_amd(id: u16) -> Self {
        match id {
            0x3150..=0x5fff | 0x7100..=0x729f | 0x791e..=0x796f => Self::Obsolete,
            0x9400..=0x961f | 0x9710..=0x9715 => Self::Obsolete,
            0x1304..=0x131d | 0x6600..=0x666f | 0x6780..=0x67bf | 0x6800..=0x683f => Self::EarlyGcn,
            0x684c | 0x6900..=0x693f | 0x7300..=0x730f | 0x9830..=0x98e4 => Self::EarlyGcn,
            0x6700..=0x677f | 0x6840..=0x6859 | 0x6880..=0x68ff => Self::TeraScale,
            0x9640..=0x964f | 0x9802..=0x980a | 0x9900..=0x99af => Self::TeraScale,
            0x67c0..=0x67ff | 0x694c..=0x694f | 0x6980..=0x699f | 0x6fdf => Self::Polaris,
            _ => Self::Radeon,
        }
    }

    /// Intel numbers each chip's variants within one high byte, with few exceptions.
    fn of_intel(id: u16) -> Self {
        match id.to_be_bytes() {
            [0x0a, 0x84] => Self::IntelLegacy,
            [0x0b, 0xe0..=0xef] => Self::Obsolete,
            [0x00 | 0x01 | 0x04 | 0x08 | 0x0a | 0x0c | 0x0d | 0x0f | 0x22, _] => Self::Obsolete,
            [0x25 | 0x27 | 0x29 | 0x2a | 0x2e | 0x35 | 0x41 | 0x81 | 0xa0, _] => Self::Obsolete,
            [0x16 | 0x19 | 0x1a | 0x31 | 0x3e | 0x45 | 0x4e, _] => Self::IntelLegacy,
            [0x59 | 0x5a | 0x8a | 0x98 | 0x9b, _] => Self::IntelLegacy,
            [0x87, _] => Self::AmberLake,
            _ => Self::Intel,
        }
    }
}

/// A driver of Mesa that rusticl runs on.
#[derive(Clone, Copy)]
pub(super) struct MesaDriver {
    /// As `RUSTICL_ENABLE` takes it.
    pub(super) name: &'static str,
    /// The first release of Mesa whose rusticl has it.
    pub(super) since: [u32; 2],
}

pub(super) fn mesa_driver(gpu: &Gpu) -> Option<MesaDriver> {
    let (name, since) = match (gpu.kernel_driver.as_deref()?, Chip::of(gpu)) {
        (_, Chip::Obsolete) => return None,
        ("radeon", Chip::TeraScale) => ("r600", [23, 2]),
        ("amdgpu" | "radeon", _) => ("radeonsi", [23, 1]),
        ("i915" | "xe", _) => ("iris", [22, 3]),
        ("nouveau", _) => ("nouveau", [22, 3]),
        ("panfrost", _) => ("panfrost", [22, 3]),
        ("panthor", _) => ("panfrost", [24, 2]),
        ("asahi", _) => ("asahi", [23, 3]),
        ("v3d", _) => ("v3d", [24, 2]),
        ("adreno", _) => ("freedreno", [24, 3]),
        _ => return None,
    };
    Some(MesaDriver { name, since })
}

/// The last release of Intel's runtime that is known to lack this GPU.
pub(super) fn last_intel_release_without(gpu: &Gpu) -> Option<[u32; 2]> {
    match gpu.pci_device? >> 8 {
        // Meteor Lake and Arrow Lake.
        0x7d | 0xb6 => Some([22, 43]),
        // Lunar Lake and Arc B.
        0x64 | 0xe2 => Some([23, 43]),
        // Panther Lake and later.
        0x67 | 0xb0 | 0xd7 | 0xfd => Some([24, 35]),
        _ => None,
    }
}
