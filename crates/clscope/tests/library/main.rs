//! The library's tests, in one executable so that it is linked once.

mod buffers;
mod dependencies;
mod discovery;
mod driver_bugs;
mod errors;
mod events;
mod examples;
mod failures;
mod handles;
mod images;
mod kernels;
mod mocked;
mod old_loader;
mod programs;
mod queries;
mod quirks;
mod rig;
mod surface;

use clscope::Device;
use clscope_testkit::{Driver, Mock, Stack, in_child};

/// Runs `test` on the device of `driver`. With `CLSCOPE_TEST_DEVICE` set, it runs instead
/// on the first device of this machine whose name holds that text.
#[track_caller]
fn on_driver(driver: Driver, test: impl FnOnce(Device)) {
    if let Ok(text) = std::env::var("CLSCOPE_TEST_DEVICE") {
        let mut devices = clscope::devices().unwrap().into_iter();
        let named = devices.find(|device| device.name().unwrap().contains(&text));
        return test(named.expect("CLSCOPE_TEST_DEVICE names a device"));
    }
    in_child(|| [Stack::of(driver)], || test(clscope::devices().unwrap().remove(0)));
}

/// Runs `test` on the first device of each mock driver.
#[track_caller]
fn on_mocks(mocks: impl IntoIterator<Item = Mock>, test: impl FnOnce(Device)) {
    let stacks = || mocks.into_iter().map(|mock| Stack::of_mock(&mock));
    in_child(stacks, || test(clscope::devices().unwrap().remove(0)));
}
