//! What a program's file says about getting the interposer into it.

use std::env;
use std::ffi::OsStr;
use std::fs::{self, File};
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};

use object::elf::{DT_NEEDED, DT_RPATH};
use object::read::elf::{Dyn, ElfFile64};
use object::{Endianness, Object, ReadCache};

/// The file that a shell would run for this name.
pub(crate) fn find(program: &OsStr) -> Option<PathBuf> {
    if program.as_encoded_bytes().contains(&b'/') {
        return Some(program.into());
    }
    env::split_paths(&env::var_os("PATH")?)
        .map(|folder| folder.join(program))
        .find(|path| path.is_file())
}

/// What is certain to keep the interposer out of this executable.
pub(crate) fn obstacle(path: &Path) -> Option<&'static str> {
    let changes_user =
        fs::metadata(path).ok()?.permissions().mode() & (libc::S_ISUID | libc::S_ISGID);
    let data = ReadCache::new(File::open(path).ok()?);
    let file = object::File::parse(&data).ok()?;
    if !file.is_64() {
        Some("the program is 32-bit, and the interposer is 64-bit")
    } else if file.imports().ok()?.is_empty() {
        Some("the program is linked statically, so no library can be put into it")
    } else if changes_user != 0 {
        Some("the program is setuid or setgid, so the dynamic linker may ignore LD_PRELOAD")
    } else {
        None
    }
}

/// Whether it links a loader, and has an `RPATH` on which it may find one.
pub(super) fn links_loader_by_rpath(path: &Path) -> bool {
    let read = || {
        let data = ReadCache::new(File::open(path).ok()?);
        let file = ElfFile64::<Endianness, _>::parse(&data).ok()?;
        let (sections, endian) = (file.elf_section_table(), file.endian());
        let (entries, link) = sections.dynamic(endian, &data).ok()??;
        let strings = sections.strings(endian, &data, link).ok()?;
        let values = |tag| entries.iter().filter(move |entry| entry.tag32(endian) == Some(tag));
        let mut needed =
            values(DT_NEEDED).filter_map(|entry| strings.get(entry.val32(endian)?).ok());
        Some(values(DT_RPATH).next().is_some() && needed.any(|name| name == b"libOpenCL.so.1"))
    };
    read() == Some(true)
}
