//! Where a call builds a program, as the passes are told.

use clscope_protocol::Envelope;
use clscope_protocol::programs::Site;
use clscope_spec::function::Param;

use crate::call::{Call, Context, Device, List, Object};

/// Returns what a feature's pass must know of a context and cannot ask the driver.
pub(crate) type Hint = fn(Context) -> Option<Envelope<'static>>;

/// None if the call's devices are not among `all`, for which the driver has the error code.
pub(super) fn of(call: &Call, context: Context, all: &[Device], hints: &[Hint]) -> Option<Site> {
    let named = call.arg::<List<Device>>(Param::device_list).get()?;
    let devices = if named.is_empty() { all } else { named };
    devices.iter().all(|device| all.contains(device)).then(|| Site {
        context: context.address(),
        devices: devices.iter().map(|device| device.address()).collect(),
        hints: hints.iter().filter_map(|hint| hint(context)).collect(),
    })
}
