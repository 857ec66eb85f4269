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
        let mut parts: Vec<_> = self.names().map(str::to_owned).collect();
        match self.unnamed() {
            0 if parts.is_empty() => parts.push("0".to_owned()),
            0 => {}
            unnamed => parts.push(format!("{unnamed:#x}")),
        }
        f.pad(&parts.join(" | "))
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
