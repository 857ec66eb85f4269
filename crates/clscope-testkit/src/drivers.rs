//! The real drivers that need no GPU.

use std::fs;
use std::path::PathBuf;

/// A real driver.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Driver {
    /// The distribution's PoCL: 3.1 on Debian 12.
    Pocl,
    /// PoCL 7.1, from conda-forge.
    Pocl7,
    /// Intel's CPU runtime, from conda-forge.
    Intel,
    /// Mesa's rusticl on llvmpipe.
    Rusticl,
    /// The Oclgrind simulator.
    Oclgrind,
    /// Mesa's Clover, a platform with no device.
    Clover,
}

impl Driver {
    /// Those that have a device.
    pub const ALL: [Self; 5] =
        [Self::Pocl, Self::Pocl7, Self::Intel, Self::Rusticl, Self::Oclgrind];

    /// The library, as its `.icd` file names it.
    pub fn library(self) -> String {
        let system = PathBuf::from("/etc/OpenCL/vendors");
        let conda = |name| {
            let attribute = "#[test_on(DRIVER, ...)] or #[test_with(conda_forge)]";
            crate::assert_test_is_named(&["on_pocl7", "on_intel", "with_conda_forge"], attribute);
            crate::tools().join(name).join("etc/OpenCL/vendors")
        };
        let file = match self {
            Self::Pocl => system.join("pocl.icd"),
            Self::Rusticl => system.join("rusticl.icd"),
            Self::Clover => system.join("mesa.icd"),
            Self::Pocl7 => conda("pocl7").join("pocl.icd"),
            Self::Intel => conda("intel").join("intel-ocl-cpu.icd"),
            Self::Oclgrind => PathBuf::from("/usr/lib/oclgrind/liboclgrind-rt-icd.so"),
        };
        assert!(file.exists(), "{} is missing: run scripts/setup-tests", file.display());
        match self {
            Self::Oclgrind => file.display().to_string(),
            _ => fs::read_to_string(file).unwrap().trim().to_owned(),
        }
    }

    /// The variables that it needs, or that make it quicker.
    pub fn variables(self) -> &'static [(&'static str, &'static str)] {
        match self {
            Self::Rusticl => &[("RUSTICL_ENABLE", "llvmpipe")],
            Self::Pocl | Self::Pocl7 => &[("POCL_WORK_GROUP_SPECIALIZATION", "0")],
            _ => &[],
        }
    }
}
