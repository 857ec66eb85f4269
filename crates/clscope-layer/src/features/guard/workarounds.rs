//! What some drivers do wrong with a sub-buffer, which is what the program has for a buffer.

use clscope_spec::cl;

use crate::call::{ClResult, Device, Platform};
use crate::chain::Next;

const POCL: &str = "Portable Computing Language";
const RUSTICL: &str = "rusticl";

/// The ways around a driver's faults. One that has none gets the sub-buffer in every call.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Workarounds {
    /// Give some transfers the outer buffer. PoCL 3.1 and rusticl 22 lose a sub-buffer's origin,
    /// or crash, in rectangular transfers and in copies to and from images. PoCL 3.1 also lets a
    /// plain copy run past a sub-buffer's end.
    pub(super) redirects_transfers: bool,
    /// Give images and native kernels an alias. PoCL makes no image over a sub-buffer and gives a
    /// native kernel a wrong pointer for one, and rusticl 22 puts an image at its parent's start.
    /// An alias needs a driver that is known to map a buffer in place.
    pub(super) uses_aliases: bool,
}

impl Workarounds {
    /// For a context with these devices, as they really are.
    pub(super) fn of(devices: &[Device], next: Next) -> ClResult<Self> {
        let (driver, &first) = (next.driver(), devices.first().ok_or(cl::INVALID_CONTEXT)?);
        let platform: Platform = driver.query(first, cl::DEVICE_PLATFORM).value()?;
        let is_host = |&device: &Device| {
            let number = |name| driver.query(device, name).number().unwrap_or(0);
            number(cl::DEVICE_TYPE) & cl::DEVICE_TYPE_CPU != 0
                && number(cl::DEVICE_HOST_UNIFIED_MEMORY) != 0
        };
        let name = driver.query(platform, cl::PLATFORM_NAME).text()?;
        let version = driver.query(first, cl::DRIVER_VERSION).text()?;
        Ok(Self::for_driver(&name, &version, devices.iter().all(is_host)))
    }

    fn for_driver(platform: &str, version: &str, uses_host_memory: bool) -> Self {
        let maps_in_place = platform == POCL || (platform == RUSTICL && version.starts_with("22."));
        Self {
            redirects_transfers: matches!(platform, POCL | RUSTICL),
            uses_aliases: maps_in_place && uses_host_memory,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::{POCL, RUSTICL, Workarounds};

    #[test]
    fn an_alias_is_only_for_memory_that_is_known_to_be_mapped_in_place() {
        let uses =
            |name, version, is_host| Workarounds::for_driver(name, version, is_host).uses_aliases;
        assert!(uses(POCL, "7.1", true) && uses(RUSTICL, "22.3.6", true));
        assert!(!uses(POCL, "7.1", false) && !uses(RUSTICL, "25.0.7", true));
        assert_eq!(Workarounds::for_driver("NVIDIA CUDA", "580", true), Workarounds::default());
    }
}
