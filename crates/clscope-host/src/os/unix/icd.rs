//! Which drivers a loader will try, by that loader's own rules. Reads files and loads nothing.

use std::ffi::{OsStr, OsString};
use std::fs::{self, File};
use std::io::{self, Read};
use std::os::unix::ffi::OsStrExt;
use std::path::{Path, PathBuf};

use memchr::{memchr, memmem, memrchr};

use crate::os::LAYER_PATH;
use crate::os::variables::Variables;
pub(crate) use crate::os::{FILENAMES, LAYERS};

pub(crate) const SYSTEM_FOLDER: &str = "/etc/OpenCL/vendors";
pub(crate) const VENDORS: &str = "OCL_ICD_VENDORS";
pub(crate) const VENDOR_PATH: &str = "OPENCL_VENDOR_PATH";

/// Loaders are a few hundred kilobytes. A larger file is a driver that is installed in their place.
const LARGEST_LOADER: u64 = 4 << 20;
/// Enough of an `.icd` file to hold any path.
const LONGEST_ICD_FILE: u64 = 4096;
/// How deep conda's loader is followed into subfolders, which may be links that form a loop.
const DEEPEST_FOLDER: usize = 3;

/// A set of rules for finding drivers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Family {
    OclIcd,
    Khronos,
    /// The CUDA toolkit's loader, which is an early Khronos loader. It joins a folder and a file
    /// name with nothing between them, and knows no layers.
    Cuda,
}

impl Family {
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::OclIcd => "ocl-icd",
            Self::Khronos => "Khronos' loader",
            Self::Cuda => "CUDA's loader",
        }
    }

    /// Its name in JSON.
    pub(crate) fn id(self) -> &'static str {
        match self {
            Self::OclIcd => "ocl-icd",
            Self::Khronos => "khronos",
            Self::Cuda => "cuda",
        }
    }

    /// The library that a loader of this family takes from an `.icd` file.
    fn library_in(self, content: &[u8]) -> &OsStr {
        let name = match self {
            Self::OclIcd => up_to(b'\n', content),
            Self::Khronos | Self::Cuda => content.strip_suffix(b"\n").unwrap_or(content),
        };
        OsStr::from_bytes(up_to(0, name))
    }
}

/// One loader's way of finding drivers.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Rules {
    pub(crate) family: Family,
    /// The folder that was compiled in. conda, Nix and Flatpak each have their own.
    pub(crate) default_folder: PathBuf,
    /// The conda environment that the loader belongs to. conda's build also reads subfolders.
    pub(crate) conda_prefix: Option<PathBuf>,
    /// The folder of `.lay` files that was compiled in. Older loaders read none.
    pub(crate) layer_folder: Option<PathBuf>,
}

/// What a loader finds.
#[derive(Clone, Debug, Default)]
pub(crate) struct Registry {
    /// The folder that it reads, unless a variable names a single driver.
    pub(crate) folder: Option<Folder>,
    /// In the order of loading.
    pub(crate) entries: Vec<Registration>,
}

#[derive(Clone, Debug)]
pub(crate) struct Folder {
    pub(crate) path: PathBuf,
    /// The variable that chose it in place of the default.
    pub(crate) chosen_by: Option<&'static str>,
    pub(crate) problem: Option<FolderProblem>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum FolderProblem {
    Unreadable(io::ErrorKind),
    NoFinalSlash,
}

/// One request to load a driver.
#[derive(Clone, Debug)]
pub(crate) struct Registration {
    pub(crate) source: Source,
    /// What the loader passes to `dlopen`. Empty when the file gives it nothing.
    pub(crate) library: OsString,
}

#[derive(Clone, Debug)]
pub(crate) enum Source {
    File { path: PathBuf, content: Result<Vec<u8>, io::ErrorKind> },
    Variable(&'static str),
}

impl Rules {
    /// Recognises a loader by the strings in its file. Asking it would not do: CUDA's does not
    /// answer, and ocl-icd loads every driver first.
    pub(crate) fn of(loader: &Path) -> Option<Self> {
        let image = read_regular_file(loader, LARGEST_LOADER).ok()?;
        let has = |text: &str| memmem::find(&image, text.as_bytes()).is_some();
        if !has("OCL_ICD_VENDORS\0") {
            return None;
        }
        let family = if has("OCL Icd free software") {
            Family::OclIcd
        } else if has("%s/%s\0") {
            Family::Khronos
        } else {
            Family::Cuda
        };
        let default_folder = compiled_in_folder(&image, "/OpenCL/vendors")?;
        let prefix = default_folder.ancestors().nth(3);
        let conda_prefix = prefix.filter(|prefix| prefix.join("conda-meta").is_dir());
        let conda_prefix = conda_prefix.map(Path::to_owned);
        let layer_folder = compiled_in_folder(&image, "/OpenCL/layers");
        Some(Self { family, default_folder, conda_prefix, layer_folder })
    }

    /// The `.lay` files, each of which makes the loader put a layer under every program.
    pub(crate) fn layer_files(&self, variables: &Variables) -> Vec<PathBuf> {
        let Some(default) = &self.layer_folder else { return Vec::new() };
        let chosen = match self.family {
            Family::OclIcd => variables.non_empty(LAYER_PATH),
            Family::Khronos | Family::Cuda => variables.get(LAYER_PATH),
        };
        let entries = fs::read_dir(chosen.map_or(default.as_path(), Path::new));
        let mut files: Vec<_> =
            entries.into_iter().flatten().flatten().map(|it| it.path()).collect();
        files.retain(|file| file.extension().is_some_and(|ending| ending == "lay"));
        files.sort();
        files
    }

