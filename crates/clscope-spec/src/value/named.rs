//! Numbers that know which set names them.

use std::fmt;

use crate::registry::Set;

/// A member of any enumeration. It prints as its name, or else as its number.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Enum {
    set: &'static Set,
    raw: i64,
}

impl Enum {
    #[doc(hidden)]
    pub const fn new(set: &'static Set, raw: i64) -> Self {
        Self { set, raw }
    }

    /// The number.
    pub const fn raw(self) -> i64 {
        self.raw
    }

    /// The name in C, if it has one.
    pub fn name(self) -> Option<&'static str> {
        self.set.name_of(self.raw)
    }

    /// For people: the short name, or else the number.
    #[doc(hidden)]
    pub fn short_name(self) -> String {
        self.name().map_or_else(|| self.to_string(), |name| self.set.shorten(name).to_owned())
    }
}

/// Members of any bit set. It prints as `A | B | 0x80`, and as `0` when it is empty.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Flags {
    set: &'static Set,
    raw: u64,
}

impl Flags {
    #[doc(hidden)]
    pub const fn new(set: &'static Set, raw: u64) -> Self {
        Self { set, raw }
    }

    /// The bits.
    pub const fn raw(self) -> u64 {
        self.raw
    }

    /// The names in C of the bits that have one, lowest first.
    pub fn names(self) -> impl Iterator<Item = &'static str> {
        self.bits().filter_map(move |bit| self.set.name_of(bit as i64))
    }

    /// The bits that have no name.
    pub fn unnamed(self) -> u64 {
        self.bits().filter(|bit| self.set.name_of(*bit as i64).is_none()).sum()
    }

    /// For people: the short names, then the other bits as one number.
    #[doc(hidden)]
    pub fn short_names(self) -> Vec<String> {
        self.parts(|name| self.set.shorten(name))
    }

    fn parts(self, form: impl Fn(&'static str) -> &'static str) -> Vec<String> {
        let unnamed = Some(self.unnamed()).filter(|bits| *bits != 0);
        let names = self.names().map(|name| form(name).to_owned());
        names.chain(unnamed.map(|bits| format!("{bits:#x}"))).collect()
    }

    fn bits(self) -> impl Iterator<Item = u64> {
        (0..u64::BITS).map(|position| 1 << position).filter(move |bit| self.raw & bit != 0)
    }
}

impl fmt::Display for Enum {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.name() {
            Some(name) => f.pad(name),
            None if self.raw < 0x10 => self.raw.fmt(f),
            None => f.pad(&format!("{:#06x}", self.raw)),
        }
    }
}

impl fmt::Display for Flags {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // Such as CL_DEVICE_TYPE_ALL, which is no single bit.
        if let Some(name) = self.set.name_of(self.raw as i64) {
            return f.pad(name);
        }
        let parts = self.parts(|name| name);
        f.pad(&if parts.is_empty() { "0".to_owned() } else { parts.join(" | ") })
    }
}

impl fmt::Debug for Enum {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl fmt::Debug for Flags {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
