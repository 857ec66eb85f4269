//! What we know of handles, for as long as anyone holds a reference to them.

use std::collections::BTreeMap;
use std::sync::Mutex;

use crate::inside::lock;

pub(super) struct Table<T>(Mutex<BTreeMap<u64, Entry<T>>>);

struct Entry<T> {
    value: T,
    references: u32,
}

impl<T: Clone> Table<T> {
    pub(super) const fn new() -> Self {
        Self(Mutex::new(BTreeMap::new()))
    }

    pub(super) fn insert(&self, handle: u64, value: T) {
        lock(&self.0).insert(handle, Entry { value, references: 1 });
    }

    pub(super) fn get(&self, handle: u64) -> Option<T> {
        lock(&self.0).get(&handle).map(|entry| entry.value.clone())
    }

    /// `work` runs under the table's lock, so it must not call the driver.
    pub(super) fn with<U>(&self, handle: u64, work: impl FnOnce(&mut T) -> U) -> Option<U> {
        lock(&self.0).get_mut(&handle).map(|entry| work(&mut entry.value))
    }

    pub(super) fn references(&self, handle: u64) -> u32 {
        lock(&self.0).get(&handle).map_or(0, |entry| entry.references)
    }

    pub(super) fn retain(&self, handle: u64) {
        lock(&self.0).entry(handle).and_modify(|entry| entry.references += 1);
    }

    /// Gives the value back with the last reference. This must come before the driver's release,
    /// after which another thread may be given the same address.
    pub(super) fn release(&self, handle: u64) -> Option<T> {
        let mut entries = lock(&self.0);
        let entry = entries.get_mut(&handle)?;
        entry.references -= 1;
        if entry.references > 0 {
            return None;
        }
        entries.remove(&handle).map(|entry| entry.value)
    }
}