    pub(crate) fn registry(&self, variables: &Variables) -> Registry {
        match self.family {
            Family::OclIcd => self.ocl_icd_registry(variables),
            Family::Khronos | Family::Cuda => self.khronos_registry(variables),
        }
    }

    fn ocl_icd_registry(&self, variables: &Variables) -> Registry {
        let (folder, chosen_by) = match variables.non_empty(VENDOR_PATH) {
            Some(folder) => (Path::new(folder), Some(VENDOR_PATH)),
            None => (self.default_folder.as_path(), None),
        };
        let Some(value) = variables.non_empty(VENDORS) else {
            return self.read_folder(folder, chosen_by);
        };
        let path = Path::new(value);
        if path.is_dir() {
            return self.read_folder(path, Some(VENDORS));
        }
        let entry = if !self.is_icd_name(value) {
            Registration { source: Source::Variable(VENDORS), library: value.to_owned() }
        } else if !value.as_bytes().contains(&b'/') && folder.join(path).exists() {
            self.read_file(folder.join(path))
        } else {
            self.read_file(path.to_owned())
        };
        Registry { folder: None, entries: vec![entry] }
    }

    fn khronos_registry(&self, variables: &Variables) -> Registry {
        let mut registry = match variables.get(VENDORS) {
            Some(folder) => self.read_folder(Path::new(folder), Some(VENDORS)),
            None => self.read_folder(&self.default_folder, None),
        };
        let listed = variables.list(FILENAMES).into_iter().map(|library| Registration {
            source: Source::Variable(FILENAMES),
            library: library.to_owned(),
        });
        registry.entries.splice(0..0, listed);
        registry
    }

    pub(crate) fn read_folder(&self, path: &Path, chosen_by: Option<&'static str>) -> Registry {
        let lacks_slash = chosen_by.is_some() && !path.as_os_str().as_bytes().ends_with(b"/");
        let (entries, problem) = match self.files_under(path, 0) {
            Err(error) => (Vec::new(), Some(FolderProblem::Unreadable(error.kind()))),
            Ok(_) if self.family == Family::Cuda && lacks_slash => {
                (Vec::new(), Some(FolderProblem::NoFinalSlash))
            }
            Ok(entries) => (entries, None),
        };
        Registry { folder: Some(Folder { path: path.to_owned(), chosen_by, problem }), entries }
    }

    fn files_under(&self, folder: &Path, depth: usize) -> io::Result<Vec<Registration>> {
        let descends = self.conda_prefix.is_some() && depth < DEEPEST_FOLDER;
        let mut entries = Vec::new();
        for entry in fs::read_dir(folder)?.flatten() {
            if self.is_icd_name(&entry.file_name()) {
                entries.push(self.read_file(entry.path()));
            } else if descends {
                entries.extend(self.files_under(&entry.path(), depth + 1).unwrap_or_default());
            }
        }
        Ok(entries)
    }

    fn is_icd_name(&self, name: &OsStr) -> bool {
        name.as_bytes().ends_with(b".icd") && (self.family != Family::OclIcd || name != ".icd")
    }

    fn read_file(&self, path: PathBuf) -> Registration {
        let content = read_regular_file(&path, LONGEST_ICD_FILE).map_err(|error| error.kind());
        let library = self.family.library_in(content.as_deref().unwrap_or_default()).to_owned();
        Registration { source: Source::File { path, content }, library }
    }
}

impl Registration {
    pub(crate) fn file(&self) -> Option<&Path> {
        match &self.source {
            Source::File { path, .. } => Some(path),
            Source::Variable(_) => None,
        }
    }

    /// The file or variable that it stands in, for messages.
    pub(crate) fn origin(&self) -> String {
        match &self.source {
            Source::File { path, .. } => path.display().to_string(),
            Source::Variable(name) => (*name).to_owned(),
        }
    }

    /// The library that the author meant: the first line that has one, without the white space
    /// and byte-order mark that editors add.
    pub(crate) fn intended_library(&self) -> &OsStr {
        let Source::File { content: Ok(content), .. } = &self.source else {
            return &self.library;
        };
        let text = content.strip_prefix("\u{feff}".as_bytes()).unwrap_or(content);
        OsStr::from_bytes(up_to(0, up_to(b'\n', text.trim_ascii_start())).trim_ascii_end())
    }
}

fn compiled_in_folder(image: &[u8], ending: &str) -> Option<PathBuf> {
    let at = memmem::find(image, ending.as_bytes())?;
    let text = up_to(0, &image[memrchr(0, &image[..at])? + 1..]);
    // The first string of a section follows code, not another string's NUL.
    let path = &text[memchr(b'/', text)?..];
    Some(OsStr::from_bytes(path).into())
}

/// Refuses pipes and devices, since opening one may block for ever.
fn read_regular_file(path: &Path, limit: u64) -> io::Result<Vec<u8>> {
    let metadata = fs::metadata(path)?;
    if !metadata.is_file() {
        return Err(io::ErrorKind::InvalidInput.into());
    }
    let mut content = Vec::with_capacity(metadata.len().min(limit) as usize);
    File::open(path)?.take(limit).read_to_end(&mut content)?;
    Ok(content)
}

fn up_to(end: u8, bytes: &[u8]) -> &[u8] {
    bytes.split(|&byte| byte == end).next().unwrap_or_default()
}
