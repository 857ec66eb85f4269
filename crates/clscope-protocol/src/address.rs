//! The layout of a run's folder, from which the interposer learns how to reach the supervisor.
//!
//! ```text
//! clscope-XXXXXX/       anyone may enter it, and only its owner list it
//!   socket              anyone may connect, and is served only with the key
//!   lib/                the stand-in for the loader; only for the owner
//!   UID-SECRET/         its name is the key, which only the program's environment shows
//!     libclscope.so     the interposer
//! ```
//!
//! So a program is still followed after it has changed its user, and no other program can pose as it.

use std::ffi::OsStr;
use std::io;
use std::os::linux::net::SocketAddrExt;
use std::os::unix::ffi::OsStrExt;
use std::os::unix::net::SocketAddr;
use std::path::{Path, PathBuf};

/// The file name of the interposer.
pub const INTERPOSER: &str = "libclscope.so";

const SOCKET: &str = "socket";
const STAND_IN_FOLDER: &str = "lib";

/// Where a run's supervisor is.
#[derive(Clone, Debug)]
pub struct Address {
    folder: PathBuf,
    key: String,
}

impl Address {
    /// The address of a supervisor that runs as the user `owner`.
    pub fn new(folder: PathBuf, owner: u32, secret: u128) -> Self {
        Self { folder, key: format!("{owner}-{secret:x}") }
    }

    /// The address that the interposer at this path belongs to.
    pub fn of_interposer(path: &Path) -> Option<Self> {
        // A process that has lost `LD_PRELOAD` comes by a link in the stand-in's folder.
        let path = path.read_link().unwrap_or_else(|_| path.into());
        let key = path.parent().filter(|_| path.ends_with(INTERPOSER))?;
        Some(Self { folder: key.parent()?.into(), key: key.file_name()?.to_str()?.into() })
    }

    /// What each request begins with.
    pub fn key(&self) -> &str {
        &self.key
    }

    /// The supervisor's user.
    pub fn owner(&self) -> Option<u32> {
        self.key.split_once('-')?.0.parse().ok()
    }

    /// The interposer's file.
    pub fn interposer(&self) -> PathBuf {
        self.folder.join(&self.key).join(INTERPOSER)
    }

    /// The folder for the program's library path.
    pub fn stand_in_folder(&self) -> PathBuf {
        self.folder.join(STAND_IN_FOLDER)
    }

    /// The socket in the folder, which works from another network namespace.
    pub fn socket(&self) -> PathBuf {
        self.folder.join(SOCKET)
    }

    /// The socket without a file, which works after `chroot`.
    pub fn abstract_socket(&self) -> io::Result<SocketAddr> {
        SocketAddr::from_abstract_name(self.folder.file_name().map_or(&[][..], OsStr::as_bytes))
    }
}

#[cfg(test)]
mod tests {
    use super::Address;

    #[test]
    fn the_interposer_s_path_gives_the_whole_address() {
        let made = Address::new("/tmp/clscope-a1".into(), 1000, 0xbeef);
        let read = Address::of_interposer(&made.interposer()).unwrap();
        assert_eq!(
            (read.key(), read.owner(), read.socket()),
            (made.key(), Some(1000), made.socket())
        );
        assert!(Address::of_interposer("/usr/lib/libm.so.6".as_ref()).is_none());
    }
}
