//! The private folder of one run: the interposer, its settings, the socket and the rings.

use std::ffi::{CString, OsString};
use std::fs::{self, File, Permissions};
use std::os::fd::AsRawFd;
use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::{MetadataExt, PermissionsExt, symlink};
use std::os::unix::net::UnixListener;
use std::path::{Path, PathBuf};
use std::{env, io, mem};

use clscope_protocol::injection::TALLY_FILE;
use clscope_protocol::{MappedRing, SETTINGS_FILE, SOCKET_FILE, Settings, ThreadRing};
use clscope_spec::text;
use tempfile::TempDir;

use crate::Error;

const LIBRARY: &str = "libOpenCL.so.1";
/// The name that programs which open the loader themselves mostly ask for.
const DEVELOPMENT_NAME: &str = "libOpenCL.so";

/// For the library, and the rings of a few threads.
const LEAST_ROOM: u64 = 32 << 20;

/// Removed when dropped.
pub(crate) struct Folder {
    directory: TempDir,
    listener: UnixListener,
    rings: u64,
}

impl Folder {
    /// Tries each usual place for temporary files.
    pub(crate) fn create(settings: &Settings) -> Result<Self, Error> {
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
        let private = Permissions::from_mode(0o700);
        let directory =
            tempfile::Builder::new().prefix("clscope-").permissions(private).tempdir_in(place)?;
        let path = |name| directory.path().join(name);
        fs::write(path(LIBRARY), clscope_layer::LIBRARY)?;
        symlink(LIBRARY, path(DEVELOPMENT_NAME))?;
        fs::write(path(SETTINGS_FILE), clscope_protocol::encode(settings))?;
        if !settings.failures.is_empty() {
            fs::write(path(TALLY_FILE), vec![0; settings.failures.len() * size_of::<u64>()])?;
        }
        let listener = UnixListener::bind(path(SOCKET_FILE))?;
        listener.set_nonblocking(true)?;
        Ok(Self { directory, listener, rings: 0 })
    }

    pub(crate) fn listener(&self) -> &UnixListener {
        &self.listener
    }

    /// Preloading catches programs that link a loader under any name, and the search path those
    /// that open one. What the user has set stays, and the user's preloads stay first.
    pub(super) fn environment(&self) -> [(&'static str, OsString); 3] {
        let folder = self.directory.path();
        let mut preloads = list("LD_PRELOAD");
        // Inside another run, only one of the two can have the program.
        preloads.retain(|library| !library.with_file_name(SETTINGS_FILE).is_file());
        preloads.push(folder.join(LIBRARY));
        let library_path = [vec![folder.to_owned()], list("LD_LIBRARY_PATH")].concat();
        // AddressSanitizer refuses to start behind a preload, lest that replace `malloc`.
        let sanitizer = [vec!["verify_asan_link_order=0".into()], list("ASAN_OPTIONS")].concat();
        [("LD_PRELOAD", preloads), ("LD_LIBRARY_PATH", library_path), ("ASAN_OPTIONS", sanitizer)]
            .map(|(name, items)| (name, env::join_paths(items).expect("no item has a colon")))
    }

    /// The error says what a ring is, and where.
    pub(crate) fn create_ring(&mut self) -> Result<(PathBuf, MappedRing), String> {
        self.try_create_ring().map_err(|error| {
            let (size, folder) =
                (text::bytes(ThreadRing::BYTES as u64), self.directory.path().display());
            format!("a thread cannot have its {size} in {folder}, which TMPDIR can move: {error}")
        })
    }

    fn try_create_ring(&mut self) -> io::Result<(PathBuf, MappedRing)> {
        self.rings += 1;
        let path = self.directory.path().join(format!("ring-{}", self.rings));
        let file = File::create_new(&path)?;
        // On a full disk, touching a page of a sparse file would kill the program with SIGBUS.
        // SAFETY: the descriptor is open.
        match unsafe {
            libc::posix_fallocate(file.as_raw_fd(), 0, ThreadRing::BYTES as libc::off_t)
        } {
            0 => Ok((path, MappedRing::new(&file)?)),
            code => Err(io::Error::from_raw_os_error(code)),
        }
    }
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
    let name = CString::new(bytes)?;
    // SAFETY: the name is a C string, and the structure is made of integers.
    let disk = unsafe {
        let mut status: libc::statvfs = mem::zeroed();
        libc::statvfs(name.as_ptr(), &mut status);
        status
    };
    // Some file systems have no size.
    if disk.f_blocks > 0 && disk.f_bavail.saturating_mul(disk.f_frsize) < LEAST_ROOM {
        return Ok(Some(format!("it has less than {} free", text::bytes(LEAST_ROOM))));
    }
    Ok((disk.f_flag & libc::ST_NOEXEC != 0).then(|| "it is mounted noexec".into()))
}

/// Whoever owns a folder can rename its entries. So can whoever may write it, unless it is sticky.
fn is_open_to_others(folder: &fs::Metadata, system: u32) -> bool {
    // SAFETY: it has no arguments, and cannot fail.
    let user = unsafe { libc::geteuid() };
    let is_sticky = folder.mode() & libc::S_ISVTX != 0;
    let is_shared = folder.mode() & (libc::S_IWGRP | libc::S_IWOTH) != 0;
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
