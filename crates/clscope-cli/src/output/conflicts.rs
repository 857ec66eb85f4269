//! Refuses an output that would destroy something: an input, another output, a program or source.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use same_file::Handle;

use super::file::{follow_links, is_descriptor};

/// How programs begin: ELF, Mach-O (three forms, the last shared with Java), PE, a static library,
/// SPIR-V, LLVM bitcode, WebAssembly and a script.
const PROGRAM_STARTS: [&[u8]; 11] = [
    b"\x7fELF",
    b"\xce\xfa\xed\xfe",
    b"\xcf\xfa\xed\xfe",
    b"\xca\xfe\xba\xbe",
    b"MZ\x90\0",
    b"MZx\0",
    b"!<arch>\n",
    b"\x03\x02\x23\x07",
    b"BC\xc0\xde",
    b"\0asm",
    b"#!",
];

/// No report has such an ending. `build -o *.cl` would otherwise cost the first file.
const SOURCE_ENDINGS: [&str; 11] =
    ["cl", "clcpp", "c", "cc", "cpp", "cxx", "h", "hpp", "py", "rs", "java"];

/// The files that one command is going to write.
#[derive(Default)]
pub(crate) struct Outputs(Vec<Target>);

struct Target {
    flag: &'static str,
    path: PathBuf,
    identity: Identity,
}

impl Outputs {
    /// Adds the file that the user has named with `flag`.
    pub(crate) fn add(&mut self, flag: &'static str, path: &Path) -> Result<()> {
        self.add_whatever_it_holds(flag, path)?;
        match precious_contents(path) {
            Some(contents) => {
                bail!("{flag} would overwrite {}, which is {contents}", path.display())
            }
            None => Ok(()),
        }
    }

    /// Adds a file whose name clscope has made up. It may hold an earlier build's binary or source,
    /// but those are neither links nor executable.
    pub(crate) fn add_generated(&mut self, flag: &'static str, path: &Path) -> Result<()> {
        if path.is_symlink() || is_executable(path) {
            self.add(flag, path)
        } else {
            self.add_whatever_it_holds(flag, path)
        }
    }

    fn add_whatever_it_holds(&mut self, flag: &'static str, path: &Path) -> Result<()> {
        let Some(identity) = Identity::of(path) else { return Ok(()) };
        let new = Target { flag, path: path.to_owned(), identity };
        // Whatever is sent to a descriptor is appended, so those can share a file.
        let appends = |target: &Target| is_descriptor(&target.path);
        for old in self.0.iter().filter(|old| !(appends(old) && appends(&new))) {
            let another = if old.flag == flag { "another " } else { "" };
            new.keep_off(&old.identity, &format!("the file of {another}{}", old.flag))?;
        }
        new.keep_off(&Identity::of_stream(Handle::stdin()), "standard input")?;
        if !appends(&new) {
            new.keep_off(&Identity::of_stream(Handle::stdout()), "standard output")?;
            new.keep_off(&Identity::of_stream(Handle::stderr()), "standard error")?;
        }
        self.0.push(new);
        Ok(())
    }

    /// Fails if an output is one of `files`. `role` says what they are, as in "an input".
    pub(crate) fn protect(
        &self,
        role: &str,
        files: impl IntoIterator<Item: AsRef<Path>>,
    ) -> Result<()> {
        if self.0.is_empty() {
            return Ok(());
        }
        for file in files.into_iter().filter_map(|file| Identity::of(file.as_ref())) {
            self.0.iter().try_for_each(|target| target.keep_off(&file, role))?;
        }
        Ok(())
    }
}

impl Target {
    fn keep_off(&self, other: &Identity, role: &str) -> Result<()> {
        if self.identity.is_same_as(other) {
            bail!("{} would overwrite {}, which is {role}", self.flag, self.path.display());
        }
        Ok(())
    }
}

/// What tells one file from another, whatever links lead to it.
struct Identity {
    /// This also serves for a file that does not exist yet.
    real_path: Option<PathBuf>,
    /// This also sees through hard links.
    handle: Option<Handle>,
}

impl Identity {
    /// `None` for a folder, a pipe or a device, where writing replaces nothing.
    fn of(path: &Path) -> Option<Self> {
        let is_special = fs::metadata(path).is_ok_and(|found| !found.is_file());
        (!is_special).then(|| Self {
            real_path: follow_links(path).ok(),
            handle: Handle::from_path(path).ok(),
        })
    }

    fn of_stream(handle: io::Result<Handle>) -> Self {
        Self { real_path: None, handle: handle.ok() }
    }

    fn is_same_as(&self, other: &Self) -> bool {
        self.real_path.is_some() && self.real_path == other.real_path
            || self.handle.is_some() && self.handle == other.handle
    }
}

#[cfg(unix)]
fn is_executable(path: &Path) -> bool {
    use std::os::unix::fs::MetadataExt;
    fs::metadata(path).is_ok_and(|found| found.mode() & 0o111 != 0)
}

#[cfg(not(unix))]
fn is_executable(_: &Path) -> bool {
    false
}

/// What an existing file holds, if it is something that no report may replace.
fn precious_contents(path: &Path) -> Option<&'static str> {
    fs::metadata(path).ok().filter(|found| found.is_file() && !is_descriptor(path))?;
    let mut start = Vec::new();
    // A file that cannot be read is judged by its name alone.
    let _ = File::open(path).and_then(|file| file.take(8).read_to_end(&mut start));
    if PROGRAM_STARTS.iter().any(|magic| start.starts_with(magic)) {
        return Some("a program");
    }
    let real_path = follow_links(path).ok()?;
    SOURCE_ENDINGS.contains(&real_path.extension()?.to_str()?).then_some("source code")
}
