//! How a child finds again one device that the probe found.

use std::process::Command;

use anyhow::{Context, Result};
use clscope::{Device, Platform, info};
use clscope_snapshot::DeviceRef;
use serde::{Deserialize, Serialize};

use crate::os::discovery::selecting_only;

/// A device, for a child that may see only its driver, and so count platforms differently.
#[derive(Serialize, Deserialize)]
pub(crate) struct Address {
    platform_index: usize,
    platform_name: Option<String>,
    device_index: usize,
}

impl Address {
    pub(crate) fn of(DeviceRef { platform, device }: DeviceRef) -> Self {
        let name = platform.answers.text(info::platform::Name);
        Self {
            platform_index: platform.index,
            platform_name: name.map(|name| name.trim().into()),
            device_index: device.index,
        }
    }

    /// In the child: the device, unless the driver no longer lists it.
    pub(crate) fn find(&self) -> clscope::Result<Option<Device>> {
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

/// This executable, with no driver but that of `device`, so that no other's crash counts against it.
pub(crate) fn own_driver_command(device: DeviceRef) -> Result<Command> {
    let executable = std::env::current_exe().context("cannot find the clscope executable")?;
    let mut command = Command::new(executable);
    command.envs(device.platform.driver.iter().flat_map(|it| selecting_only(it.as_ref())));
    Ok(command)
}
