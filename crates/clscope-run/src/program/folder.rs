//! The folder of one run: the interposer, the stand-in and the socket. Its layout is
//! that of [`Address`].

use std::cell::Cell;
use std::ffi::{OsStr, OsString};
use std::fs::{self, File, Permissions};
use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::{MetadataExt, PermissionsExt, symlink};
use std::os::unix::net::UnixListener;
use std::path::{Path, PathBuf};
use std::{env, io};

use clscope_protocol::{Address, INTERPOSER, MappedRing, Settings, ThreadRing};
use clscope_spec::text;
use rustix::fs::{MemfdFlags, Mode, StatVfsMountFlags};
use rustix::process::geteuid;
use rustix::rand::{GetRandomFlags, getrandom};
use tempfile::TempDir;

use super::{executable, loader, survivors};
use crate::error::Error;
use crate::inbox::Inbox;

/// For the libraries, with room to spare.
const LEAST_ROOM: u64 = 32 << 20;

const PREFIX: &str = "clscope-";
/// In a folder that a run has left behind, a link to its interposer.
const LEFT: &str = "left";

/// Removed when dropped.
pub(crate) struct Folder {
    directory: TempDir,
    address: Address,
    pub(crate) inbox: Inbox,
    counters: File,
    is_stand_in_preloaded: Cell<bool>,
}

impl Folder {
    /// Tries each usual place for temporary files.
    pub(crate) fn create(settings: &Settings) -> Result<Self, Error> {
        if clscope_layer::INTERPOSER.is_empty() {
            return Err(Error::Processor);
        }
        let variables = ["TMPDIR", "XDG_RUNTIME_DIR"].into_iter().filter_map(env::var_os);
        let places = variables.chain(["/tmp", "/dev/shm", "/var/tmp"].map(OsString::from));
        let mut reasons = Vec::new();
        for place in places.map(PathBuf::from) {
            match Self::create_in(&place, settings) {
                Ok(folder) => return Ok(folder),
                Err(error) => reasons.push(format!("{}: {error}", place.display())),
            }
        }
        Err(Error::NoFolder(reasons.join("; ")))
    }

    fn create_in(place: &Path, settings: &Settings) -> io::Result<Self> {
        let place = place.canonicalize()?;
        if let Some(reason) = unfit(&place)? {
            return Err(io::Error::other(reason));
        }
        let directory = tempfile::Builder::new().prefix(PREFIX).tempdir_in(place)?;
        let mut secret = [0; 16];
        getrandom(&mut secret, GetRandomFlags::empty())?;
        let address =
            Address::new(directory.path().into(), geteuid().as_raw(), u128::from_ne_bytes(secret));
        // Each mode is set outright, whatever the umask.
        let permit = |path: &Path, mode| fs::set_permissions(path, Permissions::from_mode(mode));
        permit(directory.path(), 0o711)?;
        let (interposer, stand_ins) = (address.interposer(), address.stand_in_folder());
        for (folder, mode) in [(&interposer.with_file_name(""), 0o755), (&stand_ins, 0o700)] {
            fs::create_dir(folder).and_then(|()| permit(folder, mode))?;
        }
        fs::write(&interposer, clscope_layer::INTERPOSER)
            .and_then(|()| permit(&interposer, 0o644))?;
        // The stand-in needs it, in a process that has lost `LD_PRELOAD` too.
        symlink(&interposer, stand_ins.join(INTERPOSER))?;
        if let [first, others @ ..] = &loader::names()[..] {
            fs::write(stand_ins.join(first), clscope_layer::STAND_IN)?;
            others.iter().try_for_each(|name| symlink(first, stand_ins.join(name)))?;
        }
        let mut listeners = vec![UnixListener::bind(address.socket())?];
        permit(&address.socket(), 0o666)?;
        listeners.extend(UnixListener::bind_addr(&address.abstract_socket()?));
        let inbox = Inbox::new(listeners, address.key())?;
        let counters = shared_file(settings.shared_counters * size_of::<u64>())?;
        Ok(Self { directory, address, inbox, counters, is_stand_in_preloaded: Cell::new(false) })
    }

    pub(crate) fn address(&self) -> &Address {
        &self.address
    }

    /// Keeps what `LD_PRELOAD` names, for processes that outlive the run. Without it each program
    /// that they start would print a warning, and another user could put a library in its place.
    pub(crate) fn leave_libraries(&mut self) {
        let folder = self.directory.path();
        remove_left_folders(folder.parent().unwrap_or(folder));
        // A folder on the library path may be absent, and then programs find their own loader.
        if !self.is_stand_in_preloaded.get() {
            let _ = fs::remove_dir_all(self.address.stand_in_folder());
        }
        let _ = fs::remove_file(self.address.socket());
        let _ = symlink(self.address.interposer(), folder.join(LEFT));
        self.directory.disable_cleanup(true);
    }

    /// The file of the counters that all processes share.
    pub(crate) fn counters(&self) -> &File {
        &self.counters
    }

