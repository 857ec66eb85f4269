//! Pipes.

use std::ops::Deref;
use std::ptr::null;

use super::Memory;
use crate::bugs::Bug;
use crate::enums::MemType;
use crate::ffi::create;
use crate::handle::{Owned, raw_access};
use crate::query::{queries, source};
use crate::{Context, Device, Error, ErrorCode, Result, Version, info, object};

/// A queue of packets between kernels. The host cannot read or write it.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Pipe {
    memory: Memory,
}

source!(Pipe, object::Pipe, clGetPipeInfo, |pipe| pipe.as_raw());
source!(Pipe, object::Memory, clGetMemObjectInfo, |pipe| pipe.as_raw());

impl Pipe {
    /// A pipe that holds up to `max_packets` packets of `packet_size` bytes.
    ///
    /// Every OpenCL 2 device has pipes. From OpenCL 3.0 they are optional.
    #[track_caller]
    pub fn new(context: &Context, packet_size: u32, max_packets: u32) -> Result<Self> {
        context.require("clCreatePipe", 2, 0)?;
        context.require_feature("clCreatePipe", "pipes", has_pipes)?;
        // The driver adds a packet and a header, for which half of the range leaves room.
        let size = u64::from(packet_size) * u64::from(max_packets);
        if size >= 1 << 31 && context.has_bug(Bug::WrapsPipeSizes)? {
            let message = format!("this driver cannot make a pipe of {size} bytes");
            return Err(Error::refused(ErrorCode::INVALID_PIPE_SIZE, message));
        }
        // SAFETY: the platform has the function. No flags and no properties ask for the defaults.
        unsafe {
            let raw = create!(clCreatePipe(context.as_raw(), 0, packet_size, max_packets, null()))?;
            Ok(Self::made(raw, context.hold()))
        }
    }

    queries!(object::Pipe | object::Memory, "info::pipe::PacketSize");

    raw_access!("cl_mem", memory.handle, "It is a pipe.");

    fn wrap(handle: Owned<object::Memory>) -> Self {
        Self { memory: Memory::wrap(handle) }
    }
}

fn has_pipes(device: &Device) -> Result<bool> {
    device.has_optional_feature(Version::new(2, 0), info::device::PipeSupport)
}

impl Deref for Pipe {
    type Target = Memory;

    fn deref(&self) -> &Memory {
        &self.memory
    }
}

impl TryFrom<Memory> for Pipe {
    type Error = Error;

    #[track_caller]
    fn try_from(memory: Memory) -> Result<Self> {
        memory.require_type("a pipe", &[MemType::PIPE]).map(Self::wrap)
    }
}
