//! The library's tests, in one executable so that it is linked once.

mod discovery;
mod errors;
mod queries;
mod quirks;

use clscope::Device;
use clscope_testkit::{Driver, Mock, Stack, in_child};

/// Runs `test` on the device of each real driver.
#[track_caller]
fn on_each_driver(test: impl FnOnce(Device)) {
    in_child(|| Driver::ALL.map(Stack::of), || test(clscope::devices().unwrap().remove(0)));
}

/// Runs `test` on the first device of each mock driver.
#[track_caller]
fn on_mocks(mocks: impl IntoIterator<Item = Mock>, test: impl FnOnce(Device)) {
    let stacks = || mocks.into_iter().map(|mock| Stack::of_mock(&mock));
    in_child(stacks, || test(clscope::devices().unwrap().remove(0)));
}
