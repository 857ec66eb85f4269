//! Environment variables as a value, so that code which reads them can be given made-up ones.

use std::collections::BTreeMap;
use std::ffi::{OsStr, OsString};

/// A copy of a process's environment.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Variables(BTreeMap<OsString, OsString>);

impl Variables {
    pub(crate) fn current() -> Self {
        // Windows does not tell names apart by case.
        let usual = |name: OsString| if cfg!(windows) { name.to_ascii_uppercase() } else { name };
        std::env::vars_os().map(|(name, value)| (usual(name), value)).collect()
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = (&OsString, &OsString)> {
        self.0.iter()
    }

    /// The value, even an empty one: some loaders tell empty from unset.
    pub(crate) fn get(&self, name: &str) -> Option<&OsStr> {
        self.0.get(OsStr::new(name)).map(OsString::as_os_str)
    }

    pub(crate) fn non_empty(&self, name: &str) -> Option<&OsStr> {
        self.get(name).filter(|value| !value.is_empty())
    }

    /// The non-empty items of a colon-separated list.
    #[cfg(unix)]
    pub(crate) fn list(&self, name: &str) -> Vec<&OsStr> {
        use std::os::unix::ffi::OsStrExt;

        let items = self.get(name).unwrap_or_default().as_bytes().split(|&byte| byte == b':');
        items.filter(|item| !item.is_empty()).map(OsStr::from_bytes).collect()
    }
}

impl<K: Into<OsString>, V: Into<OsString>> Extend<(K, V)> for Variables {
    fn extend<I: IntoIterator<Item = (K, V)>>(&mut self, pairs: I) {
        self.0.extend(pairs.into_iter().map(|(name, value)| (name.into(), value.into())));
    }
}

impl<K: Into<OsString>, V: Into<OsString>> FromIterator<(K, V)> for Variables {
    fn from_iter<I: IntoIterator<Item = (K, V)>>(pairs: I) -> Self {
        let mut variables = Self::default();
        variables.extend(pairs);
        variables
    }
}
