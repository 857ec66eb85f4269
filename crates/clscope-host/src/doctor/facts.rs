//! All that `doctor` knows about a machine, as plain data. Rules read this and nothing else.

use std::collections::BTreeMap;
use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};

use clscope_report::Severity;

use super::chips::Chip;
use crate::os::hardware::{Gpu, Hardware, Vendor};
use crate::os::icd::{Family, Folder, Registration, Rules};
use crate::os::libraries::Content;
use crate::os::system::System;
use crate::os::variables::Variables;
use crate::probe::{DriverFailure, KernelCheck, LoadFailure};

#[derive(Debug, Default)]
pub(super) struct Machine {
    pub(super) system: System,
    pub(super) variables: Variables,
    pub(super) hardware: Hardware,
    pub(super) loaders: Loaders,
    /// The vendors folder that the loader reads.
    pub(super) folder: Option<Folder>,
    /// The drivers that the loader tries.
    pub(super) drivers: Vec<Driver>,
    /// Drivers in the system's vendors folder that the loader does not try.
    pub(super) hidden: Vec<Registration>,
    /// Driver libraries that are installed and registered nowhere.
    pub(super) unregistered: Vec<PathBuf>,
    /// The `.lay` files that the loader reads.
    pub(super) layer_files: Vec<PathBuf>,
    /// What happened in the process that loads all drivers, as programs do.
    pub(super) together: Trial,
    pub(super) platforms: Vec<Platform>,
    /// PoCL's cache folder, when this user cannot write there.
    pub(super) unwritable_pocl_cache: Option<PathBuf>,
    /// Folders of drivers and layers that this user can change without becoming root.
    pub(super) writable_folders: Vec<PathBuf>,
    /// For a path or a library's name, the folder on the way to it that this user may not enter.
    pub(super) closed_folders: BTreeMap<OsString, PathBuf>,
}

#[derive(Debug, Default)]
pub(super) struct Loaders {
    /// The loader that programs get.
    pub(super) active: Option<Loader>,
    /// Why there is none.
    pub(super) error: Option<String>,
    /// Loaders later in the linker's search, or outside it.
    pub(super) others: Vec<Loader>,
    /// Whether `libOpenCL.so`, with no version, resolves.
    pub(super) has_unversioned_name: bool,
}

#[derive(Debug)]
pub(super) struct Loader {
    pub(super) path: PathBuf,
    /// Absent when the file is no known loader.
    pub(super) rules: Option<Rules>,
}

#[derive(Debug)]
pub(super) struct Driver {
    pub(super) registration: Registration,
    /// Absent when the linker finds no such file.
    pub(super) file: Option<LibraryFile>,
    /// A usable file of that name in another place, when the registered one is missing or foreign.
    pub(super) elsewhere: Option<PathBuf>,
    /// The release, where the file tells it: NVIDIA's and Intel's GPU drivers.
    pub(super) release: Option<String>,
    /// Why it gave no platform beside the other drivers.
    pub(super) load_failure_together: Option<LoadFailure>,
    /// What happened in a process of its own. Empty when it needed none.
    pub(super) alone: Trial,
    /// What Intel's GPU runtime prints when it is asked to. Empty unless it has failed.
    pub(super) debug_output: String,
    pub(super) library_clash: Option<LibraryClash>,
}

/// A driver that works fails to load in a program that has its own copy of some library.
#[derive(Debug)]
pub(super) struct LibraryClash {
    /// The program's copy.
    pub(super) loaded: PathBuf,
    /// The copy that the driver works with.
    pub(super) needed: PathBuf,
    pub(super) failure: LoadFailure,
}

impl LibraryClash {
    /// The end of a sentence such as "the program has loaded ...".
    pub(super) fn describe(&self, driver: &Driver) -> String {
        let failure = self.failure.to_string();
        let lacks_version = failure.contains("version `") && failure.contains("not found");
        let fault = if lacks_version { "is too old for" } else { "does not work with" };
        format!("{}, which {fault} {}: {failure}", self.loaded.display(), driver.title())
    }
}

