//! Samplers.

use crate::enums::{AddressingMode, FilterMode};
use crate::ffi::{create, loader_has};
use crate::handle::{Hold, Owned, counted, raw_access};
use crate::query::{queries, source};
use crate::{Context, Result, info, object};

/// How a kernel reads an image between and beyond its pixels.
///
/// ```
/// use clscope::enums::{AddressingMode, FilterMode};
/// use clscope::{Coordinates, Sampler, info};
/// # let context = clscope::Context::new(&clscope::devices()?[0])?;
///
/// let sampler =
///     Sampler::new(&context, Coordinates::Normalized, AddressingMode::REPEAT, FilterMode::LINEAR)?;
/// assert!(sampler.get(info::sampler::NormalizedCoords)?);
/// # Ok::<(), clscope::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Sampler {
    handle: Owned<object::Sampler>,
}

/// How a [`Sampler`] measures an image.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Coordinates {
    /// From 0 to the width.
    Pixels,
    /// From 0 to 1.
    Normalized,
}

counted!(Sampler, clRetainSampler, clReleaseSampler, parent: |sampler| {
    sampler.get(info::sampler::Context).ok()?.hold()
});
source!(Sampler, object::Sampler, clGetSamplerInfo, |sampler| sampler.as_raw());

impl Sampler {
    /// A sampler with these modes.
    #[track_caller]
    pub fn new(
        context: &Context,
        coordinates: Coordinates,
        addressing: AddressingMode,
        filter: FilterMode,
    ) -> Result<Self> {
        let normalized = u32::from(coordinates == Coordinates::Normalized);
        let (addressing, filter) = (addressing.raw(), filter.raw());
        let list = [
            info::sampler::NormalizedCoords.property().code(),
            normalized,
            info::sampler::AddressingMode.property().code(),
            addressing,
            info::sampler::FilterMode.property().code(),
            filter,
            0,
        ]
        .map(u64::from);
        let is_recent = loader_has!(clCreateSamplerWithProperties) && context.is_at_least(2, 0)?;
        // SAFETY: the platform has the function, and the list ends with zero.
        unsafe {
            let raw = if is_recent {
                create!(clCreateSamplerWithProperties(context.as_raw(), list.as_ptr()))?
            } else {
                create!(clCreateSampler(context.as_raw(), normalized, addressing, filter))?
            };
            Ok(Self::made(raw, context.hold()))
        }
    }

    queries!(object::Sampler, "info::sampler::FilterMode");

    raw_access!("cl_sampler", handle);

    fn wrap(handle: Owned<object::Sampler>) -> Self {
        Self { handle }
    }

    #[inline]
    pub(crate) fn hold(&self) -> Hold {
        self.handle.hold()
    }
}
