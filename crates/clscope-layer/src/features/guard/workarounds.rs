//! What some drivers do wrong with a sub-buffer, which is what the program has for a buffer.

use clscope_spec::cl;

use crate::call::{ClResult, Device};
use crate::chain::Next;

const POCL: &str = "Portable Computing Language";
const RUSTICL: &str = "rusticl";
const NVIDIA: &str = "NVIDIA CUDA";

/// The ways around a driver's faults. One that has none gets the sub-buffer in every call.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Workarounds {
    /// Give some transfers the outer buffer. PoCL 3.1 and rusticl 22 lose a sub-buffer's origin,
    /// or crash, in rectangular transfers and in copies to and from images. PoCL 3.1 also lets a
    /// plain copy run past a sub-buffer's end.
    pub(super) redirects_transfers: bool,
    /// Give the outer buffer to a copy between a buffer and a sub-buffer of it. NVIDIA's driver
    /// skips a copy between sub-buffers that overlap.
    pub(super) redirects_nested_copies: bool,
    /// Migrate no padded buffer to the host. NVIDIA's driver crashes on a sub-buffer, and on a
    /// buffer that has one.
    pub(super) skips_host_migrations: bool,
    /// Give images and native kernels an alias. PoCL makes no image over a sub-buffer, and gives a
    /// native kernel a wrong pointer for one. An alias needs buffers that are mapped in place.
    pub(super) uses_aliases: bool,
    /// Give images a mirror. rusticl 22 cannot use one that lies over a sub-buffer, and makes none
    /// over an alias.
    pub(super) mirrors_images: bool,
}

impl Workarounds {
    /// For a context with these devices, as they really are.
    pub(super) fn of(devices: &[Device], next: Next) -> ClResult<Self> {
        let (driver, &first) = (next.driver(), devices.first().ok_or(cl::INVALID_CONTEXT)?);
        let is_host = |&device: &Device| {
            let number = |name| driver.query(device, name).number().unwrap_or(0);
            number(cl::DEVICE_TYPE) & cl::DEVICE_TYPE_CPU != 0
                && number(cl::DEVICE_HOST_UNIFIED_MEMORY) != 0
        };
        let name = driver.platform_name(first)?;
        let version = driver.query(first, cl::DRIVER_VERSION).text()?;
        Ok(Self::for_driver(&name, &version, devices.iter().all(is_host)))
    }

    fn for_driver(platform: &str, version: &str, uses_host_memory: bool) -> Self {
        Self {
            redirects_transfers: matches!(platform, POCL | RUSTICL),
            redirects_nested_copies: platform == NVIDIA,
            skips_host_migrations: platform == NVIDIA,
            uses_aliases: platform == POCL && uses_host_memory,
            mirrors_images: platform == RUSTICL && version.starts_with("22."),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::{NVIDIA, POCL, RUSTICL, Workarounds};

    #[test]
    fn each_workaround_is_only_for_the_drivers_that_need_it() {
        let chosen = |platform, version, uses_host_memory| {
            let all = Workarounds::for_driver(platform, version, uses_host_memory);
            [all.redirects_transfers, all.uses_aliases, all.mirrors_images]
        };
        assert_eq!(chosen(POCL, "7.1", true), [true, true, false]);
        assert_eq!(chosen(POCL, "7.1", false), [true, false, false]);
        assert_eq!(chosen(RUSTICL, "22.3.6", true), [true, false, true]);
        assert_eq!(chosen(RUSTICL, "25.0.7", true), [true, false, false]);
        let nvidia = Workarounds {
            redirects_nested_copies: true,
            skips_host_migrations: true,
            ..Workarounds::default()
        };
        assert_eq!(Workarounds::for_driver(NVIDIA, "580.65.06", false), nvidia);
        assert_eq!(Workarounds::for_driver("Oclgrind", "21.10", true), Workarounds::default());
    }
}
