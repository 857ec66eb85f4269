//! Keeps the small kernel out of the drivers' caches, so that `doctor` leaves nothing behind.

use std::env;
use std::ffi::OsString;
use std::path::{Path, PathBuf};

use tempfile::TempDir;

use crate::os::interruption::DeferredSignals;
use crate::os::process::{has_room, private_folder};
use crate::os::system;
use crate::os::variables::Variables;

const POCL_CACHE: &str = "POCL_CACHE_DIR";

/// Lasts as long as the drivers run.
pub(super) struct Caches {
    /// PoCL's own folder, when this user cannot write there or its disk is full.
    pub(super) unwritable_for_pocl: Option<PathBuf>,
    scratch: Option<TempDir>,
    _until_removed: DeferredSignals,
}

impl Caches {
    pub(super) fn new(variables: &Variables) -> Self {
        let signals = DeferredSignals::new();
        let is_usable = |folder: &PathBuf| system::can_write_in(folder) && has_room(folder);
        let unwritable_for_pocl = Some(pocl_folder(variables)).filter(|it| !is_usable(it));
        // PoCL loads the kernels that it has compiled from its cache.
        let scratch =
            system::allows_code(&env::temp_dir()).then(private_folder).and_then(Result::ok);
        Self { unwritable_for_pocl, scratch, _until_removed: signals }
    }

    /// For the drivers. PoCL keeps a folder that it cannot use, so that it fails as for programs.
    pub(super) fn variables(&self) -> Vec<(&'static str, OsString)> {
        let mut variables = vec![
            ("CUDA_CACHE_DISABLE", "1".into()),
            ("MESA_SHADER_CACHE_DISABLE", "true".into()),
            ("NEO_CACHE_PERSISTENT", "0".into()),
            ("AMD_COMGR_CACHE", "0".into()),
        ];
        if let (Some(scratch), None) = (&self.scratch, &self.unwritable_for_pocl) {
            variables.push((POCL_CACHE, scratch.path().into()));
        }
        variables
    }
}

/// As in PoCL's `pocl_cache_init_topdir`.
fn pocl_folder(variables: &Variables) -> PathBuf {
    let under = |name, rest| Some(Path::new(variables.non_empty(name)?).join(rest));
    (variables.get(POCL_CACHE).map(PathBuf::from))
        .or_else(|| under("XDG_CACHE_HOME", "pocl/kcache"))
        .or_else(|| under("HOME", ".cache/pocl/kcache"))
        .unwrap_or_else(|| "/tmp/pocl/kcache".into())
}
