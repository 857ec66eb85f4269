//! Which bytes of the host's memory a transfer or a map has.

use clscope_protocol::{CallResult, Region};
use clscope_spec::cl;
use clscope_spec::function::{Function, Param};

use crate::call::{Call, HostPtr, In, Out};
use crate::chain::{Image, Next};

/// The host's side of a read or a write. The driver may not have looked at the arguments yet.
pub(super) fn transferred(call: &Call, next: Next) -> Option<Region> {
    let start = call.arg::<HostPtr>(Param::ptr).address();
    if let Some(size) = call.get(Param::size) {
        return Region::linear(start, size);
    }
    let triple = |name| call.arg::<In<[u64; 3]>>(name).peek();
    let pitch = |names: [Param; 2]| names.map(|name| call.arg::<u64>(name));
    match call.function {
        Function::EnqueueReadImage => {
            pixels(call, start, pitch([Param::row_pitch, Param::slice_pitch]), next)
        }
        Function::EnqueueWriteImage => {
            pixels(call, start, pitch([Param::input_row_pitch, Param::input_slice_pitch]), next)
        }
        _ => {
            let pitch = pitch([Param::host_row_pitch, Param::host_slice_pitch]);
            Region::rectangle(start, triple(Param::host_origin)?, triple(Param::region)?, pitch)
        }
    }
}

/// The host's side of a map that has succeeded.
pub(super) fn mapped(call: &Call, result: CallResult, next: Next) -> Option<Region> {
    let start = call.get(Param::svm_ptr).map_or(result.value, HostPtr::address);
    if let Some(size) = call.get(Param::size) {
        return Region::linear(start, size);
    }
    let stored = |name| call.get::<Out<u64>>(name)?.get();
    let pitch = [stored(Param::image_row_pitch)?, stored(Param::image_slice_pitch).unwrap_or(0)];
    pixels(call, start, pitch, next)
}

/// Returns none for layers of one row each that have a pitch, on which drivers disagree.
fn pixels(call: &Call, start: u64, pitch: [u64; 2], next: Next) -> Option<Region> {
    let (image, size) = (call.arg(Param::image), call.arg::<In<[u64; 3]>>(Param::region).peek()?);
    let is_row_array =
        || next.query(image, cl::MEM_TYPE).number() == Ok(cl::MEM_OBJECT_IMAGE1D_ARRAY);
    if pitch[1] != 0 && is_row_array() {
        return None;
    }
    let pixel = next.query(Image(image), cl::IMAGE_ELEMENT_SIZE).number().ok()?;
    Region::rectangle(start, [0; 3], [size[0].checked_mul(pixel)?, size[1], size[2]], pitch)
}
