//! Drivers' bugs that safe code could reach, and which platforms have them.

use crate::{Context, Platform, Result, info};

/// A bug that the library avoids where it is known to be.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Bug {
    /// When a user event fails, it frees the events of the waiting commands and then uses them.
    UsesFailedEvents,
    /// It crashes or hangs once a command fails on an out-of-order queue, or behind several events.
    MishandlesFailedCommands,
    /// It crashes in `clEnqueueCopyBufferRect` on a sub-buffer.
    CrashesOnSubBufferRects,
    /// It crashes in `clEnqueueCopyImageToBuffer` on an image over a buffer.
    CrashesOnBufferImageCopies,
    /// It takes the wrong pitch in a copy between a 1D array and another type of image.
    MixesUpArrayPitches,
    /// It takes a sampler behind a typedef for a buffer, and so lets a null handle pass.
    TakesSamplersForBuffers,
    /// It crashes in `clCreateKernelsInProgram` on a program that is not linked.
    CrashesOnUnlinkedKernels,
    /// It computes the size of a pipe in 32 bits.
    WrapsPipeSizes,
    /// It throws a C++ exception when the host has no room for a memory object.
    ThrowsWithoutMemory,
    /// Its compiler crashes on a word among the options that is no option.
    CrashesOnStrayOptions,
    /// With `-cl-kernel-arg-info`, it writes PTX for a kernel without parameters that its own
    /// assembler rejects.
    BreaksOnArgInfo,
}

impl Context {
    #[track_caller]
    pub(crate) fn has_bug(&self, bug: Bug) -> Result<bool> {
        let platform = self.platform()?;
        let name = platform.name()?;
        let is_pocl = name == "Portable Computing Language";
        Ok(match bug {
            Bug::UsesFailedEvents
            | Bug::CrashesOnSubBufferRects
            | Bug::CrashesOnBufferImageCopies => is_pocl && pocl_release(platform) < Some(7),
            Bug::TakesSamplersForBuffers => is_pocl,
            // The CPU runtime. The names of Intel's other platforms go on.
            Bug::MishandlesFailedCommands | Bug::CrashesOnUnlinkedKernels | Bug::WrapsPipeSizes => {
                name == "Intel(R) OpenCL"
            }
            Bug::MixesUpArrayPitches => name == "rusticl",
            Bug::ThrowsWithoutMemory => name == "Oclgrind",
            Bug::CrashesOnStrayOptions => name == "rusticl" || name == "Oclgrind",
            Bug::BreaksOnArgInfo => name == "NVIDIA CUDA",
        })
    }
}

/// The 3 of `OpenCL 3.0 PoCL 3.1+debian Linux`.
fn pocl_release(platform: Platform) -> Option<u32> {
    let version = platform.get(info::platform::Version).ok()?;
    version.split_whitespace().nth(3)?.split('.').next()?.parse().ok()
}
