//! The processes of a run that are still there when its first program has ended.

use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf};

use procfs::process::{MMapPath, Process};

/// A process that has the interposer in it.
pub(crate) struct Survivor {
    pub(crate) pid: u32,
    pub(crate) program: PathBuf,
    pub(crate) has_loader: bool,
    /// It has left our session, so it is meant to go on without the program that started it.
    pub(crate) is_daemon: bool,
}

/// Finds them without adopting orphans, which would show in their `getppid`.
pub(super) struct Survivors {
    interposer: PathBuf,
    /// The processes from before the run, which need not be looked at.
    earlier: HashSet<i32>,
}

impl Survivors {
    pub(super) fn before_start(interposer: PathBuf) -> Self {
        Self { interposer, earlier: pids().collect() }
    }

    pub(super) fn list(&self) -> Vec<Survivor> {
        pids()
            .filter(|pid| !self.earlier.contains(pid))
            .filter_map(|pid| self.inspect(pid))
            .collect()
    }

    fn inspect(&self, pid: i32) -> Option<Survivor> {
        let process = Process::new(pid).ok()?;
        let files = process.maps().ok()?.into_iter().filter_map(|map| match map.pathname {
            MMapPath::Path(path) => Some(path),
            _ => None,
        });
        let files: Vec<_> = files.collect();
        let is_loader = |path: &Path| {
            path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"libOpenCL"))
        };
        let session = |process: &Process| Some(process.stat().ok()?.session);
        let sessions = session(&process).zip(Process::myself().ok().as_ref().and_then(session));
        files.contains(&self.interposer).then(|| Survivor {
            pid: pid as u32,
            program: process.exe().unwrap_or_default(),
            has_loader: files.iter().any(|path| is_loader(path)),
            is_daemon: sessions.is_some_and(|(its, ours)| its != ours),
        })
    }
}

/// Whether some process has this interposer in it.
pub(super) fn is_loaded_anywhere(interposer: PathBuf) -> bool {
    !Survivors { interposer, earlier: HashSet::new() }.list().is_empty()
}

/// Unlike `procfs::process::all_processes`, this opens none of them.
fn pids() -> impl Iterator<Item = i32> {
    let entries = fs::read_dir("/proc").into_iter().flatten();
    entries.filter_map(|entry| entry.ok()?.file_name().to_str()?.parse().ok())
}
