//! Finds the sources in a folder of `--dump` that have been edited since.
//!
//! Beside each source is the hash of what was saved. That tells whether it has been edited, and which
//! source of a later run it stands for.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;
use std::fs;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use clscope_snapshot::import;
use sha2::{Digest, Sha256};

use crate::files;

pub(crate) const SOURCE_FILE: &str = "source.cl";
pub(crate) const HASH_FILE: &str = "source.sha256";

/// A source lies in a process's folder, in a program's, and perhaps in that of a part.
const DEEPEST: usize = 3;
const LARGEST_FILE: u64 = 64 << 20;
const HASH_DIGITS: usize = 64;

/// Why a folder's edits cannot be used.
#[derive(Debug, thiserror::Error)]
pub enum SourcesError {
    /// A file or a folder cannot be read.
    #[error("cannot read {}: {}", .0.display(), .1)]
    Read(PathBuf, io::Error),
    /// The folder is not one of `--dump`.
    #[error(
        "{} has no {SOURCE_FILE}: fill it with --dump first. If the program caches its kernels, \
         clear that cache for that run",
        .0.display()
    )]
    Empty(PathBuf),
    /// A source has no hash beside it, or a damaged one.
    #[error(
        "nothing tells which source {} stands for: the {HASH_FILE} that --dump writes beside it is \
         missing or damaged",
        .0.display()
    )]
    NoHash(PathBuf),
    /// One source was saved twice, and its copies have been edited in different ways.
    #[error("{} and {} are different edits of one source: remove one", .0.display(), .1.display())]
    Conflict(PathBuf, PathBuf),
}

pub(super) struct Edit {
    pub(super) file: PathBuf,
    pub(super) text: String,
}

/// In hexadecimal. Some drivers keep the NULs between a program's strings, so those do not count.
pub(crate) fn hash(source: &[u8]) -> String {
    hex::encode(
        source.split(|&byte| byte == 0).fold(Sha256::new(), Sha256::chain_update).finalize(),
    )
}

/// The edits, by the hash of the source that each stands for.
pub(super) fn read(folder: &Path) -> Result<BTreeMap<String, Edit>, SourcesError> {
    let (mut files, mut edits) = (Vec::new(), BTreeMap::<_, Edit>::new());
    find_sources(folder, DEEPEST, &mut files)?;
    if files.is_empty() {
        return Err(SourcesError::Empty(folder.to_owned()));
    }
    files.sort();
    for file in files {
        let (original, bytes) = (saved_hash(&file)?, contents(&file)?);
        let text = import::decode(&bytes).into_owned();
        // An editor may have saved it in another form, and changed nothing else.
        if hash(&bytes) == original || hash(text.replace("\r\n", "\n").as_bytes()) == original {
            continue;
        }
        match edits.entry(original) {
            Entry::Vacant(entry) => _ = entry.insert(Edit { file, text }),
            Entry::Occupied(other) if other.get().text == text => {}
            Entry::Occupied(other) => {
                return Err(SourcesError::Conflict(other.remove().file, file));
            }
        }
    }
    Ok(edits)
}

fn find_sources(folder: &Path, depth: usize, files: &mut Vec<PathBuf>) -> Result<(), SourcesError> {
    let failed = |error| SourcesError::Read(folder.to_owned(), error);
    for entry in fs::read_dir(folder).map_err(failed)? {
        let path = entry.map_err(failed)?.path();
        if path.ends_with(SOURCE_FILE) {
            files.push(path);
        } else if depth > 0 && path.is_dir() {
            find_sources(&path, depth - 1, files)?;
        }
    }
    Ok(())
}

fn saved_hash(source: &Path) -> Result<String, SourcesError> {
    let bytes = match contents(&source.with_file_name(HASH_FILE)) {
        Err(SourcesError::Read(_, error)) if error.kind() == ErrorKind::NotFound => Vec::new(),
        other => other?,
    };
    let is_hash =
        |it: &String| it.len() == HASH_DIGITS && it.bytes().all(|c| c.is_ascii_hexdigit());
    let first_word = import::decode(&bytes).split_whitespace().next().map(str::to_ascii_lowercase);
    first_word.filter(is_hash).ok_or_else(|| SourcesError::NoHash(source.to_owned()))
}

fn contents(file: &Path) -> Result<Vec<u8>, SourcesError> {
    files::read(file, LARGEST_FILE).map_err(|error| SourcesError::Read(file.to_owned(), error))
}
