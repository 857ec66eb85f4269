//! Finds the files that a command line or a kernel's source may refer to, for [`super::Outputs`].
//!
//! One file too many costs the user a change of name, and one too few may cost the file. So nothing
//! here parses exactly: each function returns every candidate.

use std::collections::{BTreeSet, HashSet};
use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::{env, fs};

const QUOTES: [char; 4] = ['"', '\'', '<', '>'];
const SEPARATORS: [char; 12] = [' ', '\t', '\n', '=', ',', ':', ';', '@', '|', '&', '(', ')'];

/// The limit of `build` on a source file.
const LARGEST_HEADER: u64 = 64 << 20;

/// The files that a shell could take `program` for.
pub(crate) fn program_files(program: &OsStr) -> Vec<PathBuf> {
    let program = Path::new(program);
    if program.components().nth(1).is_some() {
        return vec![program.to_owned()];
    }
    let folders = env::var_os("PATH").unwrap_or_default();
    env::split_paths(&folders).map(|folder| folder.join(program)).filter(|it| it.exists()).collect()
}

/// The paths in one argument of a program: `FILE`, `--in=FILE`, `-iFILE`, `@FILE`, or a script that
/// has those.
pub(crate) fn argument_files(argument: &OsStr) -> Vec<PathBuf> {
    let text = argument.to_string_lossy();
    let mut files: Vec<_> = names_in(&text).into_iter().map(PathBuf::from).collect();
    files.push(argument.into());
    // A name that is not UTF-8 has not survived as text.
    #[cfg(unix)]
    files.extend(
        argument
            .as_encoded_bytes()
            .splitn(2, |&byte| byte == b'=')
            .skip(1)
            .map(|value| PathBuf::from(<OsStr as std::os::unix::ffi::OsStrExt>::from_bytes(value))),
    );
    files
}

/// The existing files that `sources` may include under these build options, on any device.
pub(crate) fn included_files(sources: &[PathBuf], options: &str) -> Vec<PathBuf> {
    let in_options = names_in(options);
    let mut folders = BTreeSet::from([Path::new("")]);
    folders.extend(sources.iter().filter_map(|source| source.parent()));
    folders.extend(in_options.iter().map(Path::new).filter(|path| path.is_dir()));

    let (mut found, mut seen) = (Vec::new(), HashSet::new());
    let mut unread = sources.to_vec();
    while let Some(file) = unread.pop() {
        let text = fs::read(&file).unwrap_or_default();
        let text = String::from_utf8_lossy(&text);
        let mut names = header_names(&text);
        names.extend(in_options.iter().copied().filter(has_ending));
        for folder in folders.iter().copied().chain(file.parent()) {
            for header in names.iter().map(|name| folder.join(name)) {
                let is_header = |it: fs::Metadata| it.is_file() && it.len() <= LARGEST_HEADER;
                if fs::metadata(&header).is_ok_and(is_header)
                    && fs::canonicalize(&header).is_ok_and(|real| seen.insert(real))
                {
                    found.push(header.clone());
                    unread.push(header);
                }
            }
        }
    }
    found
}

/// The names in `#include` lines, and the file names that a macro could pass to one.
fn header_names(source: &str) -> BTreeSet<&str> {
    let mut names = BTreeSet::new();
    for (_, directive) in source.lines().filter_map(|line| line.split_once('#')) {
        if let Some(operand) = directive.trim_start().strip_prefix("include") {
            names.extend(names_in(operand));
        } else {
            names.extend(names_in(directive).into_iter().filter(has_ending));
        }
    }
    names
}

fn has_ending(name: &&str) -> bool {
    name.rsplit_once('.').is_some_and(|(_, ending)| ending.starts_with(char::is_alphabetic))
}

/// Each quoted part, each word, and what follows the flag in `-Ivalue` or `--flag=value`.
fn names_in(text: &str) -> BTreeSet<&str> {
    let quoted = text.split(QUOTES).map(|part| part.trim_end_matches('\\'));
    let words = quoted.clone().flat_map(|part| part.split(SEPARATORS));
    let mut names: BTreeSet<_> = quoted.chain(words).collect();
    let values = names.iter().flat_map(|name| {
        let after_letter = name.strip_prefix('-').filter(|it| !it.starts_with('-'));
        [after_letter.and_then(|it| it.get(1..)), name.split_once(['=', '@']).map(|it| it.1)]
    });
    names.extend(values.flatten().collect::<Vec<_>>());
    names.remove("");
    names
}

#[cfg(test)]
mod tests {
    use super::{argument_files, header_names};

    #[test]
    fn a_file_is_found_in_any_usual_form_of_argument() {
        let forms = ["a b.raw", "--in=a b.raw", "-ia b.raw", "@a b.raw", "./app <'a b.raw' | wc"];
        for argument in forms {
            assert!(argument_files(argument.as_ref()).contains(&"a b.raw".into()), "{argument}");
        }
        assert!(!argument_files("--log".as_ref()).contains(&"log".into()));
    }

    #[test]
    fn a_header_is_named_by_an_include_or_by_a_macro() {
        let names = header_names("# include <a b>\n#define TABLE \"t.inc\"\n#define out 1.5f\nx.y");
        assert!(names.contains("a b") && names.contains("t.inc"), "{names:?}");
        assert!(!names.contains("out") && !names.contains("x.y"), "{names:?}");
    }
}
