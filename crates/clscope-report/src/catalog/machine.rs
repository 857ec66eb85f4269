//! The findings of `doctor` and `verify`. Their cause is in the machine and not in code, and those
//! commands work out the fix for it.

/// One kind of finding about a machine.
#[derive(Clone, Copy, Debug)]
pub struct MachineEntry {
    /// `doctor` or `verify`.
    pub command: &'static str,
    /// As in [`Finding::id`](crate::Finding::id).
    pub id: &'static str,
    /// What is wrong, in one sentence with backticks around code.
    pub summary: &'static str,
}

/// The entries of `doctor` and `verify`.
pub fn machine_entries() -> impl Iterator<Item = MachineEntry> {
    [("doctor", DOCTOR), ("verify", VERIFY)].into_iter().flat_map(|(command, table)| {
        table.iter().map(move |&(id, summary)| MachineEntry { command, id, summary })
    })
}

const DOCTOR: &[(&str, &str)] = &[
    ("no-loader", "`libOpenCL.so.1` cannot be opened."),
    ("loader-failed", "The loader crashes or hangs, and no driver can be blamed."),
    ("layer-failed", "The drivers work alone, and fail under a layer."),
    ("no-unversioned-loader", "There is no `libOpenCL.so`, which linkers and some programs want."),
    ("loader-shadowed", "CUDA's loader comes before the system's."),
    ("variable-ignored", "A variable is set that this loader does not read."),
    ("variable-misread", "`OCL_ICD_VENDORS` has a form that this loader does not take."),
    (
        "vendors-folder-unreadable",
        "The folder of `.icd` files is closed to this user, or a variable names one that is gone.",
    ),
    ("drivers-hidden", "The loader reads another folder than the one with the drivers."),
    ("conda-hides-drivers", "conda's loader reads only its environment's folder."),
    ("flatpak-sandbox", "Flatpak hides the host's drivers."),
    ("no-driver", "There is no `.icd` file, so no driver is registered."),
    (
        "driver-not-registered",
        "A driver's library is installed without its `.icd` file, as in NVIDIA's containers.",
    ),
    ("driver-registered-twice", "ocl-icd lists a driver's devices twice."),
    ("icd-unreadable", "An `.icd` file is closed to this user, or is a link to nothing."),
    ("icd-empty", "An `.icd` file names no library."),
    ("icd-malformed", "An `.icd` file has CRLF, a blank, a byte-order mark or a second line."),
    ("library-missing", "The library that an `.icd` file names is gone."),
    (
        "library-denied",
        "A driver's library, or one that it needs, is behind a folder that this user may not \
        enter.",
    ),
    ("library-not-on-path", "A driver's library lies in a folder that the linker does not search."),
    ("library-invalid", "A driver's file is no shared library, or cannot be read."),
    ("wrong-architecture", "A driver is for another processor or word size."),
    ("dependency-missing", "A driver needs a library that the linker does not find."),
    ("load-failed", "A driver cannot be loaded, as for a missing symbol."),
    ("not-a-driver", "A registered library has no `clIcdGetPlatformIDsKHR`."),
    ("driver-rejected", "A driver offers a platform that the loader turns down."),
    (
        "driver-crashed",
        "A driver crashes when it is asked for its devices, or runs a small kernel.",
    ),
    ("driver-exited", "A driver calls `exit`."),
    ("driver-hung", "A call to a driver does not return within `--timeout`."),
    ("old-libstdcxx", "A driver needs a newer libstdc++ than the one that is loaded before it."),
    ("drivers-clash", "Drivers work alone and not together."),
    ("rusticl-not-enabled", "`RUSTICL_ENABLE` does not name the GPU's Mesa driver."),
    ("pocl-cache", "PoCL cannot write its cache, or that disk is full."),
    ("kernel-failed", "A device cannot build or run a small kernel, or gives a wrong result."),
    ("driver-without-device", "A driver loads and finds nothing to serve."),
    ("no-device", "Nothing works, and no other error says why."),
    ("no-kernel-module", "No kernel driver is bound to the GPU."),
    ("device-node-missing", "A GPU's node in `/dev` is absent, as in a container."),
    (
        "device-node-denied",
        "This user may not open a GPU's node in `/dev`, so OpenCL works only as root.",
    ),
    ("gpu-hidden", "A variable such as `CUDA_VISIBLE_DEVICES` leaves no GPU."),
    ("nvidia-uvm", "`nvidia_uvm` is not loaded, or is stuck after a suspend."),
    ("nvidia-version-mismatch", "NVIDIA's kernel module and library differ in version."),
    ("nvidia-jetson", "NVIDIA offers no OpenCL on a Jetson."),
    ("wsl-nvidia", "NVIDIA offers no OpenCL under WSL 2."),
    ("amd-polaris", "ROCm no longer serves the Radeon RX 400 and 500 series."),
    ("amd-not-in-kfd", "The kernel refused the GPU for compute, usually for lack of PCIe atomics."),
    ("intel-legacy-gpu", "Intel's runtime dropped Gen8 to Gen11 in release 24.35."),
    (
        "intel-runtime-too-old",
        "Intel's runtime does not know the GPU, or is older than 24.13 on Linux 6.8 or later.",
    ),
    (
        "intel-compiler-mismatch",
        "Intel's runtime cannot load its compiler library, or does not match it.",
    ),
    ("gpu-not-served", "A GPU has no OpenCL driver, or its driver does not show it."),
];

const VERIFY: &[(&str, &str)] = &[
    ("wrong-launch", "A device gives wrong values in the simplest launch."),
    ("wrong-transfer", "A device gives wrong bytes in a transfer of a buffer."),
    ("wrong-arithmetic", "A device gives wrong results in arithmetic."),
    ("wrong-local-memory", "A device gives wrong values with local memory and barriers."),
    ("wrong-atomics", "A device gives wrong values with atomics."),
    ("wrong-image-query", "A kernel gets wrong answers about an image, such as its width."),
    ("wrong-image-transfer", "A device gives wrong pixels in a transfer of an image."),
    ("wrong-image-read", "A kernel reads wrong pixels from an image."),
    ("wrong-image-write", "A kernel writes wrong pixels to an image."),
    ("wrong-sampling", "A kernel gets wrong pixels through a sampler."),
    ("call-failed", "The driver has refused a valid call or program."),
    ("crash", "The driver has ended the process during a check."),
    ("hang", "The driver has not finished a check in time."),
    ("device-unusable", "No check could start, as when no context can be made."),
    ("device-stuck", "Three checks in a row hung, so the rest were left out."),
    ("no-compiler", "The device has no compiler, so no kernel was run."),
    ("no-images", "The device has no images, so none were checked."),
    ("formats-not-checked", "There is no reference for some of the device's image formats."),
];
