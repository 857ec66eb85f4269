//! A program's call for a buffer: whether that can be padded, and the larger buffer that holds it.

use std::slice;

use super::padding;
use crate::inside::call::{Call, Next};
use crate::inside::cl;
use crate::inside::memory::Memory;
use crate::inside::query::Coded;
use clscope_protocol::guard::Obstacle;
use clscope_spec::function::Function;

pub(super) const PADDING: u64 = padding::BYTES as u64;
pub(super) const KERNEL_ACCESS: u64 = cl::MEM_READ_WRITE | cl::MEM_WRITE_ONLY | cl::MEM_READ_ONLY;
pub(super) const HOST_ACCESS: u64 =
    cl::MEM_HOST_WRITE_ONLY | cl::MEM_HOST_READ_ONLY | cl::MEM_HOST_NO_ACCESS;
const KNOWN_FLAGS: u64 =
    KERNEL_ACCESS | HOST_ACCESS | cl::MEM_ALLOC_HOST_PTR | cl::MEM_COPY_HOST_PTR;

/// The arguments of a call that makes a buffer.
pub(super) struct Order {
    pub(super) context: u64,
    properties: u64,
    pub(super) flags: u64,
    pub(super) size: u64,
    host: u64,
}

impl Order {
    pub(super) fn of(call: &Call) -> Option<Self> {
        let (context, properties, [flags, size, host]) = match *call.arguments {
            [context, flags, size, host, _] if call.function == Function::CreateBuffer => {
                (context, 0, [flags, size, host])
            }
            [context, properties, flags, size, host, _]
                if call.function == Function::CreateBufferWithProperties =>
            {
                (context, properties, [flags, size, host])
            }
            _ => return None,
        };
        Some(Self { context, properties, flags, size, host })
    }

    /// Whatever is wrong with the call is an obstacle too, so that the driver gets to say so.
    pub(super) unsafe fn obstacle(&self, next: Next) -> Option<Obstacle> {
        let copies = self.flags & cl::MEM_COPY_HOST_PTR != 0;
        let is_plain = self.flags & !KNOWN_FLAGS == 0
            && (self.flags & HOST_ACCESS).count_ones() <= 1
            && (self.properties == 0 || Memory::DOUBTED.word(self.properties) == Some(0))
            && (self.host != 0) == copies
            && self.size > 0;
        // SAFETY: the program vouches for the context, and the driver for its devices.
        let limit = |device| unsafe {
            next.number(Function::GetDeviceInfo, &[device, cl::DEVICE_MAX_MEM_ALLOC_SIZE]).ok()
        };
        if self.flags & cl::MEM_USE_HOST_PTR != 0 {
            Some(Obstacle::HostPointer)
        } else if !is_plain {
            Some(Obstacle::Special)
        } else {
            // SAFETY: as above.
            let devices = unsafe { next.devices(self.context) }.unwrap_or_default();
            let limit = devices.into_iter().filter_map(limit).min();
            (Some(self.size.saturating_add(2 * PADDING)) > limit).then_some(Obstacle::TooLarge)
        }
    }

    /// Makes the buffer that has the padding.
    pub(super) unsafe fn make_outer(&self, function: Function, next: Next) -> Coded<u64> {
        let size = self.size + 2 * PADDING;
        let mut contents = Vec::<u8>::new();
        if self.host != 0 {
            contents.try_reserve_exact(size as usize).map_err(|_| cl::OUT_OF_HOST_MEMORY)?;
            contents.extend(padding::pattern(0));
            // SAFETY: the program has asked for so many bytes to be copied from there.
            contents.extend(unsafe {
                slice::from_raw_parts(self.host as *const u8, self.size as usize)
            });
            contents.extend(padding::pattern(0));
        }
        let host = if self.host == 0 { 0 } else { contents.as_ptr() as u64 };
        let mut arguments = vec![self.context, self.flags & !HOST_ACCESS, size, host, 0];
        if function == Function::CreateBufferWithProperties {
            arguments.insert(1, self.properties);
        }
        // SAFETY: these are the program's arguments, with a larger size and contents to match.
        unsafe { next.own_call(function, &mut arguments) }.result()
    }
}
