//! Finds the loader that the program would have used, had we not taken its name.

use std::path::{Path, PathBuf};

use super::dynamic::Library;
use crate::command::Command;
use crate::wire::{Module, SETTINGS_FILE, Settings};

const NAME: &str = "libOpenCL.so.1";

pub(super) struct Loader {
    pub(super) path: PathBuf,
    library: Library,
}

impl Loader {
    pub(super) fn open(settings: &Settings, modules: &[Module], caller: u64) -> Option<Self> {
        let candidates = if settings.loader_is_forced {
            settings.loader.iter().cloned().collect()
        } else {
            candidates(settings, modules, caller)
        };
        // A run inside a run has two interposers, each of which would call the other for ever.
        let is_real = |path: &PathBuf| !path.with_file_name(SETTINGS_FILE).exists();
        candidates.into_iter().filter(is_real).find_map(|path| {
            let library = Library::open(&path)?;
            let first = library.symbol(Command::GetPlatformIDs.name())?;
            let own = Self::open as *const () as u64;
            let is_own = |module: &Module| module.contains(own) && module.contains(first as u64);
            (!modules.iter().any(is_own)).then_some(Self { path, library })
        })
    }

    /// The address of the loader's function, or 0 if it has none.
    pub(super) fn function(&self, command: Command) -> usize {
        self.library.symbol(command.name()).unwrap_or(0)
    }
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
    brought.chain(inside(own)).chain(settings.loader.clone()).chain(inside(system)).collect()
}

fn is_loader(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    name.starts_with("libOpenCL.so") || name.starts_with("libOpenCL-")
}

fn is_system(folder: &Path) -> bool {
    ["/lib", "/lib64", "/usr/lib", "/usr/lib64"].iter().any(|root| folder.starts_with(root))
}
