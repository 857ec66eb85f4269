//! Choosing platforms and devices.

use std::fmt;

use crate::flags::DeviceType;
use crate::{Device, Error, ErrorKind, Platform, Result, Version};

/// Conditions that a [`Device`] or a [`Platform`] must all meet.
///
/// ```
/// use clscope::flags::DeviceType;
/// use clscope::{Device, Version, info};
///
/// let device = Device::filter()
///     .device_type(DeviceType::GPU | DeviceType::CPU)
///     .min_version(Version::new(1, 2))
///     .extension("cl_khr_byte_addressable_store")
///     .matching(|device| device.get(info::device::GlobalMemSize).is_ok_and(|size| size > 1 << 20))
///     .first()?;
/// # Ok::<(), clscope::Error>(())
/// ```
#[must_use = "a filter does nothing until `first` or `all`"]
pub struct Filter<'a, T> {
    conditions: Vec<Condition<'a, T>>,
}

struct Condition<'a, T> {
    /// What is said of a candidate that fails.
    complaint: String,
    holds: Box<dyn Fn(&T) -> bool + 'a>,
}

/// What platforms and devices have in common.
pub trait Candidate: Sized {
    const NOUN: &str;
    const NONE: ErrorKind;

    #[track_caller]
    fn all() -> Result<Vec<Self>>;
    fn name(&self) -> Result<String>;
    fn version(&self) -> Result<Version>;
    fn has_extension(&self, name: &str) -> Result<bool>;
    fn offers(&self, any_of: DeviceType) -> bool;
}

impl<'a, T: Candidate> Filter<'a, T> {
    pub(crate) fn new() -> Self {
        Self { conditions: Vec::new() }
    }

    /// Keeps devices of any of these types, or platforms that have such a device.
    pub fn device_type(self, any_of: DeviceType) -> Self {
        self.and(format!("is no {any_of}"), move |candidate| candidate.offers(any_of))
    }

    /// Keeps those of this version of OpenCL, or a later one.
    pub fn min_version(self, least: Version) -> Self {
        self.and(format!("is older than OpenCL {least}"), move |candidate| {
            candidate.version().is_ok_and(|version| version >= least)
        })
    }

    /// Keeps those that list the extension with exactly this name.
    pub fn extension(self, name: &'a str) -> Self {
        self.and(format!("lacks {name}"), |candidate| {
            candidate.has_extension(name).unwrap_or(false)
        })
    }

    /// Keeps those for which `predicate` holds.
    pub fn matching(self, predicate: impl Fn(&T) -> bool + 'a) -> Self {
        self.and("fails the predicate".to_owned(), predicate)
    }

    /// All that meet the conditions, in the loader's order. There may be none.
    #[track_caller]
    pub fn all(&self) -> Result<Vec<T>> {
        Ok(T::all()?.into_iter().filter(|candidate| self.unmet(candidate).is_none()).collect())
    }

    /// The first that meets the conditions.
    ///
    /// Where none does, the error is [`ErrorKind::NoDevice`] or [`ErrorKind::NoPlatform`], and
    /// says what each one missed.
    #[track_caller]
    pub fn first(&self) -> Result<T> {
        let mut misses = Vec::new();
        for candidate in T::all()? {
            match self.unmet(&candidate) {
                None => return Ok(candidate),
                Some(miss) => {
                    misses.push(format!("`{}` {miss}", candidate.name().unwrap_or_default()))
                }
            }
        }
        Err(Error::new(T::NONE, format!("no OpenCL {} fits: {}", T::NOUN, misses.join("; "))))
    }

    fn and(mut self, complaint: String, holds: impl Fn(&T) -> bool + 'a) -> Self {
        self.conditions.push(Condition { complaint, holds: Box::new(holds) });
        self
    }

    fn unmet(&self, candidate: &T) -> Option<&str> {
        let unmet = self.conditions.iter().find(|condition| !(condition.holds)(candidate));
        unmet.map(|condition| condition.complaint.as_str())
    }
}

impl<T> fmt::Debug for Filter<'_, T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let rejects: Vec<_> =
            self.conditions.iter().map(|condition| &condition.complaint).collect();
        f.debug_struct("Filter").field("rejects", &rejects).finish()
    }
}

impl Candidate for Device {
    const NOUN: &str = "device";
    const NONE: ErrorKind = ErrorKind::NoDevice;

    fn all() -> Result<Vec<Self>> {
        crate::devices()
    }

    fn name(&self) -> Result<String> {
        self.name()
    }

    fn version(&self) -> Result<Version> {
        self.version()
    }

    fn has_extension(&self, name: &str) -> Result<bool> {
        self.has_extension(name)
    }

    fn offers(&self, any_of: DeviceType) -> bool {
        self.is(any_of)
    }
}

impl Candidate for Platform {
    const NOUN: &str = "platform";
    const NONE: ErrorKind = ErrorKind::NoPlatform;

    fn all() -> Result<Vec<Self>> {
        crate::platforms()
    }

    fn name(&self) -> Result<String> {
        self.name()
    }

    fn version(&self) -> Result<Version> {
        self.version()
    }

    fn has_extension(&self, name: &str) -> Result<bool> {
        self.has_extension(name)
    }

    fn offers(&self, any_of: DeviceType) -> bool {
        self.devices().is_ok_and(|devices| devices.iter().any(|device| device.is(any_of)))
    }
}
