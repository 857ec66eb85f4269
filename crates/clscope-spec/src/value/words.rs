//! Strings that list names.

use std::fmt;
use std::ops::Deref;

use super::{Decode, Kind, Malformed};

/// Names in one string, such as a device's extensions. The string is kept as the driver gave it.
///
/// Two are equal when they list the same names in the same order, however they are spaced.
#[derive(Clone, Debug, Default)]
pub struct Words(String);

impl Words {
    /// The names in `text`, which white space or semicolons separate.
    pub fn new(text: impl Into<String>) -> Self {
        Self(text.into())
    }

    /// The names, in the driver's order.
    pub fn iter(&self) -> impl Iterator<Item = &str> {
        self.0.split(|c: char| c.is_whitespace() || c == ';').filter(|word| !word.is_empty())
    }

    /// Whether `name` is listed as a whole: `cl_khr_fp16` is not found in `cl_khr_fp16_extra`.
    pub fn contains(&self, name: &str) -> bool {
        self.iter().any(|word| word == name)
    }

    /// The driver's string.
    pub fn as_str(&self) -> &str {
        &self.0
    }
}

impl PartialEq for Words {
    fn eq(&self, other: &Self) -> bool {
        self.iter().eq(other.iter())
    }
}

impl Eq for Words {}

impl fmt::Display for Words {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        super::join(f, self.iter(), " ")
    }
}

impl Decode for Words {
    const KIND: Kind = Kind::Words;

    fn decode(bytes: &[u8]) -> Result<Self, Malformed> {
        String::decode(bytes).map(Self)
    }
}

/// [`Words`] that the driver gives as an array of C strings.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct PointedWords(Words);

impl Deref for PointedWords {
    type Target = Words;

    fn deref(&self) -> &Words {
        &self.0
    }
}

impl Decode for PointedWords {
    const KIND: Kind = Kind::PointedWords;

    /// Takes the strings themselves: whoever asked the driver has followed the pointers.
    fn decode(bytes: &[u8]) -> Result<Self, Malformed> {
        Words::decode(bytes).map(Self)
    }
}
