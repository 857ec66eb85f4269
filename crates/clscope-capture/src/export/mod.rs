//! `replay --export`: one launch as a C program, with its kernel and its data.
//!
//! Every file's name is ours. Text from the capture goes only into string literals and comments.

mod literal;
mod main_c;

use std::fs::{self, File};
use std::io::Write;
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use clscope_host::os::interruption::DeferredSignals;
use clscope_spec::text::bytes;

use crate::Changes;
use crate::code::Code;
use crate::file::{Capture, Entry};

/// All of a launch's memory is read twice over.
const LARGEST: u64 = 4 << 30;
const SUPPORT: &str = include_str!("support.h");

/// The names and the contents of a program's files.
pub struct Export(Vec<(String, Vec<u8>)>);

impl Export {
    /// The program that runs one launch with these changes, and compares as a replay would.
    pub fn of(
        capture: &Capture,
        entry: &Entry,
        changes: &Changes,
        tolerance: Option<f64>,
    ) -> Result<Self> {
        let (saved, index) = (capture.launch(entry)?, entry.key.index);
        let program = match (&saved.launch.not_saved, saved.kernel.program) {
            (Some(reason), _) => bail!("launch {index} was not saved: {reason}"),
            (None, program) => program.with_context(|| format!("launch {index} has no code"))?,
        };
        let size = saved.memory_bytes();
        ensure!(
            size <= LARGEST,
            "launch {index} has {}, and the most to export is {}",
            bytes(size),
            bytes(LARGEST)
        );
        let code = Code::load(capture, program, &saved.kernel.name, changes)?;
        let before = capture.contents(&saved, None)?;
        let after =
            saved.after.as_deref().ok().map(|it| capture.contents(&saved, Some(it))).transpose()?;
        let states = [Some(&before[..]), after.as_deref()];
        let main = main_c::write(capture, &saved, &code, states, changes, tolerance)?;
        let mut files = vec![("main.c".into(), main.into()), ("support.h".into(), SUPPORT.into())];
        for (index, after) in after.into_iter().flatten().enumerate() {
            files.extend((after != before[index]).then(|| (after_file(index), after)));
        }
        files
            .extend(before.into_iter().enumerate().map(|(index, data)| (before_file(index), data)));
        match code {
            Code::Source { parts, headers, .. } => {
                files.extend(
                    parts.into_iter().enumerate().map(|(index, it)| (source_file(index), it.text)),
                );
                files.extend(headers);
            }
            Code::Il { module, .. } => files.push((MODULE_FILE.into(), module)),
            Code::Binary { binary, .. } => files.push((BINARY_FILE.into(), binary)),
        }
        Ok(Self(files))
    }

    /// Writes all its files or none, and replaces no file.
    pub fn write(&self, folder: &Path) -> Result<()> {
        let _until_whole = DeferredSignals::new();
        fs::create_dir_all(folder).with_context(|| format!("cannot make {}", folder.display()))?;
        let mut written = Vec::new();
        let result = self.0.iter().try_for_each(|(name, contents)| {
            let path = folder.join(name);
            let file = File::create_new(&path).inspect(|_| written.push(path.clone()));
            file.and_then(|mut it| it.write_all(contents))
                .with_context(|| format!("cannot write {}", path.display()))
        });
        result.inspect_err(|_| written.iter().for_each(|path| drop(fs::remove_file(path))))
    }
}

const MODULE_FILE: &str = "kernel.spv";
const BINARY_FILE: &str = "kernel.bin";

fn source_file(index: usize) -> String {
    if index == 0 { "kernel.cl".into() } else { format!("kernel-{}.cl", index + 1) }
}

fn before_file(index: usize) -> String {
    format!("before-{index}.bin")
}

fn after_file(index: usize) -> String {
    format!("after-{index}.bin")
}
