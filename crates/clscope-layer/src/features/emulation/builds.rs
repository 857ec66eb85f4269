//! How a kernel was built, where that decides what the emulated device allows.

use clscope_spec::cl;

use crate::call::{Device, Kernel};
use crate::chain::Next;

/// The options that a kernel was compiled with. They are not known for a binary or a link.
pub(super) fn options_of(kernel: Kernel, next: Next) -> Option<String> {
    let program =
        next.query(kernel, cl::KERNEL_PROGRAM).value().ok().filter(|&it| next.has_source(it))?;
    let devices: Vec<Device> = next.query(program, cl::PROGRAM_DEVICES).list().ok()?;
    let of_device = |device| next.query((program, device), cl::PROGRAM_BUILD_OPTIONS).text().ok();
    // A device that it was not built for has none.
    devices.into_iter().filter_map(of_device).max_by_key(String::len)
}
