//! Where the dynamic linker finds shared libraries, and what their files say about them.

use std::ffi::{CStr, OsStr, OsString};
use std::fs::{self, File};
use std::io;
use std::os::unix::ffi::OsStrExt;
use std::path::{Path, PathBuf};

use object::read::elf::{Dyn, FileHeader};
use object::{Architecture, Endianness, Object, ReadCache, ReadRef, elf};
use procfs::process::{MMapPath, Process};

use crate::os::variables::Variables;

/// Searched after the cache, as is the folder of libc, which Debian names after the architecture.
const DEFAULT_FOLDERS: [&str; 4] = ["/lib64", "/usr/lib64", "/lib", "/usr/lib"];
/// Where vendors' installers put libraries, beside the folders under `/opt`.
const VENDOR_FOLDERS: [&str; 6] = [
    "/usr/local/lib",
    "/usr/local/lib64",
    "/usr/local/nvidia/lib64",
    "/usr/lib/intel-opencl",
    "/usr/lib64/intel-opencl",
    "/usr/lib/x86_64-linux-gnu/intel-opencl",
];
/// Below each folder of `/opt`, `$ROCM_PATH` and `$CONDA_PREFIX`.
const PREFIX_FOLDERS: [&str; 5] =
    ["lib", "lib64", "lib/x86_64-linux-gnu", "opencl/lib", "oneapi/compiler/latest/lib"];

/// The places where a library is looked for.
pub(crate) struct Search {
    library_path: Vec<PathBuf>,
    cache: Vec<PathBuf>,
    defaults: Vec<PathBuf>,
    unsearched: Vec<PathBuf>,
}

/// What a file holds, as far as loading it goes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Content {
    Unreadable(io::ErrorKind),
    NotElf,
    /// Code for another processor or word size, which is named.
    Foreign(String),
    Native {
        needed: Vec<OsString>,
        run_path: Vec<PathBuf>,
    },
}

impl Search {
    pub(crate) fn new(variables: &Variables) -> Self {
        let mut prefixes = super::entries(Path::new("/opt"));
        for name in ["ROCM_PATH", "CONDA_PREFIX"] {
            prefixes.splice(0..0, variables.non_empty(name).map(PathBuf::from));
        }
        let mut unsearched = Vec::from(VENDOR_FOLDERS.map(PathBuf::from));
        for prefix in prefixes {
            unsearched.extend(PREFIX_FOLDERS.map(|folder| prefix.join(folder)));
        }
        let libc = mapped().into_iter().find(|path| {
            let name = path.file_name().unwrap_or_default().as_bytes();
            name.starts_with(b"libc.so") || name.starts_with(b"libc-")
        });
        let libc_folder = libc.as_deref().and_then(Path::parent);
        let defaults = libc_folder.into_iter().chain(DEFAULT_FOLDERS.map(Path::new));
        Self {
            defaults: defaults.map(PathBuf::from).collect(),
            library_path: variables.list("LD_LIBRARY_PATH").iter().map(PathBuf::from).collect(),
            cache: cached_paths(&fs::read("/etc/ld.so.cache").unwrap_or_default()),
            unsearched,
        }
    }

    /// Every file that `dlopen(name)` would consider, in its order.
    pub(crate) fn candidates(&self, name: &OsStr) -> Vec<PathBuf> {
        let mut paths = self.places(name);
        paths.retain(|path| !name.is_empty() && path.exists());
        paths
    }

    /// Every path that `dlopen(name)` would try, in its order.
    pub(crate) fn places(&self, name: &OsStr) -> Vec<PathBuf> {
        let mut paths = Vec::new();
        if name.as_bytes().contains(&b'/') {
            paths.push(PathBuf::from(name));
        } else {
            paths.extend(self.library_path.iter().map(|folder| folder.join(name)));
            paths.extend(self.cache.iter().filter(|path| path.file_name() == Some(name)).cloned());
            paths.extend(self.defaults.iter().map(|folder| folder.join(name)));
        }
        paths
    }

    /// The file that `dlopen(name)` takes. Failing that, the first one that it passes over.
    pub(crate) fn resolve(&self, name: &OsStr) -> Option<PathBuf> {
        let candidates = self.candidates(name);
        candidates.iter().find(|path| is_native(path)).or(candidates.first()).cloned()
    }

    /// A usable library with the file name of `name`, wherever vendors tend to put one.
    pub(crate) fn find_anywhere(&self, name: &OsStr) -> Option<PathBuf> {
        let file_name = Path::new(name).file_name()?;
        let mut paths = self.candidates(file_name);
        paths.extend(self.unsearched.iter().map(|folder| folder.join(file_name)));
        paths.into_iter().find(|path| is_native(path))
    }

    /// The libraries that `content` needs and that the linker will not find.
    pub(crate) fn missing_dependencies(&self, content: &Content) -> Vec<OsString> {
        let Content::Native { needed, run_path } = content else {
            return Vec::new();
        };
        let is_found = |name: &OsString| {
            let beside = run_path.iter().map(|folder| folder.join(name));
            beside.chain(self.candidates(name)).any(|path| is_native(&path))
        };
        needed.iter().filter(|name| !is_found(name)).cloned().collect()
    }
}

/// The library that glibc's or musl's `dlerror` says it could not find.
pub(crate) fn named_as_missing(error: &str) -> Option<&str> {
    let glibc = error.split_once(": cannot open shared object file: No such file");
    let musl = || error.strip_prefix("Error loading shared library ")?.split_once(": No such file");
    glibc.or_else(musl).map(|(name, _)| name)
}

