//! A choice of drivers for a child process.

use std::ffi::{OsStr, OsString};
use std::fs;
use std::path::Path;
use std::process::Command;

use tempfile::TempDir;

use crate::{Driver, Loader, Mock};

/// What would let the machine's own set-up into a test.
const CLEARED: [&str; 6] = [
    "OCL_ICD_FILENAMES",
    "OPENCL_VENDOR_PATH",
    "OPENCL_LAYERS",
    "CLSCOPE_LOADER",
    "RUSTICL_ENABLE",
    "COLUMNS",
];

/// A vendors folder, and the variables that go with it.
#[derive(Debug)]
pub struct Stack {
    vendors: TempDir,
    libraries: Vec<String>,
    variables: Vec<(OsString, OsString)>,
}

impl Stack {
    /// No driver at all.
    pub fn empty() -> Self {
        Self { vendors: TempDir::new().unwrap(), libraries: Vec::new(), variables: Vec::new() }
    }

    /// One real driver.
    pub fn of(driver: Driver) -> Self {
        Self::empty().with(driver)
    }

    /// One mock driver.
    pub fn of_mock(mock: &Mock) -> Self {
        Self::empty().with_mock(mock)
    }

    /// Adds a real driver.
    pub fn with(self, driver: Driver) -> Self {
        let stack = self.with_library(&driver.library());
        driver.variables().iter().fold(stack, |stack, (name, value)| stack.env(name, value))
    }

    /// Adds a mock driver.
    pub fn with_mock(self, mock: &Mock) -> Self {
        self.with_library(&mock.build().display().to_string())
    }

    /// Adds an `.icd` file that names `library`.
    pub fn with_library(mut self, library: &str) -> Self {
        let file = self.vendors().join(format!("{:02}.icd", self.libraries.len()));
        fs::write(file, format!("{library}\n")).unwrap();
        self.libraries.push(library.to_owned());
        self
    }

    /// Puts a loader before the system's, for every program.
    pub fn under(self, loader: Loader) -> Self {
        match loader.folder() {
            Some(folder) => self.env("LD_LIBRARY_PATH", folder),
            None => self,
        }
    }

    /// Sets a variable.
    pub fn env(mut self, name: impl AsRef<OsStr>, value: impl AsRef<OsStr>) -> Self {
        self.variables.push((name.as_ref().into(), value.as_ref().into()));
        self
    }

    /// Has clscope and the program keep their caches in `folder`. PoCL's stays shared between tests,
    /// which saves compiling the same kernels in each.
    pub fn caching_in(self, folder: impl AsRef<OsStr>) -> Self {
        let shared = std::env::current_exe().unwrap().with_file_name("pocl-cache");
        self.env("XDG_CACHE_HOME", folder).env("POCL_CACHE_DIR", shared)
    }

    /// The vendors folder.
    pub fn vendors(&self) -> &Path {
        self.vendors.path()
    }

    /// A command that sees these drivers and no others, for as long as the stack lives.
    pub fn command(&self, program: impl AsRef<OsStr>) -> Command {
        let mut command = Command::new(program);
        for name in CLEARED {
            command.env_remove(name);
        }
        // CUDA's loader joins the folder and a file's name with nothing between.
        command
            .env("OCL_ICD_VENDORS", self.vendors().join(""))
            .envs(self.variables.iter().cloned());
        command
    }
}
