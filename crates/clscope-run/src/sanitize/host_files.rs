//! Finds a kernel's line in the program's own files: a string in its code, or a file that it reads.

use std::cell::RefCell;
use std::collections::{BTreeSet, HashMap};
use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};

use clscope_sanitize::SiteId;

use crate::files;

/// How many lines on each side of the one that is sought must tell it from others like it.
const CONTEXT: usize = 12;
const LARGEST_FILE: u64 = 8 << 20;
/// So many entries of each folder are looked at.
const MOST_ENTRIES: usize = 1000;

/// A file that has a kernel's line.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Found {
    pub(super) path: PathBuf,
    pub(super) line: u32,
    /// The file is the kernel's source as it is, so its lines and columns are the kernel's.
    pub(super) is_source: bool,
}

pub(super) struct HostFiles {
    /// Those among the program's arguments, such as a script.
    named: Vec<PathBuf>,
    found: RefCell<HashMap<(SiteId, u32), Option<Found>>>,
}

impl HostFiles {
    pub(super) fn new(arguments: &[OsString]) -> Self {
        Self { named: arguments.iter().map(PathBuf::from).collect(), found: RefCell::default() }
    }

    /// Looks for `lines[at]`, once for each site and line. `callers` gives the files of the program's code.
    pub(super) fn find(
        &self,
        site: (SiteId, u32),
        (lines, at): (&[&[u8]], usize),
        callers: impl FnOnce() -> Vec<PathBuf>,
    ) -> Option<Found> {
        let search = || {
            let own = Vec::from_iter(
                callers().into_iter().chain(self.named.clone()).filter(|it| it.is_file()),
            );
            let folders =
                BTreeSet::from_iter(own.iter().filter_map(|it| it.parent()).chain([Path::new("")]));
            let kernels = folders.into_iter().flat_map(|folder| kernel_files(folder, 1));
            let paths = own.iter().cloned().chain(kernels);
            let unique: HashMap<_, _> =
                paths.rev().filter_map(|it| Some((it.canonicalize().ok()?, it))).collect();
            let texts = unique.into_values().filter_map(|path| Some((read(&path)?, path)));
            best(texts.flat_map(|(text, path)| matches(&text, &path, lines, at)).collect())
        };
        self.found.borrow_mut().entry(site).or_insert_with(search).clone()
    }
}

/// The files that are named as OpenCL C in a folder, and so many levels below it.
fn kernel_files(folder: &Path, depth: usize) -> Vec<PathBuf> {
    let entries = fs::read_dir(Path::new(".").join(folder)).into_iter().flatten().flatten();
    let files = entries.take(MOST_ENTRIES).flat_map(|entry| {
        let path = folder.join(entry.file_name());
        match (entry.file_type().is_ok_and(|it| it.is_dir()), path.extension()) {
            (true, _) if depth > 0 => kernel_files(&path, depth - 1),
            (false, Some(end)) if end == "cl" || end == "ocl" || end == "opencl" => vec![path],
            _ => Vec::new(),
        }
    });
    files.take(MOST_ENTRIES).collect()
}

fn read(path: &Path) -> Option<Vec<u8>> {
    files::read(path, LARGEST_FILE).ok().filter(|text| !text.contains(&0))
}

/// A line without what may differ between a string and the code that spells it.
fn bare(line: &[u8]) -> String {
    String::from_utf8_lossy(line).replace("\\t", "").replace([' ', '\t', '\r', '\\'], "")
}

/// Each line of `text` that holds `lines[at]`, with how many of the lines around it agree too.
fn matches(text: &[u8], path: &Path, lines: &[&[u8]], at: usize) -> Vec<(usize, Found)> {
    let theirs = Vec::from_iter(text.split(|&byte| byte == b'\n'));
    let holds = |here: usize, there: usize| {
        lines
            .get(here)
            .zip(theirs.get(there))
            .is_some_and(|(ours, theirs)| bare(theirs).contains(&bare(ours)))
    };
    let sought = lines.get(at).map(|line| bare(line)).filter(|line| !line.is_empty());
    let places = (0..theirs.len())
        .filter(|&there| sought.as_ref().is_some_and(|it| bare(theirs[there]).contains(it)));
    let found = places.map(|there| {
        let before =
            (1..=CONTEXT.min(at).min(there)).take_while(|gap| holds(at - gap, there - gap));
        let after = (1..=CONTEXT).take_while(|gap| holds(at + gap, there + gap));
        let is_source = there == at
            && theirs[there].trim_ascii_end() == lines[at]
            && (0..at).all(|it| holds(it, it));
        let found = Found { path: path.to_owned(), line: there as u32 + 1, is_source };
        (before.count() + after.count() + usize::from(is_source), found)
    });
    found.collect()
}

/// The one that agrees best. Where two do equally, either would be a guess.
fn best(mut all: Vec<(usize, Found)>) -> Option<Found> {
    all.sort_by_key(|(agreement, _)| *agreement);
    let (agreement, found) = all.pop()?;
    all.last().is_none_or(|second| second.0 < agreement).then_some(found)
}

#[cfg(test)]
mod tests {
    use std::path::Path;

    use super::{best, matches};

    fn line_in(text: &str, at: usize) -> Option<(u32, bool)> {
        let lines: [&[u8]; 3] = [b"kernel void b(global int *a) {", b"\ta[0] = '\"';", b"}"];
        best(matches(text.as_bytes(), Path::new("f"), &lines, at)).map(|it| (it.line, it.is_source))
    }

    #[test]
    fn the_lines_around_tell_two_equal_lines_apart() {
        let code = r#"const char *s = "kernel void a(global int *a) {\n"
            "\ta[0] = '\"';\n" "}\n"
            "kernel void b(global int *a) {\n"
            "\ta[0] = '\"';\n"
            "}\n";"#;
        assert_eq!(line_in(code, 1), Some((4, false)));
        assert_eq!(line_in(&code.repeat(2), 1), None);
    }

    #[test]
    fn a_file_that_was_read_whole_is_the_source() {
        assert_eq!(
            line_in("kernel void b(global int *a) {\r\n\ta[0] = '\"';\r\n}\r\n", 1),
            Some((2, true))
        );
        assert_eq!(line_in("int main() {}", 1), None);
    }
}
