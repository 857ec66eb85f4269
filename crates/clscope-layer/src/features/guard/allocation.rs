//! A program's call for a buffer: whether that can be padded, and the larger buffer that holds it.

use clscope_protocol::guard::Obstacle;
use clscope_spec::cl;
use clscope_spec::function::{Function, Param};

use super::padding::{self, PADDING};
use crate::call::args::{CreateBuffer, CreateBufferWithProperties};
use crate::call::memory_flags::{HOST_ACCESS, KERNEL_ACCESS};
use crate::call::{Call, ClResult, Context, Device, HostPtr, Mem, Properties};
use crate::chain::{Next, Owned};

const KNOWN_FLAGS: u64 =
    KERNEL_ACCESS | HOST_ACCESS | cl::MEM_ALLOC_HOST_PTR | cl::MEM_COPY_HOST_PTR;

/// The arguments of a call that makes a buffer.
pub(super) struct BufferArgs<'a> {
    pub(super) context: Context,
    /// None for `clCreateBuffer`.
    properties: Option<Properties<'a>>,
    pub(super) flags: u64,
    pub(super) size: u64,
    host_ptr: HostPtr<'a>,
}

impl<'a> BufferArgs<'a> {
    pub(super) fn of(call: &Call<'a>) -> Option<Self> {
        let is_buffer =
            matches!(call.function, Function::CreateBuffer | Function::CreateBufferWithProperties);
        is_buffer.then(|| Self {
            context: call.arg(Param::context),
            properties: call.get(Param::properties),
            flags: call.arg(Param::flags),
            size: call.arg(Param::size),
            host_ptr: call.arg(Param::host_ptr),
        })
    }

    /// Makes the buffer that has the padding.
    pub(super) fn make_outer(
        &self,
        devices: &[Device],
        next: Next,
    ) -> Result<Owned<Mem>, Obstacle> {
        let limit = |device| next.query(device, cl::DEVICE_MAX_MEM_ALLOC_SIZE).number().ok();
        let size =
            self.padded_size(devices.iter().copied().filter_map(limit).min().unwrap_or(0))?;
        self.allocate(size, next).map(|outer| next.own(outer)).map_err(|_| Obstacle::Refused)
    }

    /// Whatever is wrong with the call is an obstacle too, so that the driver gets to say so.
    fn padded_size(&self, limit: u64) -> Result<u64, Obstacle> {
        let is_plain = self.flags & !KNOWN_FLAGS == 0
            && (self.flags & HOST_ACCESS).count_ones() <= 1
            && self.properties.is_none_or(|list| list.pairs().next().is_none())
            && self.host_ptr.is_null() == (self.flags & cl::MEM_COPY_HOST_PTR == 0)
            && self.size > 0;
        if self.flags & cl::MEM_USE_HOST_PTR != 0 {
            Err(Obstacle::HostPointer)
        } else if !is_plain {
            Err(Obstacle::Special)
        } else {
            self.size.checked_add(2 * PADDING).filter(|&it| it <= limit).ok_or(Obstacle::TooLarge)
        }
    }

    fn allocate(&self, size: u64, next: Next) -> ClResult<Mem> {
        let (mut contents, mut host_ptr) = (Vec::<u8>::new(), HostPtr::NULL);
        if !self.host_ptr.is_null() {
            contents.try_reserve_exact(size as usize).map_err(|_| cl::OUT_OF_HOST_MEMORY)?;
            // SAFETY: with CL_MEM_COPY_HOST_PTR, `host_ptr` has the buffer's size.
            let theirs = unsafe { self.host_ptr.bytes(self.size) };
            for part in [padding::pattern(0), theirs, padding::pattern(0)] {
                contents.extend_from_slice(part);
            }
            // SAFETY: `contents` has `size` bytes, and the driver copies them during the call.
            host_ptr = unsafe { HostPtr::new(contents.as_ptr() as u64) };
        }
        let (context, flags) = (self.context, self.flags & !HOST_ACCESS);
        match self.properties {
            Some(properties) => next.invoke(CreateBufferWithProperties {
                context,
                properties,
                flags,
                size,
                host_ptr,
            }),
            None => next.invoke(CreateBuffer { context, flags, size, host_ptr }),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::{BufferArgs, Context, HostPtr, Obstacle, Properties, cl};

    fn padded_size(flags: u64, size: u64, list: &[u64]) -> Result<u64, Obstacle> {
        let (context, properties) = (Context::default(), Some(Properties::new(list)));
        BufferArgs { context, properties, flags, size, host_ptr: HostPtr::NULL }.padded_size(10_000)
    }

    #[test]
    fn the_padding_must_fit_under_the_device_s_limit() {
        assert_eq!(padded_size(0, 1808, &[0]), Ok(10_000));
        assert_eq!(padded_size(0, 1809, &[0]), Err(Obstacle::TooLarge));
        assert_eq!(padded_size(0, u64::MAX, &[0]), Err(Obstacle::TooLarge));
    }

    #[test]
    fn a_wrong_or_unusual_call_is_left_to_the_driver() {
        let conflict = cl::MEM_HOST_READ_ONLY | cl::MEM_HOST_NO_ACCESS;
        for (flags, size) in [(0, 0), (conflict, 4), (cl::MEM_COPY_HOST_PTR, 4), (1 << 40, 4)] {
            assert_eq!(padded_size(flags, size, &[0]), Err(Obstacle::Special));
        }
        assert_eq!(padded_size(0, 4, &[0x2051, 1, 0]), Err(Obstacle::Special));
    }
}
