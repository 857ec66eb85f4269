//! Reads the saved report that `--from` or `diff` names.

use std::borrow::Cow;
use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use clscope_capture::{Capture, Error};
use clscope_host::parallel;
use clscope_snapshot::Snapshot;
use clscope_snapshot::import::{self, ImportError, Imported, MAX_SIZE};

use crate::messages;

const STANDARD_INPUT: &str = "-";

type Import = fn(&[u8]) -> Result<Imported, ImportError>;

/// The report in a file, or on standard input. Its warnings go to standard error.
pub(crate) fn read(path: &Path) -> Result<Snapshot> {
    read_with(import::read, path)
}

/// The same, through another of [`import`]'s functions.
pub(crate) fn read_with(import: Import, path: &Path) -> Result<Snapshot> {
    load(import, path, || bytes(path)).map(|imported| warn_and_take(imported, path))
}

/// Like [`read`], where [`bytes`] has been called already. A pipe can be read only once.
pub(crate) fn read_from(path: &Path, contents: Result<Vec<u8>>) -> Result<Snapshot> {
    load(import::read, path, || contents).map(|imported| warn_and_take(imported, path))
}

/// Each of many reports, in their order, read on every core.
pub(crate) fn read_all(paths: &[PathBuf]) -> Vec<Result<Snapshot>> {
    let results =
        parallel::map_on_cores(paths, |path| load(import::read, path, || bytes(path))).into_iter();
    results.zip(paths).map(|(imported, path)| Ok(warn_and_take(imported?, path))).collect()
}

fn load(
    import: Import,
    path: &Path,
    contents: impl FnOnce() -> Result<Vec<u8>>,
) -> Result<Imported> {
    let imported = match Capture::open(path) {
        Err(Error::Io(_) | Error::NotAFile | Error::NotACapture) => {
            contents().and_then(|bytes| Ok(import(&bytes)?))
        }
        capture => capture.map_err(Into::into).and_then(|it| captured_device(&it)),
    };
    imported.with_context(|| format!("cannot read {}", name(path)))
}

/// The device of a capture's first launch.
fn captured_device(capture: &Capture) -> Result<Imported> {
    let first = capture.entries().first().context("the capture has no launch, and so no device")?;
    Ok(Imported { snapshot: capture.device(first)?, warnings: Vec::new() })
}

/// The contents of a file or of standard input, unless that is more than a report can be.
pub(crate) fn bytes(path: &Path) -> Result<Vec<u8>> {
    let is_piped = path == Path::new(STANDARD_INPUT);
    if is_piped { at_most(io::stdin().lock(), 0) } else { file(path) }
}

fn warn_and_take(imported: Imported, path: &Path) -> Snapshot {
    for warning in imported.warnings {
        messages::warning(format_args!("{}: {warning}", name(path)));
    }
    imported.snapshot
}

/// What messages call it.
pub(crate) fn name(path: &Path) -> Cow<'_, str> {
    if path == Path::new(STANDARD_INPUT) { "standard input".into() } else { path.to_string_lossy() }
}

fn file(path: &Path) -> Result<Vec<u8>> {
    let file = File::open(path)?;
    match usize::try_from(file.metadata()?.len()) {
        Ok(size) if size <= MAX_SIZE => at_most(file, size),
        _ => Err(ImportError::TooLarge.into()),
    }
}

/// Stops one byte past the limit, since a pipe or a device may never end.
fn at_most(source: impl Read, expected: usize) -> Result<Vec<u8>> {
    let mut bytes = Vec::with_capacity(expected);
    source.take(MAX_SIZE as u64 + 1).read_to_end(&mut bytes)?;
    if bytes.len() > MAX_SIZE { Err(ImportError::TooLarge.into()) } else { Ok(bytes) }
}
