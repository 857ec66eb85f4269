//! Finds the loader that the program would have used, had we not taken its name.

use std::os::unix::ffi::OsStrExt;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use super::dynamic::{self, Library};
use clscope_protocol::{Module, SETTINGS_FILE, Settings};
use clscope_spec::function::Function;

const NAME: &str = "libOpenCL.so.1";

/// The one loader that we stand in for.
static CHOSEN: OnceLock<Loader> = OnceLock::new();

pub(super) struct Loader {
    pub(super) path: PathBuf,
    library: Library,
}

impl Loader {
    /// `caller` is an address in the code that has made the first call.
    pub(super) fn get(settings: &Settings, caller: u64) -> Option<&'static Self> {
        if let Some(chosen) = CHOSEN.get() {
            return Some(chosen);
        }
        let candidates = if settings.loader_is_forced {
            settings.loader.iter().map(PathBuf::from).collect()
        } else {
            candidates(settings, &dynamic::modules(), caller)
        };
        let found = candidates.iter().find_map(|path| Self::open(path))?;
        Some(CHOSEN.get_or_init(|| found))
    }

    fn open(path: &Path) -> Option<Self> {
        let library = Library::open(path)?;
        let first = library.symbol(Function::GetPlatformIDs.name())? as u64;
        let owner = dynamic::modules().into_iter().find(|module| module.contains(first))?;
        // That may be us, or in a run inside a run the other interposer, which would call us back.
        let is_real =
            !owner.path.with_file_name(SETTINGS_FILE).exists() && owner != dynamic::own_module();
        is_real.then_some(Self { path: owner.path, library })
    }

    /// The address of the loader's function, or 0 if it has none.
    pub(super) fn function(&self, function: Function) -> usize {
        self.library.symbol(function.name()).unwrap_or(0)
    }
}

/// Whether we stand in for this library, which the program is about to open. We do for the first
/// loader only: a second may well be a driver by that name.
#[cfg(target_arch = "x86_64")]
pub(super) fn take_over(path: &Path) -> bool {
    let opened = Some(path).filter(|path| is_loader(path)).and_then(Loader::open);
    opened.is_some_and(|loader| {
        let function = loader.function(Function::GetPlatformIDs);
        CHOSEN.get_or_init(|| loader).function(Function::GetPlatformIDs) == function
    })
}

/// In order: a loader that the program has brought under another name, as Python wheels do; one
/// on its own search path; the one that the linker's cache gave the supervisor; the system's.
fn candidates(settings: &Settings, modules: &[Module], caller: u64) -> Vec<PathBuf> {
    let brought = modules.iter().map(|module| module.path.clone()).filter(|path| is_loader(path));
    let calling = modules.iter().skip(1).find(|module| module.contains(caller));
    let library = Library::loaded(calling.map(|module| &*module.path));
    let folders = library.map(|library| library.search_path()).unwrap_or_default();
    let own_count = folders.iter().rposition(|folder| !is_system(folder)).map_or(0, |at| at + 1);
    let (own, system) = folders.split_at(own_count);
    let inside = |folders: &[PathBuf]| -> Vec<_> {
        folders.iter().map(|folder| folder.join(NAME)).collect()
    };
    brought
        .chain(inside(own))
        .chain(settings.loader.clone().map(PathBuf::from))
        .chain(inside(system))
        .collect()
}

fn is_loader(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().as_bytes();
    name.starts_with(b"libOpenCL.so") || name.starts_with(b"libOpenCL-")
}

fn is_system(folder: &Path) -> bool {
    ["/lib", "/lib64", "/usr/lib", "/usr/lib64"].iter().any(|root| folder.starts_with(root))
}
