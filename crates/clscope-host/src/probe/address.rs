//! How a child finds again one device that the probe found.

use clscope::{Device, Platform, info};
use clscope_snapshot::DeviceRef;
use serde::{Deserialize, Serialize};

use crate::os::discovery::selecting_only;
use crate::worker::WorkerOptions;

/// A device, for a child that may see only its driver, and so count platforms differently.
#[derive(Clone, Serialize, Deserialize)]
pub struct Address {
    platform_index: usize,
    platform_name: Option<String>,
    device_index: usize,
}

impl Address {
    /// That of a device in a snapshot of this machine.
    pub fn of(DeviceRef { platform, device }: DeviceRef) -> Self {
        let name = platform.answers.text(info::platform::Name);
        Self {
            platform_index: platform.index,
            platform_name: name.map(|name| name.trim().into()),
            device_index: device.index,
        }
    }

    /// In the child: the device, unless the driver no longer lists it.
    pub fn find(&self) -> clscope::Result<Option<Device>> {
        let platforms = clscope::platforms()?;
        let mut candidates = platforms.get(self.platform_index).into_iter().chain(&platforms);
        let is_meant = |platform: &&Platform| {
            self.platform_name.is_none() || platform.name().ok() == self.platform_name
        };
        match candidates.find(is_meant) {
            Some(platform) => Ok(platform.devices()?.into_iter().nth(self.device_index)),
            None => Ok(None),
        }
    }
}

/// Hides all drivers but that of `device` from a worker, so that no other's crash counts against it.
pub fn with_own_driver(options: WorkerOptions, device: DeviceRef) -> WorkerOptions {
    options.with(device.platform.driver.iter().flat_map(|it| selecting_only(it.as_ref())))
}