    /// The preload catches programs that link a loader under any name or look up its functions.
    /// The stand-in catches those that were linked against a loader without symbol versions.
    /// What the user has set stays, and the user's preloads stay first.
    pub(super) fn environment(&self, program: &OsStr) -> [(&'static str, OsString); 3] {
        let mut preloads = list("LD_PRELOAD");
        // Inside another run, only one of the two can have the program.
        preloads.retain(|library| !library.with_file_name(INTERPOSER).exists());
        preloads.push(self.address.interposer());
        // `RPATH` comes before the library path, but not before what is loaded already.
        let stand_in = self.address.stand_in_folder().join("libOpenCL.so.1");
        if stand_in.exists()
            && executable::find(program).is_some_and(|it| executable::links_loader_by_rpath(&it))
        {
            self.is_stand_in_preloaded.set(true);
            preloads.push(stand_in);
        }
        let library_path = [vec![self.address.stand_in_folder()], list("LD_LIBRARY_PATH")].concat();
        // AddressSanitizer refuses to start behind a preload, lest that replace `malloc`.
        let sanitizer = [vec!["verify_asan_link_order=0".into()], list("ASAN_OPTIONS")].concat();
        [("LD_PRELOAD", preloads), ("LD_LIBRARY_PATH", library_path), ("ASAN_OPTIONS", sanitizer)]
            .map(|(name, items)| (name, env::join_paths(items).expect("no item has a colon")))
    }
}

/// The error says what a ring is.
pub(crate) fn create_ring() -> Result<(File, MappedRing), String> {
    let file = shared_file(ThreadRing::BYTES);
    file.and_then(|file| MappedRing::new(&file).map(|ring| (file, ring))).map_err(|error| {
        let size = text::bytes(ThreadRing::BYTES as u64);
        format!("a thread cannot have its {size} of shared memory: {error}")
    })
}

/// Removes the folders that this user's earlier runs have left, once no process uses them.
fn remove_left_folders(place: &Path) {
    for entry in fs::read_dir(place).into_iter().flatten().flatten() {
        if entry.file_name().as_bytes().starts_with(PREFIX.as_bytes())
            && entry.metadata().is_ok_and(|it| it.is_dir() && it.uid() == geteuid().as_raw())
            && let Ok(interposer) = entry.path().join(LEFT).read_link()
            && !survivors::is_loaded_anywhere(interposer)
        {
            let _ = fs::remove_dir_all(entry.path());
        }
    }
}

/// A file of zeros in memory. One on a disk would be written back, and make the program's next
/// store to each page wait for the file system.
fn shared_file(length: usize) -> io::Result<File> {
    let file = File::from(rustix::fs::memfd_create(c"clscope", MemfdFlags::CLOEXEC)?);
    file.set_len(length.max(1) as u64)?;
    Ok(file)
}

/// The items of a variable, which colons part.
fn list(name: &str) -> Vec<PathBuf> {
    let value = env::var_os(name).filter(|value| !value.is_empty());
    value.map(|value| env::split_paths(&value).collect()).unwrap_or_default()
}

/// Why a library must not, or cannot, be loaded from under this canonical path.
fn unfit(place: &Path) -> io::Result<Option<String>> {
    let bytes = place.as_os_str().as_bytes();
    if bytes.iter().any(|byte| b" :;$".contains(byte)) {
        return Ok(Some("the dynamic linker would misread its name".into()));
    }
    // That is root, which in a container may go by another number.
    let system = fs::metadata("/")?.uid();
    for ancestor in place.ancestors() {
        if is_open_to_others(&fs::metadata(ancestor)?, system) {
            return Ok(Some(format!(
                "another user could replace what is in {}",
                ancestor.display()
            )));
        }
    }
    let disk = rustix::fs::statvfs(place)?;
    // Some file systems have no size.
    if disk.f_blocks > 0 && disk.f_bavail.saturating_mul(disk.f_frsize) < LEAST_ROOM {
        return Ok(Some(format!("it has less than {} free", text::bytes(LEAST_ROOM))));
    }
    Ok(disk.f_flag.contains(StatVfsMountFlags::NOEXEC).then(|| "it is mounted noexec".into()))
}

/// Whoever owns a folder can rename its entries. So can whoever may write it, unless it is sticky.
fn is_open_to_others(folder: &fs::Metadata, system: u32) -> bool {
    let (user, mode) = (geteuid().as_raw(), Mode::from_raw_mode(folder.mode()));
    let (is_sticky, is_shared) =
        (mode.contains(Mode::SVTX), mode.intersects(Mode::WGRP | Mode::WOTH));
    ![system, user].contains(&folder.uid()) || (is_shared && !is_sticky)
}

#[cfg(test)]
mod tests {
    use std::fs::{self, Permissions};
    use std::os::unix::fs::PermissionsExt;

    use super::unfit;

    #[test]
    fn a_place_is_unfit_if_others_could_rename_a_folder_above_it() {
        let top = tempfile::tempdir().unwrap();
        let place = top.path().canonicalize().unwrap().join("place");
        fs::create_dir(&place).unwrap();
        fs::set_permissions(&place, Permissions::from_mode(0o700)).unwrap();
        for (mode, is_fit) in [(0o755, true), (0o777, false), (0o775, false), (0o1777, true)] {
            fs::set_permissions(top.path(), Permissions::from_mode(mode)).unwrap();
            assert_eq!(unfit(&place).unwrap().is_none(), is_fit, "{mode:o}");
        }
    }
}