#[derive(Debug)]
pub(super) struct LibraryFile {
    pub(super) path: PathBuf,
    pub(super) content: Content,
    pub(super) missing: Vec<Dependency>,
}

/// A library that a driver needs and the linker does not find.
#[derive(Debug)]
pub(super) struct Dependency {
    pub(super) name: OsString,
    pub(super) elsewhere: Option<PathBuf>,
}

/// What happened in one worker process.
#[derive(Debug, Default)]
pub(super) struct Trial {
    pub(super) load_failure: Option<LoadFailure>,
    pub(super) failures: Vec<DriverFailure>,
    /// What drivers printed.
    pub(super) output: String,
    pub(super) mapped_libraries: Vec<PathBuf>,
    /// It tried at least one kernel, and none failed.
    pub(super) passed_all_kernels: bool,
}

#[derive(Debug)]
pub(super) struct Platform {
    pub(super) name: String,
    pub(super) library: Option<OsString>,
    /// It works only when its driver is loaded alone, so programs do not get it.
    pub(super) isolated: bool,
    pub(super) devices: Vec<Device>,
}

#[derive(Debug)]
pub(super) struct Device {
    /// Its `P:D`.
    pub(super) index: String,
    pub(super) name: String,
    /// Absent unless it is a GPU.
    pub(super) gpu_vendor: Option<Vendor>,
    /// Absent when the driver crashed or hung on the way.
    pub(super) kernel: Option<KernelCheck>,
}

/// A driver that some rule knows by name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Product {
    Nvidia,
    Rocm,
    IntelGpu,
    Rusticl,
    Clover,
    Pocl,
    Mali,
}

impl Product {
    pub(super) const ALL: [Self; 7] = [
        Self::Nvidia,
        Self::Rocm,
        Self::IntelGpu,
        Self::Rusticl,
        Self::Clover,
        Self::Pocl,
        Self::Mali,
    ];

    /// The library's usual file name, and that of its `.icd` file.
    pub(super) fn file_names(self) -> (&'static str, &'static str) {
        match self {
            Self::Nvidia => ("libnvidia-opencl.so.1", "nvidia.icd"),
            Self::Rocm => ("libamdocl64.so", "amdocl64.icd"),
            Self::IntelGpu => ("libigdrcl.so", "intel.icd"),
            Self::Rusticl => ("libRusticlOpenCL.so.1", "rusticl.icd"),
            Self::Clover => ("libMesaOpenCL.so.1", "mesa.icd"),
            Self::Pocl => ("libpocl.so.2", "pocl.icd"),
            Self::Mali => ("libmali.so", "mali.icd"),
        }
    }

    pub(super) fn of(library: impl AsRef<Path>) -> Option<Self> {
        let name = library.as_ref().file_name()?.to_string_lossy().to_lowercase();
        Self::ALL.into_iter().find(|product| {
            let (usual, _) = product.file_names();
            usual.split_once(".so").is_some_and(|(stem, _)| name.starts_with(&stem.to_lowercase()))
        })
    }

    /// The vendor whose GPUs are all that it serves.
    pub(super) fn vendor(self) -> Option<Vendor> {
        match self {
            Self::Nvidia => Some(Vendor::Nvidia),
            Self::Rocm => Some(Vendor::Amd),
            Self::IntelGpu => Some(Vendor::Intel),
            Self::Mali => Some(Vendor::Other),
            Self::Rusticl | Self::Clover | Self::Pocl => None,
        }
    }
}

impl Driver {
    pub(super) fn library(&self) -> &OsStr {
        &self.registration.library
    }

    pub(super) fn product(&self) -> Option<Product> {
        Product::of(self.registration.intended_library())
    }

    /// The library and where it is registered, for messages.
    pub(super) fn title(&self) -> String {
        format!("{} (from {})", self.library().display(), self.registration.origin())
    }
}

