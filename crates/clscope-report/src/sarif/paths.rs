//! Turns a file's path into a URI that means the same in any checkout.

use std::path::{Component, Path, PathBuf};
use std::{env, fs};

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_encode};
use serde_json::{Value, json};

use crate::home;

const SOURCES: &str = "%SRCROOT%";
const HOME: &str = "HOME";

const RESERVED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-').remove(b'.').remove(b'_').remove(b'~');

/// They have no `uri`, which would tell the user's name. A reader knows its own checkout.
pub(super) fn base_ids() -> Value {
    json!({
        SOURCES: {"description": {"text": "The top of the repository, or else the working folder."}},
        HOME: {"description": {"text": "The user's home folder."}},
    })
}

pub(super) struct Roots {
    working: PathBuf,
    top: PathBuf,
    /// Each folder that paths are given from, with its id. The innermost is first.
    bases: Vec<(PathBuf, &'static str)>,
}

impl Roots {
    pub(super) fn here() -> Self {
        let working = fs::canonicalize(".").or_else(|_| env::current_dir()).unwrap_or_default();
        // Test runners start a program in the build's folder, and not at the top.
        let top = working.ancestors().find(|folder| folder.join(".git").exists());
        let top = top.unwrap_or(&working).to_owned();
        Self::new(working, top, home::folders().map(Path::to_owned))
    }

    fn new(working: PathBuf, top: PathBuf, homes: impl Iterator<Item = PathBuf>) -> Self {
        let mut bases = vec![(top.clone(), SOURCES)];
        bases.extend(homes.map(|home| (home, HOME)));
        bases.sort_by_key(|(folder, _)| std::cmp::Reverse(folder.components().count()));
        Self { working, top, bases }
    }

    /// A message, with `.` for the top wherever a path starts with that.
    pub(super) fn shorten(&self, text: &str) -> String {
        // From above the home folder, a path would keep the user's name.
        let is_above = |(base, _): &(PathBuf, _)| *base != self.top && base.starts_with(&self.top);
        if self.top.parent().is_none() || self.bases.iter().any(is_above) {
            return text.to_owned();
        }
        home::replace_folder(text, &self.top.to_string_lossy(), ".")
    }

    /// An `artifactLocation`.
    pub(super) fn artifact(&self, file: &str) -> Value {
        let given = without_dots(&self.working.join(file));
        // A compiler records the path by which it was reached, which may go through a link.
        let real = fs::canonicalize(self.working.join(file)).ok();
        let based = [Some(&given), real.as_ref()].into_iter().flatten().filter_map(|path| {
            self.bases.iter().find_map(|(base, id)| Some((path.strip_prefix(base).ok()?, *id)))
        });
        match based.min_by_key(|(_, id)| *id != SOURCES) {
            Some((path, id)) => json!({"uri": uri(path), "uriBaseId": id}),
            None => json!({"uri": format!("file:///{}", uri(&given))}),
        }
    }
}

fn without_dots(path: &Path) -> PathBuf {
    let mut plain = PathBuf::new();
    for part in path.components() {
        match part {
            Component::ParentDir => drop(plain.pop()),
            _ => plain.push(part),
        }
    }
    plain
}

fn uri(path: &Path) -> String {
    let parts = path.components().filter(|part| *part != Component::RootDir).map(|part| {
        // Windows puts this before the drive of a real path.
        let name = part.as_os_str().as_encoded_bytes();
        percent_encode(name.strip_prefix(br"\\?\").unwrap_or(name), RESERVED).to_string()
    });
    let uri = Vec::from_iter(parts).join("/");
    if uri.is_empty() { ".".into() } else { uri }
}

#[cfg(test)]
mod tests {
    use super::Roots;

    fn placed(working: &str, top: &str, file: &str) -> String {
        let roots = Roots::new(working.into(), top.into(), ["/home/al".into()].into_iter());
        let artifact = roots.artifact(file);
        let [base, uri] = ["uriBaseId", "uri"].map(|key| artifact[key].as_str().unwrap_or("-"));
        format!("{base} {uri}")
    }

    #[test]
    fn a_path_is_given_from_the_innermost_base_and_never_names_the_user() {
        let cases = [
            ("../src/a b#é.c", "%SRCROOT% src/a%20b%23%C3%A9.c"),
            ("c:k.cl", "%SRCROOT% build/c%3Ak.cl"),
            ("/home/al/app/build/../k.cl", "%SRCROOT% k.cl"),
            ("/home/al/lib/k.cl", "HOME lib/k.cl"),
            ("/opt/lib/k.cl", "- file:///opt/lib/k.cl"),
        ];
        for (file, expected) in cases {
            assert_eq!(placed("/home/al/app/build", "/home/al/app", file), expected);
        }
        assert_eq!(placed("/home", "/home", "al/k.cl"), "HOME k.cl");
        assert_eq!(placed("/home/al", "/home/al", "k.cl"), "%SRCROOT% k.cl");
    }

    #[test]
    fn a_message_loses_the_top_unless_the_home_folder_lies_below_that() {
        let shortened = |top: &str, text| {
            Roots::new(top.into(), top.into(), ["/home/al".into()].into_iter()).shorten(text)
        };
        assert_eq!(shortened("/src", "at /src/a.c, /usr/src/b.c"), "at ./a.c, /usr/src/b.c");
        assert_eq!(shortened("/home", "at /home/al/a.c"), "at /home/al/a.c");
    }
}
