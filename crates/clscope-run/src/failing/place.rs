//! Where a call is made, in terms that hold from one run to the next.

use std::fmt;
use std::path::{Component, Path, PathBuf};
use std::str::FromStr;

use crate::symbols::{Location, file_name};

const ANONYMOUS: &str = "anonymous";

/// A [`Location`] without what an address space or a folder's name would change.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) enum Place {
    Line {
        file: PathBuf,
        line: u32,
    },
    /// A return address, in a module that goes by its file's name.
    Offset {
        module: String,
        offset: u64,
    },
    /// Anywhere in code that no file holds, such as a JIT compiler's.
    Anonymous,
}

impl Place {
    pub(crate) fn of(location: Option<&Location>) -> Self {
        match location {
            Some(Location { file: Some(file), line: Some(line), .. }) => {
                Self::Line { file: file.into(), line: *line }
            }
            Some(Location { module: Some(module), offset: Some(offset), .. }) => {
                Self::Offset { module: file_name(Path::new(module)), offset: *offset }
            }
            _ => Self::Anonymous,
        }
    }

    /// Whether it names `actual`. The end of a source file's path is enough.
    pub(super) fn names(&self, actual: &Self) -> bool {
        match (self, actual) {
            (Self::Line { file, line }, Self::Line { file: whole, line: actual_line }) => {
                let end = file.components().filter(|part| *part != Component::CurDir);
                // Findings give a file under the current folder by its relative path.
                let whole = std::path::absolute(whole).unwrap_or_else(|_| whole.clone());
                line == actual_line && whole.ends_with(end.collect::<PathBuf>())
            }
            _ => self == actual,
        }
    }
}

impl FromStr for Place {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let line = || {
            let (file, line) = text.rsplit_once(':').filter(|(file, _)| !file.is_empty())?;
            Some(Self::Line { file: file.into(), line: line.parse().ok()? })
        };
        let offset = || {
            let (module, digits) = text.rsplit_once("+0x")?;
            let offset = u64::from_str_radix(digits, 16).ok()?;
            Some(Self::Offset { module: file_name(Path::new(module)), offset })
        };
        let place = (text == ANONYMOUS).then_some(Self::Anonymous).or_else(line).or_else(offset);
        place.ok_or_else(|| {
            format!("PLACE must be like blur.c:88 or libblur.so+0x1a2b, not `{text}`")
        })
    }
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Line { file, line } => write!(f, "{}:{line}", file.display()),
            Self::Offset { module, offset } => write!(f, "{module}+{offset:#x}"),
            Self::Anonymous => f.write_str(ANONYMOUS),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::Place;

    #[test]
    fn the_end_of_a_path_names_a_line_by_whole_components() {
        let actual: Place = "/src/app/blur.c:88".parse().unwrap();
        let names = |text: &str| text.parse::<Place>().unwrap().names(&actual);
        assert!(["blur.c:88", "./app/blur.c:88", "/src/app/blur.c:88"].into_iter().all(names));
        assert!(!["lur.c:88", "blur.c:8", "/app/blur.c:88", "blur.c+0x58"].into_iter().any(names));
    }
}
