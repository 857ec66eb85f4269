//! Where a call is made, in terms that hold from one run to the next.

use std::fmt;
use std::path::{Component, Path, PathBuf};
use std::str::FromStr;

use clscope_report::{Frame, stack};

use crate::symbols::{Frames, Location, file_name};

const ANONYMOUS: &str = "anonymous";

/// A [`Location`] without what an address space or a folder's name would change.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
enum Place {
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
    fn of(location: &Location) -> Self {
        match location {
            Location { file: Some(file), line: Some(line), .. } => {
                Self::Line { file: file.into(), line: *line }
            }
            Location { module: Some(module), offset: Some(offset), .. } => {
                Self::Offset { module: file_name(Path::new(module)), offset: *offset }
            }
            _ => Self::Anonymous,
        }
    }

    /// Whether it names `actual`. The end of a source file's path is enough.
    fn names(&self, actual: &Self) -> bool {
        match (self, actual) {
            (Self::Line { file, line }, Self::Line { file: whole, line: actual_line }) => {
                line == actual_line && is_end_of_path(file, whole)
            }
            _ => self == actual,
        }
    }
}

pub(crate) fn is_end_of_path(end: &Path, whole: &Path) -> bool {
    let end: PathBuf = end.components().filter(|part| *part != Component::CurDir).collect();
    // Findings give a file under the current folder by its relative path.
    std::path::absolute(whole).unwrap_or_else(|_| whole.into()).ends_with(end)
}

/// A place, then any number of its callers in turn, as in `util.c:5,blur.c:12`.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct CallPath(Vec<Place>);

impl CallPath {
    /// All of the user's frames on a stack.
    pub(crate) fn of(stack: &[Frame]) -> Self {
        let own: Vec<_> = stack::own_frames(stack).into_iter().map(Place::of).collect();
        Self(if own.is_empty() { vec![Place::Anonymous] } else { own })
    }

    /// Without any caller.
    pub(crate) fn innermost(&self) -> Self {
        Self(self.0[..1].to_vec())
    }

    /// Its shortest start that names none of `others`, or else all of it.
    pub(crate) fn shortened<'a>(&self, others: impl Iterator<Item = &'a Self> + Clone) -> Self {
        let mut starts = (1..self.0.len()).map(|length| Self(self.0[..length].to_vec()));
        let is_unique = |start: &Self| !others.clone().any(|other| start.names(other));
        starts.find(is_unique).unwrap_or_else(|| self.clone())
    }

    /// Whether its places follow each other somewhere in `actual`.
    pub(crate) fn names(&self, actual: &Self) -> bool {
        let is_at = |run: &[Place]| self.0.iter().zip(run).all(|(it, actual)| it.names(actual));
        actual.0.windows(self.0.len()).any(is_at)
    }

    /// Whether it names the user's frames on a stack, or any other frame there that has a file.
    pub(crate) fn is_on(&self, Frames { binding, outer }: &Frames) -> bool {
        let all = binding.iter().chain(outer).map(|frame| Place::of(&frame.location));
        self.names(&Self::of(outer))
            || self.names(&Self(all.filter(|place| *place != Place::Anonymous).collect()))
    }
}

impl From<&Location> for CallPath {
    fn from(location: &Location) -> Self {
        Self(vec![Place::of(location)])
    }
}

impl FromStr for CallPath {
    type Err = String;

    /// A comma that follows no whole place is part of a file's name.
    fn from_str(text: &str) -> Result<Self, String> {
        let (mut places, mut start) = (Vec::new(), 0);
        for (comma, _) in text.match_indices(',') {
            if let Ok(place) = text[start..comma].parse() {
                places.push(place);
                start = comma + 1;
            }
        }
        places.push(text[start..].parse()?);
        Ok(Self(places))
    }
}

impl fmt::Display for CallPath {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&Vec::from_iter(self.0.iter().map(Place::to_string)).join(","))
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
    use super::{CallPath, Place};

    #[test]
    fn the_end_of_a_path_names_a_line_by_whole_components() {
        let actual: Place = "/src/app/blur.c:88".parse().unwrap();
        let names = |text: &str| text.parse::<Place>().unwrap().names(&actual);
        assert!(["blur.c:88", "./app/blur.c:88", "/src/app/blur.c:88"].into_iter().all(names));
        assert!(!["lur.c:88", "blur.c:8", "/app/blur.c:88", "blur.c+0x58"].into_iter().any(names));
    }

    #[test]
    fn a_path_has_as_many_callers_as_tell_it_from_the_others() {
        let all =
            ["a,b.c:5,m.c:12,m.c:90", "a,b.c:5,m.c:13,m.c:90", "m.c:20,m.c:90", "m.c:13,m.c:90"]
                .map(|text| text.parse::<CallPath>().unwrap());
        let short =
            |path: &CallPath| path.shortened(all.iter().filter(|it| *it != path)).to_string();
        assert_eq!(all.each_ref().map(short)[..3], ["a,b.c:5,m.c:12", "a,b.c:5,m.c:13", "m.c:20"]);
    }
}
