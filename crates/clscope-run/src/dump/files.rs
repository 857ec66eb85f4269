//! Writes the files of a dump, and replaces none.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::{fs, io};

use crate::experiment::edits::{self, HASH_FILE, SOURCE_FILE};
use crate::model::Process;
use crate::symbols::file_name;

const LONGEST_NAME: usize = 48;

pub(super) struct Files {
    root: PathBuf,
    /// The folder of each process, by its number.
    processes: HashMap<u32, PathBuf>,
    /// The first failure.
    error: Option<io::Error>,
}

impl Files {
    pub(super) fn new(root: PathBuf) -> Self {
        Self { root, processes: HashMap::new(), error: None }
    }

    /// Gives the first failure. A run without programs leaves an empty folder.
    pub(super) fn finish(self) -> io::Result<()> {
        self.error.map_or(fs::create_dir_all(self.root), Err)
    }

    /// A folder that no other run has used, so that no file is replaced and none is stale.
    pub(super) fn process(&mut self, process: &Process) -> &Path {
        self.processes.entry(process.number).or_insert_with(|| {
            // A failure shows when the first file is written.
            let _ = fs::create_dir_all(&self.root);
            let name = format!("{}-{}", slug(&file_name(&process.program)), process.pid);
            let others = (2..).map(|repeat| self.root.join(format!("{name}-{repeat}")));
            let mut folders = [self.root.join(&name)].into_iter().chain(others);
            let is_taken = |folder: &PathBuf| {
                fs::create_dir(folder)
                    .is_err_and(|error| error.kind() == io::ErrorKind::AlreadyExists)
            };
            folders.find(|folder| !is_taken(folder)).expect("the names never run out")
        })
    }

    /// The hash is in the form that `sha256sum -c` reads.
    pub(super) fn write_source(&mut self, folder: &Path, source: &[u8]) {
        self.write(folder, SOURCE_FILE, source);
        self.write(
            folder,
            HASH_FILE,
            format!("{}  {SOURCE_FILE}\n", edits::hash(source)).as_bytes(),
        );
    }

    pub(super) fn write(&mut self, folder: &Path, name: &str, contents: &[u8]) {
        let path = folder.join(name);
        if let Err(error) = fs::create_dir_all(folder).and_then(|()| fs::write(&path, contents)) {
            let _ = fs::remove_file(&path);
            let message = format!("cannot write {}: {error}", path.display());
            self.error.get_or_insert(io::Error::other(message));
        }
    }
}

/// A name from a driver or a program, made safe for a file.
pub(super) fn slug(name: &str) -> String {
    let words = name.split(|c: char| !c.is_ascii_alphanumeric() && c != '_');
    let mut slug = words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join("-");
    slug.truncate(LONGEST_NAME);
    slug.trim_end_matches('-').to_owned()
}

#[cfg(test)]
mod tests {
    use super::slug;

    #[test]
    fn a_device_s_name_cannot_leave_its_folder_or_act_on_a_terminal() {
        assert_eq!(slug("Intel(R) Xeon(R) CPU @ 2.20GHz "), "Intel-R-Xeon-R-CPU-2-20GHz");
        assert_eq!(slug("../../\x1b[2J"), "2J");
        assert_eq!(slug(&"ab ".repeat(100)).len(), 47);
    }
}
