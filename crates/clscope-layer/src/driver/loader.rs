//! Finds the loader that the program would have used without us.

use std::os::unix::ffi::OsStrExt;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use clscope_protocol::{Module, Settings};
use clscope_spec::function::Function;

use crate::sys::linker::{self, Library};

const NAME: &str = "libOpenCL.so.1";

/// The loader behind our entry points.
static CHOSEN: OnceLock<Loader> = OnceLock::new();

pub(crate) struct Loader {
    pub(crate) module: Module,
    pub(crate) library: Library,
}

impl Loader {
    /// `caller` is an address in the code that has made the first call.
    pub(crate) fn get(settings: &Settings, caller: u64) -> Option<&'static Self> {
        if let Some(chosen) = Self::chosen() {
            return Some(chosen);
        }
        let candidates = if settings.loader_is_forced {
            settings.loader.iter().map(PathBuf::from).collect()
        } else {
            candidates(settings, &linker::modules(), caller)
        };
        candidates.iter().find_map(|path| Self::offer(path))
    }

    pub(crate) fn chosen() -> Option<&'static Self> {
        CHOSEN.get()
    }

    /// Chooses the loader at `path`, unless one has been chosen. Returns the chosen one.
    pub(crate) fn offer(path: &Path) -> Option<&'static Self> {
        let library = Library::open(path)?;
        let module = linker::module_at(library.symbol(Function::GetPlatformIDs.name())? as u64)?;
        // A stand-in, of this run or of one around it, would call us back.
        let is_real = !is_stand_in(&library);
        is_real.then(|| CHOSEN.get_or_init(|| Self { module, library }))
    }

    pub(crate) fn function(&self, function: Function) -> Option<usize> {
        self.library.symbol(function.name())
    }
}

/// A stand-in needs an interposer, in which this finds the entry points under their own names.
pub(crate) fn is_stand_in(library: &Library) -> bool {
    library.symbol("clscope_clGetPlatformIDs").is_some()
}

/// In order: a loader that is in the process, by the program's `RPATH` or under another name as
/// in Python wheels; one on its search path; the one that the linker's cache gave the supervisor;
/// the system's.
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
    let cached = settings.loader.clone().map(PathBuf::from);
    brought.chain(inside(own)).chain(cached).chain(inside(system)).collect()
}

/// Whether a library has a loader's name.
pub(crate) fn is_loader(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().as_bytes();
    name.starts_with(b"libOpenCL.so")
        || name.starts_with(b"libOpenCL-")
        || is_oclgrind_runtime(path)
}

/// Whether it is the library that the `oclgrind` command preloads, to take the loader's place.
pub(crate) fn is_oclgrind_runtime(path: &Path) -> bool {
    path.file_name().is_some_and(|name| name == "liboclgrind-rt.so")
}

fn is_system(folder: &Path) -> bool {
    ["/lib", "/lib64", "/usr/lib", "/usr/lib64"].iter().any(|root| folder.starts_with(root))
}