impl Device {
    fn works(&self) -> bool {
        matches!(self.kernel, Some(KernelCheck::Passed | KernelCheck::NoCompiler))
    }
}

impl Machine {
    pub(super) fn rules(&self) -> Option<&Rules> {
        self.loaders.active.as_ref()?.rules.as_ref()
    }

    pub(super) fn family(&self) -> Option<Family> {
        self.rules().map(|rules| rules.family)
    }

    pub(super) fn driver(&self, product: Product) -> Option<&Driver> {
        self.drivers.iter().find(|driver| driver.product() == Some(product))
    }

    pub(super) fn platforms_of(&self, driver: &Driver) -> impl Iterator<Item = &Platform> {
        let library = Some(driver.library());
        self.platforms.iter().filter(move |platform| platform.library.as_deref() == library)
    }

    pub(super) fn gives_devices(&self, driver: &Driver) -> bool {
        self.platforms_of(driver).any(|platform| !platform.devices.is_empty())
    }

    /// The name of a device of `driver` on which the kernel failed, and why it did.
    pub(super) fn failed_kernel(&self, driver: &Driver) -> Option<(&str, &str)> {
        let mut devices = self.platforms_of(driver).flat_map(|platform| &platform.devices);
        devices.find_map(|device| match &device.kernel {
            Some(KernelCheck::Failed(error)) => Some((&*device.name, &**error)),
            _ => None,
        })
    }

    /// Whether a program gets any device that works.
    pub(super) fn has_working_device(&self) -> bool {
        let shared = self.platforms.iter().filter(|platform| !platform.isolated);
        shared.flat_map(|platform| &platform.devices).any(Device::works)
    }

    /// How many of this vendor's GPUs the most complete platform shows.
    pub(super) fn served_gpus(&self, vendor: Vendor) -> usize {
        let count = |platform: &Platform| {
            platform.devices.iter().filter(|device| device.gpu_vendor == Some(vendor)).count()
        };
        self.platforms.iter().map(count).max().unwrap_or(0)
    }

    /// This vendor's GPUs, less those that are obsolete or set aside for virtual machines.
    pub(super) fn gpus_of(&self, vendor: Vendor) -> Vec<&Gpu> {
        let is_ours = |gpu: &&Gpu| {
            gpu.kernel_driver.as_deref() != Some("vfio-pci") && Chip::of(gpu) != Chip::Obsolete
        };
        self.hardware.gpus.iter().filter(|gpu| gpu.vendor == vendor).filter(is_ours).collect()
    }

    /// Whether the machine has a GPU of this vendor and OpenCL shows none. One shown GPU is enough,
    /// since a container or a scheduler may hold back the others.
    pub(super) fn shows_none_of(&self, vendor: Vendor) -> bool {
        // Some sandboxes hide the PCI bus and still pass an NVIDIA GPU in.
        let implied = vendor == Vendor::Nvidia
            && (self.system.wsl_with_nvidia || self.hardware.nvidia_module.is_some());
        (implied || !self.gpus_of(vendor).is_empty()) && self.served_gpus(vendor) == 0
    }

    /// The severity of something that is broken.
    pub(super) fn fault_severity(&self) -> Severity {
        if self.has_working_device() { Severity::Warning } else { Severity::Error }
    }

    /// The severity of something that may well be meant, and matters only if there is no device.
    pub(super) fn severity_if_unintended(&self) -> Severity {
        let has_device = self.platforms.iter().any(|platform| !platform.devices.is_empty());
        if has_device { Severity::Note } else { Severity::Error }
    }

    /// The severity of the loader not trying these libraries, which is often meant.
    pub(super) fn severity_of_skipping(
        &self,
        libraries: impl IntoIterator<Item: AsRef<Path>>,
    ) -> Severity {
        let mut vendors =
            libraries.into_iter().filter_map(|library| Product::of(library)?.vendor());
        let is_needed = self.drivers.is_empty() || vendors.any(|vendor| self.shows_none_of(vendor));
        if is_needed { self.fault_severity() } else { Severity::Note }
    }
}
