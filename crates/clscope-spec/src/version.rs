//! Version numbers, packed or inside a driver's text.

use std::fmt;

/// A version that compares as numbers: 1.10 is newer than 1.2.
///
/// It prints as `3.0`, or `3.0.1` where the patch is not zero. `{:#}` always prints the patch.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Version(u32);

const MINOR_BITS: u32 = 10;
const PATCH_BITS: u32 = 12;
const MAX_PART: u32 = (1 << MINOR_BITS) - 1;
const MAX_PATCH: u32 = (1 << PATCH_BITS) - 1;

impl Version {
    /// The version `major.minor`. Like a `cl_version`, it holds parts of up to 1023.
    pub const fn new(major: u32, minor: u32) -> Self {
        Self(
            at_most(major, MAX_PART) << (MINOR_BITS + PATCH_BITS)
                | at_most(minor, MAX_PART) << PATCH_BITS,
        )
    }

    /// The same major and minor version with this patch, of up to 4095.
    #[must_use]
    pub const fn with_patch(self, patch: u32) -> Self {
        Self(self.0 & !MAX_PATCH | at_most(patch, MAX_PATCH))
    }

    /// Unpacks a `cl_version`.
    pub const fn from_raw(packed: u32) -> Self {
        Self(packed)
    }

    /// The `cl_version`.
    pub const fn raw(self) -> u32 {
        self.0
    }

    /// The first number.
    pub const fn major(self) -> u32 {
        self.0 >> (MINOR_BITS + PATCH_BITS)
    }

    /// The second number.
    pub const fn minor(self) -> u32 {
        self.0 >> PATCH_BITS & MAX_PART
    }

    /// The third number.
    pub const fn patch(self) -> u32 {
        self.0 & MAX_PATCH
    }

    /// The version at the head of a driver's text, such as `OpenCL 3.0 CUDA` or `OpenCL C 1.2`.
    /// Some drivers leave out the word `OpenCL`, so it is optional.
    pub fn from_text(text: &str) -> Option<Self> {
        let text = text.trim_start();
        let text =
            text.strip_prefix("OpenCL").map_or(text, |rest| rest.trim_start_matches([' ', 'C']));
        let end = text.find(|c: char| !c.is_ascii_digit() && c != '.').unwrap_or(text.len());
        let mut parts = text[..end].split('.').map(|part| part.parse().ok());
        let (major, minor) = (parts.next()??, parts.next()??);
        Some(Self::new(major, minor).with_patch(parts.next().flatten().unwrap_or(0)))
    }
}

const fn at_most(part: u32, limit: u32) -> u32 {
    if part < limit { part } else { limit }
}

impl fmt::Display for Version {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}.{}", self.major(), self.minor())?;
        if f.alternate() || self.patch() != 0 {
            write!(f, ".{}", self.patch())?;
        }
        Ok(())
    }
}

impl fmt::Debug for Version {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{self:#}")
    }
}

#[cfg(test)]
mod tests {
    use super::Version;

    #[test]
    fn compares_as_numbers() {
        assert!(Version::new(1, 10) > Version::new(1, 2));
        assert!(Version::new(2, 0) > Version::new(1, 5000));
        assert!(Version::new(3, 0).with_patch(1) > Version::new(3, 0));
    }

    #[test]
    fn packs_as_cl_version() {
        assert_eq!(Version::new(3, 1).raw(), 0xc0_1000);
        assert_eq!(format!("{:#}", Version::from_raw(0x40_2000)), "1.2.0");
        assert_eq!(Version::from_raw(0x9005).to_string(), "0.9.5");
    }

    #[test]
    fn is_read_from_the_head_of_a_drivers_text() {
        let read = |text| Version::from_text(text).map(|version| version.to_string());
        assert_eq!(read("OpenCL 3.0 PoCL 5.0+debian").as_deref(), Some("3.0"));
        assert_eq!(read("OpenCL C 1.2 ").as_deref(), Some("1.2"));
        assert_eq!(read("OpenCL 2.1(Build 0)").as_deref(), Some("2.1"));
        assert_eq!(read("1.1 coprthr").as_deref(), Some("1.1"));
        for text in ["", "OpenCL", "OpenCL 3", "Mesa 22.3", "OpenCL 99999999999.0"] {
            assert_eq!(read(text), None, "{text}");
        }
    }
}