pub(crate) fn is_native(path: &Path) -> bool {
    matches!(inspect(path), Content::Native { .. })
}

pub(crate) fn inspect(path: &Path) -> Content {
    if path.exists() && !path.is_file() {
        return Content::NotElf;
    }
    let data = match File::open(path) {
        Ok(file) => ReadCache::new(file),
        Err(error) => return Content::Unreadable(error.kind()),
    };
    let Ok(file) = object::File::parse(&data) else {
        return Content::NotElf;
    };
    if own_architecture().is_some_and(|own| own != file.architecture()) {
        return Content::Foreign(format!("{:?}", file.architecture()).to_lowercase());
    }
    let origin = path.parent().unwrap_or(path);
    let content = if file.is_64() {
        dynamic_section::<elf::FileHeader64<Endianness>>(&data, origin)
    } else {
        dynamic_section::<elf::FileHeader32<Endianness>>(&data, origin)
    };
    content.unwrap_or(Content::NotElf)
}

fn own_architecture() -> Option<Architecture> {
    match std::env::consts::ARCH {
        "x86_64" => Some(Architecture::X86_64),
        "x86" => Some(Architecture::I386),
        "aarch64" => Some(Architecture::Aarch64),
        "arm" => Some(Architecture::Arm),
        "riscv64" => Some(Architecture::Riscv64),
        "powerpc64" => Some(Architecture::PowerPc64),
        _ => None,
    }
}

fn dynamic_section<'data, Header: FileHeader>(
    data: impl ReadRef<'data>,
    origin: &Path,
) -> object::Result<Content> {
    let header = Header::parse(data)?;
    let endian = header.endian()?;
    let sections = header.sections(endian, data)?;
    let (mut needed, mut run_path) = (Vec::new(), Vec::new());
    if let Some((entries, link)) = sections.dynamic(endian, data)? {
        let strings = sections.strings(endian, data, link)?;
        for entry in entries {
            let string = || strings.get(entry.val32(endian)?).ok().map(OsStr::from_bytes);
            let text = || string().unwrap_or_default();
            match entry.tag32(endian) {
                Some(elf::DT_NEEDED) => needed.push(text().to_owned()),
                Some(elf::DT_RPATH | elf::DT_RUNPATH) => {
                    let folders = std::env::split_paths(text());
                    run_path.extend(folders.map(|folder| expand_origin(folder, origin)));
                }
                _ => {}
            }
        }
    }
    Ok(Content::Native { needed, run_path })
}

fn expand_origin(folder: PathBuf, origin: &Path) -> PathBuf {
    match folder.strip_prefix("$ORIGIN").or(folder.strip_prefix("${ORIGIN}")) {
        Ok(rest) => origin.join(rest),
        Err(_) => folder,
    }
}

/// The paths in glibc's `ld.so.cache`: a header, then entries that point into a string table.
fn cached_paths(cache: &[u8]) -> Vec<PathBuf> {
    const MAGIC: &[u8] = b"glibc-ld.so.cache1.1";
    const HEADER_SIZE: usize = 48;
    const ENTRY_SIZE: usize = 24;
    const PATH_FIELD: usize = 8;

    // Before glibc 2.32 a table of an older format comes first.
    let cache = &cache[memchr::memmem::find(cache, MAGIC).unwrap_or(cache.len())..];
    let number_at = |at: usize| Some(u32::from_ne_bytes(*cache.get(at..)?.first_chunk()?) as usize);
    let path_of = |index: usize| {
        let offset = number_at(HEADER_SIZE + index * ENTRY_SIZE + PATH_FIELD)?;
        let text = CStr::from_bytes_until_nul(cache.get(offset..)?).ok()?;
        Some(PathBuf::from(OsStr::from_bytes(text.to_bytes())))
    };
    (0..number_at(MAGIC.len()).unwrap_or(0)).map_while(path_of).collect()
}

/// The shared libraries in this process.
pub(crate) fn mapped() -> Vec<PathBuf> {
    Process::myself().map(|own| mapped_in(&own)).unwrap_or_default()
}

/// The shared libraries in a process.
pub(crate) fn mapped_in(process: &Process) -> Vec<PathBuf> {
    let files = process.maps().into_iter().flatten().filter_map(|map| match map.pathname {
        MMapPath::Path(path) if path.file_name()?.to_string_lossy().contains(".so") => Some(path),
        _ => None,
    });
    let mut paths: Vec<PathBuf> = files.collect();
    paths.dedup();
    paths
}

#[cfg(test)]
mod tests {
    use super::{Content, Search, cached_paths, inspect};
    use crate::os::variables::Variables;
    use std::ffi::OsStr;

    #[test]
    fn the_cache_resolves_a_bare_name_whose_dependencies_are_all_found() {
        let search = Search::new(&Variables::default());
        let loader = search.resolve(OsStr::new("libOpenCL.so.1")).expect("a loader is installed");
        let content = inspect(&loader);
        let Content::Native { needed, .. } = &content else { panic!("{content:?}") };
        assert!(needed.iter().any(|name| name == "libc.so.6"), "{needed:?}");
        assert!(search.missing_dependencies(&content).is_empty());
    }

    #[test]
    fn a_cut_off_cache_gives_only_whole_paths() {
        let cache = std::fs::read("/etc/ld.so.cache").unwrap();
        let all = cached_paths(&cache);
        assert!(all.iter().any(|path| path.ends_with("libc.so.6")));
        for length in (0..cache.len()).step_by(997) {
            assert!(all.starts_with(&cached_paths(&cache[..length])));
        }
    }
}
