//! Reads the saved report that `--from` or `diff` names.

use std::borrow::Cow;
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use anyhow::{Context, Result};
use clscope_report::Snapshot;
use clscope_report::import::{self, ImportError, Imported, MAX_SIZE};

use crate::messages;

const STANDARD_INPUT: &str = "-";

/// The report in a file, or on standard input. Its warnings go to standard error.
pub(crate) fn read(path: &Path) -> Result<Snapshot> {
    read_with(import::read, path)
}

/// The same, through another of [`import`]'s functions.
pub(crate) fn read_with(
    import: fn(&[u8]) -> Result<Imported, ImportError>,
    path: &Path,
) -> Result<Snapshot> {
    let is_piped = path == Path::new(STANDARD_INPUT);
    let name = name(path);
    let bytes = if is_piped { at_most_too_much(io::stdin().lock(), 0) } else { file(path) };
    let imported = bytes.and_then(|bytes| Ok(import(&bytes)?));
    let imported = imported.with_context(|| format!("cannot read {name}"))?;
    for warning in imported.warnings {
        messages::warning(format_args!("{name}: {warning}"));
    }
    Ok(imported.snapshot)
}

/// What messages call it.
pub(crate) fn name(path: &Path) -> Cow<'_, str> {
    if path == Path::new(STANDARD_INPUT) { "standard input".into() } else { path.to_string_lossy() }
}

fn file(path: &Path) -> Result<Vec<u8>> {
    let file = File::open(path)?;
    match usize::try_from(file.metadata()?.len()) {
        Ok(size) if size <= MAX_SIZE => at_most_too_much(file, size),
        _ => Err(ImportError::TooLarge.into()),
    }
}

/// Stops one byte past the limit, since a pipe or a device may never end.
fn at_most_too_much(source: impl Read, expected: usize) -> Result<Vec<u8>> {
    let mut bytes = Vec::with_capacity(expected);
    source.take(MAX_SIZE as u64 + 1).read_to_end(&mut bytes)?;
    Ok(bytes)
}
