//! Files that last from one run to the next, each found by a hash of what it is about.

use std::fs;
use std::io::{self, Write};
use std::path::PathBuf;

use etcetera::{BaseStrategy, choose_base_strategy};
use sha2::{Digest, Sha256};

/// A folder whose files may be deleted at any time. The default has none, and keeps nothing.
#[derive(Clone, Debug, Default)]
pub struct Cache {
    folder: Option<PathBuf>,
}

impl Cache {
    /// `clscope` under `$XDG_CACHE_HOME`, `~/.cache` or `%LOCALAPPDATA%`.
    pub fn of_user() -> Self {
        Self { folder: choose_base_strategy().ok().map(|base| base.cache_dir().join("clscope")) }
    }

    /// One in this folder, which need not exist yet.
    pub fn in_folder(folder: impl Into<PathBuf>) -> Self {
        Self { folder: Some(folder.into()) }
    }

    /// What was stored under `key` among the files of one `topic`.
    #[doc(hidden)]
    pub fn load(&self, topic: &str, key: &[u8]) -> Option<Vec<u8>> {
        fs::read(self.folder.as_ref()?.join(topic).join(file_name(key))).ok()
    }

    /// Another process sees either the old value or the whole of the new.
    #[doc(hidden)]
    pub fn store(&self, topic: &str, key: &[u8], value: &[u8]) -> io::Result<()> {
        let folder =
            self.folder.as_ref().ok_or_else(|| io::Error::other("there is no home folder"))?;
        let folder = folder.join(topic);
        fs::create_dir_all(&folder)?;
        let mut file = tempfile::NamedTempFile::new_in(&folder)?;
        file.write_all(value)?;
        file.persist(folder.join(file_name(key)))?;
        Ok(())
    }
}

/// Another version of clscope may store things in another form.
fn file_name(key: &[u8]) -> String {
    let hash = Sha256::new_with_prefix(env!("CARGO_PKG_VERSION")).chain_update(key).finalize();
    hash.iter().map(|byte| format!("{byte:02x}")).collect()
}
