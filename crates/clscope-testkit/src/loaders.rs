//! The real loaders, which differ in how they find drivers.

use std::path::PathBuf;

/// A real `libOpenCL.so.1`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Loader {
    /// The distribution's.
    OclIcd,
    /// Khronos', as Intel builds it.
    Khronos,
    /// The CUDA toolkit's.
    Cuda,
}

impl Loader {
    /// One of each kind.
    pub const ALL: [Self; 3] = [Self::OclIcd, Self::Khronos, Self::Cuda];

    /// The folder to put on the library path. The distribution's loader needs none.
    pub fn folder(self) -> Option<PathBuf> {
        let folder = crate::tools().join(match self {
            Self::OclIcd => return None,
            Self::Khronos => "khronos-loader",
            Self::Cuda => "cuda-loader",
        });
        let library = folder.join("libOpenCL.so.1");
        assert!(library.exists(), "{} is missing: run scripts/setup-tests", library.display());
        Some(folder)
    }
}

/// A loader for `CLSCOPE_LOADER`, with only the functions of OpenCL `version`: 10, 11 or 12.
pub fn old_loader(version: u32) -> PathBuf {
    let source = crate::root().join("crates/clscope-testkit/mock/old_loader.c");
    crate::compile_library(&source, &[&format!("-DVERSION={version}")])
}
