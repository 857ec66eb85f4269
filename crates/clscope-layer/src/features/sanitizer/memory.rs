//! What is kept on each buffer and image.

use std::sync::Arc;

use clscope_protocol::CallResult;
use clscope_protocol::sanitize::{Descriptor, Sanitize};
use clscope_spec::cl;
use clscope_spec::function::Param;

use super::shadow::Allocation;
use crate::call::args::CreateSubBuffer;
use crate::call::memory_flags::{HOST_ACCESS, KERNEL_ACCESS};
use crate::call::{Call, ClResult, HostPtr, Mem, Object, Properties};
use crate::chain::{Image, Next};
use crate::objects::{self, State};

/// A buffer or a sub-buffer.
#[derive(Clone)]
pub(super) struct Buffer {
    pub(super) allocation: Arc<Allocation>,
    /// Where it starts in that.
    pub(super) origin: u64,
    pub(super) size: u64,
    /// Those of a [`Descriptor`].
    pub(super) flags: u8,
}

/// An image's size in each coordinate. An array's layer is the coordinate after the last.
#[derive(Clone, Copy)]
pub(super) struct ImageExtent(pub(super) [u64; 3]);

impl State for Buffer {}
impl State for ImageExtent {}

/// Any call that gives a memory object.
pub(super) fn create(settings: &Sanitize, call: &mut Call, next: Next) -> CallResult {
    let result = next.call(call);
    if let Ok(memory) = result.result().map(Mem::from_address) {
        // An object that cannot be described has no state, and a launch says that it is not checked.
        let _ = match next.query(memory, cl::MEM_TYPE).number() {
            Ok(cl::MEM_OBJECT_BUFFER) => describe_buffer(memory, settings, call, next),
            kind => kind.and_then(|kind| describe_image(memory, kind, next)),
        };
    }
    result
}

fn describe_buffer(memory: Mem, settings: &Sanitize, call: &Call, next: Next) -> ClResult<()> {
    let (size, own) =
        (next.query(memory, cl::MEM_SIZE).number()?, next.query(memory, cl::MEM_FLAGS).number()?);
    let has = |flag, bit| if own & flag == flag { bit } else { 0 };
    let flags = Descriptor::KNOWN
        | has(cl::MEM_READ_ONLY, Descriptor::READ_ONLY)
        | has(cl::MEM_READ_ONLY | cl::MEM_USE_HOST_PTR, Descriptor::MAY_BE_PROTECTED)
        | has(cl::MEM_WRITE_ONLY, Descriptor::WRITE_ONLY);
    let (allocation, origin) = match call.try_args() {
        Some(CreateSubBuffer { buffer, buffer_create_info, .. }) => {
            let parent: Buffer = objects::get(buffer).ok_or(cl::INVALID_MEM_OBJECT)?;
            (parent.allocation, buffer_create_info.get().map_or(0, |[origin, _]| origin))
        }
        None => {
            // Another API's memory comes without a size, or with properties.
            let has_properties = call
                .get(Param::properties)
                .is_some_and(|it: Properties| it.pairs().next().is_some());
            let is_fresh = call.get::<u64>(Param::size).is_some() && !has_properties;
            let is_empty =
                is_fresh && own & !(KERNEL_ACCESS | HOST_ACCESS | cl::MEM_ALLOC_HOST_PTR) == 0;
            let context = next.query(memory, cl::MEM_CONTEXT).value()?;
            let allocation = Allocation::new(context, size, is_empty && settings.follows_writes);
            if settings.follows_writes && is_fresh && own & cl::MEM_COPY_HOST_PTR != 0 {
                // SAFETY: the driver has just copied so many bytes from there.
                allocation
                    .integers
                    .set(unsafe { call.arg::<HostPtr>(Param::host_ptr).bytes(size) });
            }
            (Arc::new(allocation), 0)
        }
    };
    objects::insert(memory, Buffer { allocation, origin, size, flags });
    Ok(())
}

fn describe_image(image: Mem, kind: u64, next: Next) -> ClResult<()> {
    // What is written through an image is not followed.
    let under = [
        next.query(image, cl::MEM_ASSOCIATED_MEMOBJECT),
        next.query(Image(image), cl::IMAGE_BUFFER),
    ];
    for buffer in
        under.into_iter().filter_map(|query| objects::get::<Buffer>(query.value::<Mem>().ok()?))
    {
        buffer.allocation.stop_following();
    }
    objects::insert(image, ImageExtent(next.image_extent(image, kind)?));
    Ok(())
}
