//! A snapshot of one device, as the program sees it.

use clscope_snapshot::json::snapshot_to_json;
use clscope_snapshot::{Answers, Device, DeviceRef, Platform, Snapshot};
use clscope_spec::{Object, Property, info};
use serde_json::Value as Json;

use crate::driver::Driver;

/// What the driver does not answer is left out.
pub(super) fn of_device(address: u64, driver: &Driver) -> Json {
    let ask = |answers: &mut Answers, address, property: &'static Property| {
        let bytes = answers.get(property).is_none().then(|| driver.answer(&[address], property));
        if let Some(value) = bytes.flatten().and_then(|it| property.kind().decode(&it).ok()) {
            answers.insert(property, Ok(value));
        }
    };
    let (mut platform, mut device) = (Platform::default(), Device::default());
    // The version and the extensions say which other properties there are.
    if let Some(address) = driver.follow(address, info::device::Platform) {
        let first = [info::platform::Version.property(), info::platform::Extensions.property()];
        for &property in first.iter().chain(Object::Platform.properties()) {
            if first.contains(&property) || platform.provides(property) {
                ask(&mut platform.answers, address, property);
            }
        }
    }
    let first = [info::device::Version.property(), info::device::Extensions.property()];
    for &property in first.iter().chain(Object::Device.properties()) {
        if first.contains(&property)
            || (DeviceRef { platform: &platform, device: &device }).provides(property)
        {
            ask(&mut device.answers, address, property);
        }
    }
    platform.devices.push(device);
    snapshot_to_json(&Snapshot { platforms: vec![platform], ..Snapshot::default() })
}
