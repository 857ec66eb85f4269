//! Writes files so that a failure, or Ctrl-C, leaves no half of one.

use std::fs;
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use clscope_host::os::interruption::DeferredSignals;
use tempfile::NamedTempFile;

use super::unless_closed;

fn cannot_write(path: &Path) -> String {
    format!("cannot write {}", path.display())
}

/// Opens a file to be written where it is. One of our own descriptors keeps what it has been given.
fn open_in_place(path: &Path) -> io::Result<fs::File> {
    if is_descriptor(path) {
        fs::File::options().append(true).open(path)
    } else {
        fs::File::create(path)
    }
}

pub(super) fn is_descriptor(path: &Path) -> bool {
    ["/dev/stdout", "/dev/stderr", "/dev/fd", "/proc/self/fd"]
        .iter()
        .any(|name| path.starts_with(name))
}

/// The absolute path that a write to `path` reaches. Only its folder has to exist.
pub(super) fn follow_links(path: &Path) -> io::Result<PathBuf> {
    const MOST_LINKS: usize = 40;
    let mut path = std::path::absolute(path)?;
    for _ in 0..MOST_LINKS {
        let (Some(folder), Some(name)) = (path.parent(), path.file_name()) else { break };
        match fs::read_link(&path) {
            Ok(target) => path = folder.join(target),
            Err(_) => return Ok(fs::canonicalize(folder)?.join(name)),
        }
    }
    fs::canonicalize(path)
}

/// Writes a file so that it holds either its old contents or all of the new.
pub(crate) fn replace_file(path: &Path, contents: &[u8]) -> Result<()> {
    try_replace(path, contents).with_context(|| cannot_write(path))
}

/// Fails now, changing nothing, if [`replace_file`] would fail later for its path.
pub(crate) fn check_replaceable(path: &Path) -> Result<()> {
    stage(path).map(drop).with_context(|| cannot_write(path))
}

/// A file that is written bit by bit, and takes the place of any old one only once it is whole.
#[cfg(target_os = "linux")]
pub(crate) struct Replacement {
    path: PathBuf,
    staged: Option<Staged>,
}

#[cfg(target_os = "linux")]
impl Replacement {
    pub(crate) fn begin(path: &Path) -> Result<Self> {
        let staged = stage(path).with_context(|| cannot_write(path))?;
        Ok(Self { path: path.to_owned(), staged })
    }

    pub(crate) fn path(&self) -> &Path {
        &self.path
    }

    pub(crate) fn writer(&self) -> Result<fs::File> {
        let file = match &self.staged {
            Some(staged) => staged.file.as_file().try_clone(),
            None => open_in_place(&self.path),
        };
        file.with_context(|| cannot_write(&self.path))
    }

    pub(crate) fn commit(self) -> Result<()> {
        let moved = self.staged.map_or(Ok(()), Staged::commit);
        moved.with_context(|| cannot_write(&self.path))
    }
}

/// A file that can be read as it grows. It is made or emptied by the first write or flush.
#[cfg(target_os = "linux")]
pub(crate) struct LazyFile {
    path: PathBuf,
    file: Option<fs::File>,
    is_private: bool,
}

#[cfg(target_os = "linux")]
impl LazyFile {
    /// Fails now, changing nothing, if the file cannot be written.
    pub(crate) fn new(path: &Path) -> Result<Self> {
        let file = match fs::metadata(path) {
            Ok(old) if old.is_file() => fs::File::options().write(true).open(path).map(|_| None),
            // Opening a pipe or a device destroys nothing.
            Ok(_) => open_in_place(path).map(Some),
            Err(_) => stage(path).map(|_| None),
        };
        let file = file.with_context(|| cannot_write(path))?;
        Ok(Self { path: path.to_owned(), file, is_private: false })
    }

    /// Only its owner will be able to read it.
    pub(crate) fn private(self) -> Self {
        Self { is_private: true, ..self }
    }

    fn create(&self) -> io::Result<fs::File> {
        use std::os::unix::fs::{OpenOptionsExt, PermissionsExt};

        if !self.is_private {
            return open_in_place(&self.path);
        }
        let file = fs::File::options()
            .write(true)
            .create(true)
            .truncate(true)
            .mode(0o600)
            .open(&self.path)?;
        // An old file has kept its mode. Some file systems have none to set.
        let _ = file.set_permissions(fs::Permissions::from_mode(0o600));
        Ok(file)
    }

    fn open(&mut self) -> io::Result<&mut fs::File> {
        let file = self.file.take().map_or_else(|| self.create(), Ok)?;
        Ok(self.file.insert(file))
    }
}

#[cfg(target_os = "linux")]
impl Write for LazyFile {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.open()?.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.open()?.flush()
    }
}

fn try_replace(path: &Path, contents: &[u8]) -> io::Result<()> {
    let Some(staged) = stage(path)? else {
        return unless_closed(open_in_place(path)?.write_all(contents));
    };
    staged.file.as_file().write_all(contents)?;
    staged.commit()
}

/// A new file, and the path whose place it is to take.
struct Staged {
    file: NamedTempFile,
    target: PathBuf,
    _until_removed: DeferredSignals,
}

impl Staged {
    fn commit(self) -> io::Result<()> {
        // A network's disk may not say that it is full until now.
        self.file.as_file().sync_all()?;
        self.file.persist(self.target).map(drop).map_err(|failure| failure.error)
    }
}

/// There is nothing to stage for such as /dev/null or a pipe, which must be written where they are.
fn stage(path: &Path) -> io::Result<Option<Staged>> {
    let old = fs::metadata(path).ok();
    match &old {
        Some(old) if old.is_dir() => return Err(ErrorKind::IsADirectory.into()),
        Some(old) if !old.is_file() || is_descriptor(path) => return Ok(None),
        None if path.to_string_lossy().ends_with(std::path::is_separator) => {
            return Err(ErrorKind::NotFound.into());
        }
        _ => {}
    }
    if old.is_some() {
        // Renaming needs no right to write the file, but a read-only one is meant to stay.
        fs::OpenOptions::new().write(true).open(path)?;
    }
    // A link stays a link, and its target is replaced.
    let path = follow_links(path)?;
    let folder = path.parent().unwrap_or(Path::new(""));
    // Made by `File`, the new one gets the usual permissions, not a temporary file's.
    let create = |path: &Path| fs::File::create_new(path);
    let signals = DeferredSignals::new();
    let new = tempfile::Builder::new().prefix(".clscope-").make_in(folder, create)?;
    if let Some(old) = old {
        new.as_file().set_permissions(old.permissions())?;
    }
    Ok(Some(Staged { file: new, target: path, _until_removed: signals }))
}
