//! Which handles are those of the devices that emulate others, and of their platforms.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};

use clscope_protocol::emulation::{EmulatedDevice, OtherDevices, Rules};
use clscope_spec::cl;

use crate::call::args::GetDeviceIDs;
use crate::call::{ClResult, Device, Object, Platform};
use crate::chain::Next;
use crate::channel;

/// Each emulated device is matched with the first handle that fits it. There is no lock, as a driver that is still
/// loading may call us back.
pub(super) struct DeviceHandles {
    pub(super) rules: Rules,
    /// For each emulated device, or 0 until it is known.
    platforms: Vec<AtomicU64>,
    devices: Vec<AtomicU64>,
    has_reported: AtomicBool,
}

/// All of a platform's real devices.
pub(super) fn all_of(platform: Platform, next: Next) -> ClResult<Vec<Device>> {
    let device_type = cl::DEVICE_TYPE_ALL;
    next.enumerate(|next, devices, num_devices| {
        next.invoke(GetDeviceIDs { platform, device_type, devices, num_devices })
    })
}

impl DeviceHandles {
    pub(super) fn new(rules: Rules) -> Self {
        let unknown = || rules.devices.iter().map(|_| AtomicU64::new(0)).collect();
        Self {
            platforms: unknown(),
            devices: unknown(),
            has_reported: AtomicBool::new(false),
            rules,
        }
    }

    /// Says once that the program's drivers are not those that the supervisor has seen.
    #[cold]
    pub(super) fn report_mismatch(&self) {
        if !self.has_reported.swap(true, Relaxed) {
            channel::send(&OtherDevices);
        }
    }

    fn known(&self, handles: &[AtomicU64], handle: impl Object) -> Option<&EmulatedDevice> {
        let position = handles.iter().position(|known| known.load(Relaxed) == handle.address())?;
        (!handle.is_null()).then(|| &self.rules.devices[position])
    }

    /// One of the platform's emulated devices. NULL is the loader's default platform.
    pub(super) fn of_platform(&self, platform: Platform, next: Next) -> Option<&EmulatedDevice> {
        if let Some(emulated) = self.known(&self.platforms, platform) {
            return Some(emulated);
        }
        let text = |name| trimmed(next.query(platform, name).text());
        let (name, version) = (text(cl::PLATFORM_NAME)?, text(cl::PLATFORM_VERSION)?);
        let mut devices = self.rules.devices.iter().zip(&self.platforms);
        let found = devices.find(|(emulated, known)| {
            let fits = emulated.platform_name == name && emulated.platform_version == version;
            fits && (platform.is_null() || claim(known, platform))
        });
        found.map(|(emulated, _)| emulated)
    }

    /// What a root device emulates.
    pub(super) fn of_device(&self, device: Device, next: Next) -> Option<&EmulatedDevice> {
        if let Some(emulated) = self.known(&self.devices, device) {
            return Some(emulated);
        }
        let platform = next.query(device, cl::DEVICE_PLATFORM).value().ok()?;
        let owner = self.of_platform(platform, next)?;
        let name_of = |device: Device| trimmed(next.query(device, cl::DEVICE_NAME).text());
        let name = name_of(device)?;
        let mut twins = all_of(platform, next).ok()?;
        twins.retain(|&other| name_of(other).as_ref() == Some(&name));
        let rank = twins.iter().position(|&twin| twin == device)?;
        let found = self.rules.devices.iter().zip(&self.devices).find(|(emulated, known)| {
            (
                &emulated.platform_name,
                &emulated.platform_version,
                &emulated.device_name,
                emulated.rank,
            ) == (&owner.platform_name, &owner.platform_version, &name, rank)
                && claim(known, device)
        });
        found.map(|(emulated, _)| emulated)
    }

    /// What a device emulates, and whether that is by being split from an emulated one.
    pub(super) fn of_family(&self, device: Device, next: Next) -> Option<(&EmulatedDevice, bool)> {
        if let Some(emulated) = self.of_device(device, next) {
            return Some((emulated, false));
        }
        let parent = next.query(device, cl::DEVICE_PARENT_DEVICE).value::<Device>();
        let parent = parent.ok().filter(|&parent| !parent.is_null() && parent != device)?;
        self.of_family(parent, next).map(|(emulated, _)| (emulated, true))
    }
}

fn claim(known: &AtomicU64, handle: impl Object) -> bool {
    let taken_by = known.compare_exchange(0, handle.address(), Relaxed, Relaxed).err();
    taken_by.is_none_or(|other| other == handle.address())
}

/// Without the padding that some drivers add.
fn trimmed(text: ClResult<String>) -> Option<String> {
    Some(text.ok()?.trim().to_owned())
}
