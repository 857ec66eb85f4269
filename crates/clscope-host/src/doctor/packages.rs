//! What each distribution has packaged, and under which name.

use crate::os::system::{Distribution, System};

pub(super) const INTEL_RELEASES: &str = "https://github.com/intel/compute-runtime/releases";

/// Something to install.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Package {
    Loader,
    LoaderDevelopment,
    Pocl,
    Rusticl,
    IntelGpu,
    IntelLegacy,
    Rocm,
    Nvidia,
}

impl Package {
    /// What it is, and its name on Debian or Ubuntu, Fedora, Arch, openSUSE and Alpine, or "".
    #[rustfmt::skip]
    fn row(self) -> (&'static str, [&'static str; 5]) {
        match self {
            Self::Loader => ("an OpenCL loader (ocl-icd)",
                ["ocl-icd-libopencl1", "ocl-icd", "ocl-icd", "libOpenCL1", "opencl-icd-loader"]),
            Self::LoaderDevelopment => ("the development files of the OpenCL loader",
                ["ocl-icd-opencl-dev", "ocl-icd-devel", "ocl-icd", "ocl-icd-devel", "opencl-icd-loader-dev"]),
            Self::Pocl => ("PoCL, an OpenCL driver for CPUs",
                ["pocl-opencl-icd", "pocl", "pocl", "pocl", ""]),
            Self::Rusticl => ("rusticl, the OpenCL driver of Mesa",
                ["mesa-opencl-icd", "mesa-libOpenCL", "opencl-mesa", "Mesa-libRusticlOpenCL", "mesa-rusticl"]),
            Self::IntelGpu => ("the Intel Graphics Compute Runtime",
                ["intel-opencl-icd", "intel-compute-runtime", "intel-compute-runtime", "intel-opencl", ""]),
            Self::IntelLegacy => ("the legacy branch of the Intel Graphics Compute Runtime",
                ["intel-opencl-icd-legacy", "", "", "", ""]),
            Self::Rocm => ("the OpenCL runtime of ROCm",
                ["rocm-opencl-icd", "rocm-opencl", "rocm-opencl-runtime", "rocm-opencl", ""]),
            Self::Nvidia => ("the OpenCL part of the NVIDIA driver",
                ["nvidia-opencl-icd", "xorg-x11-drv-nvidia-cuda", "opencl-nvidia", "nvidia-compute-G06", ""]),
        }
    }

    /// What it is and where it comes from, for a system that has no package of it.
    pub(super) fn description(self) -> String {
        let (what, _) = self.row();
        match self {
            Self::IntelGpu | Self::IntelLegacy => format!("{what}, from {INTEL_RELEASES}"),
            Self::Rocm => format!("{what}, from https://rocm.docs.amd.com"),
            _ => what.to_owned(),
        }
    }

    pub(super) fn name_on(self, system: &System) -> Option<&'static str> {
        let (_, [debian, fedora, arch, suse, alpine]) = self.row();
        let name = match system.distribution {
            Distribution::Debian | Distribution::Ubuntu => debian,
            Distribution::Fedora => fedora,
            Distribution::Arch => arch,
            Distribution::Suse => suse,
            Distribution::Alpine => alpine,
            Distribution::Other => "",
        };
        (!name.is_empty() && !self.is_left_out_of(system)).then_some(name)
    }

    /// Whether this release lacks it, though the distribution has it in others.
    fn is_left_out_of(self, system: &System) -> bool {
        let is_before = |first| system.release.is_some_and(|release| release < first);
        match (self, system.distribution) {
            (Self::IntelGpu, Distribution::Debian) => system.release == Some([13, 0]),
            // Only unstable has it, which cannot be told from testing.
            (Self::IntelLegacy, Distribution::Debian) => true,
            (Self::IntelLegacy, Distribution::Ubuntu) => is_before([25, 10]),
            (Self::Rocm, Distribution::Debian) => is_before([13, 0]),
            (Self::Rocm, Distribution::Ubuntu) => is_before([26, 4]),
            (Self::Loader | Self::LoaderDevelopment | Self::Nvidia, _) => false,
            _ => system.is_enterprise,
        }
    }

    /// The version that this release came with, where that is too old for some GPUs.
    pub(super) fn old_version_on(self, system: &System) -> Option<[u32; 2]> {
        let (mesa, intel) = match (system.distribution, system.release?) {
            (Distribution::Debian, [11, _]) => ([20, 3], [20, 44]),
            (Distribution::Debian, [12, _]) => ([22, 3], [22, 43]),
            (Distribution::Ubuntu, [20, 4]) => ([20, 0], [20, 13]),
            (Distribution::Ubuntu, [22, 4]) => ([22, 0], [22, 14]),
            (Distribution::Ubuntu, [24, 4]) => ([24, 0], [23, 43]),
            _ => return None,
        };
        match self {
            Self::Rusticl => Some(mesa),
            Self::IntelGpu => Some(intel),
            _ => None,
        }
    }
}
