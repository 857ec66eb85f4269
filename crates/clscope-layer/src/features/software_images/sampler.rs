//! Samplers, which the driver never sees. A sampler's handle is the address of its record.

use std::sync::Arc;

use clscope_spec::cl;

use crate::call::args::{CreateSampler, CreateSamplerWithProperties};
use crate::call::{Call, ClResult, Context, Object, Sampler};
use crate::chain::{Next, Owned};
use crate::objects::{self, State};

pub(super) struct SoftwareSampler {
    context: Owned<Context>,
    modes: Modes,
    /// The list that it was made with, if any, with its final 0.
    properties: Vec<u64>,
}

impl State for SoftwareSampler {}

#[derive(Clone, Copy, Debug, PartialEq)]
struct Modes {
    is_normalized: u64,
    addressing: u64,
    filter: u64,
}

pub(super) fn find(handle: Sampler) -> Option<Arc<SoftwareSampler>> {
    objects::get(handle)
}

pub(super) fn create(call: &Call, next: Next) -> ClResult<u64> {
    let (context, modes, properties) = match call.try_args() {
        Some(CreateSampler { context, normalized_coords, addressing_mode, filter_mode }) => {
            let modes = Modes {
                is_normalized: normalized_coords,
                addressing: addressing_mode,
                filter: filter_mode,
            };
            (context, modes, Vec::new())
        }
        None => {
            let CreateSamplerWithProperties { context, sampler_properties: list } = call.args();
            let pairs: Vec<_> = list.pairs().collect();
            let end = (!list.is_null()).then_some(0);
            (
                context,
                Modes::from_properties(&pairs)?,
                pairs.into_iter().flatten().chain(end).collect(),
            )
        }
    };
    modes.check()?;
    let sampler = Arc::new(SoftwareSampler { context: next.retain(context)?, modes, properties });
    let address = Arc::as_ptr(&sampler) as u64;
    objects::find_or_add(address).begin_lifetime();
    objects::insert(Sampler::from_address(address), sampler);
    Ok(address)
}

impl Modes {
    fn from_properties(pairs: &[[u64; 2]]) -> ClResult<Self> {
        let (mut is_normalized, mut addressing, mut filter) = (None, None, None);
        for &[name, value] in pairs {
            let setting = match name {
                cl::SAMPLER_NORMALIZED_COORDS => &mut is_normalized,
                cl::SAMPLER_ADDRESSING_MODE => &mut addressing,
                cl::SAMPLER_FILTER_MODE => &mut filter,
                _ => return Err(cl::INVALID_VALUE),
            };
            if setting.replace(value).is_some() {
                return Err(cl::INVALID_VALUE);
            }
        }
        Ok(Self {
            is_normalized: is_normalized.unwrap_or(cl::TRUE),
            addressing: addressing.unwrap_or(cl::ADDRESS_CLAMP),
            filter: filter.unwrap_or(cl::FILTER_NEAREST),
        })
    }

    fn check(&self) -> ClResult<()> {
        let is_valid = matches!(self.is_normalized, cl::FALSE | cl::TRUE)
            && matches!(self.addressing, cl::ADDRESS_NONE..=cl::ADDRESS_MIRRORED_REPEAT)
            && matches!(self.filter, cl::FILTER_NEAREST | cl::FILTER_LINEAR);
        if is_valid { Ok(()) } else { Err(cl::INVALID_VALUE) }
    }
}

impl SoftwareSampler {
    /// Its value in a kernel, where the `CLK_` macros have Clang's numbers.
    pub(super) fn bits(&self) -> u32 {
        let addressing = (self.modes.addressing - cl::ADDRESS_NONE) << 1;
        let filter = if self.modes.filter == cl::FILTER_LINEAR { 0x20 } else { 0x10 };
        (self.modes.is_normalized | addressing | filter) as u32
    }

    /// The answer to `clGetSamplerInfo`.
    pub(super) fn info(&self, references: u64, name: u64) -> ClResult<Vec<u8>> {
        let uint = |number: u64| (number as u32).to_ne_bytes().to_vec();
        Ok(match name {
            cl::SAMPLER_REFERENCE_COUNT => uint(references),
            cl::SAMPLER_CONTEXT => self.context.handle().address().to_ne_bytes().to_vec(),
            cl::SAMPLER_NORMALIZED_COORDS => uint(self.modes.is_normalized),
            cl::SAMPLER_ADDRESSING_MODE => uint(self.modes.addressing),
            cl::SAMPLER_FILTER_MODE => uint(self.modes.filter),
            cl::SAMPLER_PROPERTIES => {
                self.properties.iter().flat_map(|word| word.to_ne_bytes()).collect()
            }
            _ => return Err(cl::INVALID_VALUE),
        })
    }
}

#[cfg(test)]
mod tests {
    use clscope_spec::cl;

    use super::Modes;

    #[test]
    fn a_property_may_be_left_out_but_not_given_twice() {
        let linear = [cl::SAMPLER_FILTER_MODE, cl::FILTER_LINEAR];
        let expected = Modes {
            is_normalized: cl::TRUE,
            addressing: cl::ADDRESS_CLAMP,
            filter: cl::FILTER_LINEAR,
        };
        assert_eq!(Modes::from_properties(&[linear]), Ok(expected));
        assert_eq!(Modes::from_properties(&[linear, linear]), Err(cl::INVALID_VALUE));
    }
}
