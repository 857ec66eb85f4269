//! Samplers, which the driver never sees. A sampler's handle is the address of its record.

use std::sync::Arc;

use crate::inside::call::{Call, Next};
use crate::inside::cl;
use crate::inside::memory::given;
use crate::inside::query::Coded;
use crate::inside::table::Table;
use clscope_spec::function::Function;

pub(super) static SAMPLERS: Table<Arc<Sampler>> = Table::new();

pub(super) struct Sampler {
    /// It holds a reference to this.
    context: u64,
    is_normalized: u64,
    addressing: u64,
    filter: u64,
    /// The list that it was made with, if any, with its final 0.
    properties: Vec<u64>,
}

pub(super) unsafe fn create(call: &Call, next: Next) -> Coded<u64> {
    let sampler = if call.function == Function::CreateSampler {
        let [context, is_normalized, addressing, filter] = call.leading();
        Sampler { context, is_normalized, addressing, filter, properties: Vec::new() }
    } else {
        let [context, list] = call.leading();
        // SAFETY: the call's arguments are valid.
        unsafe { Sampler::from_properties(context, list) }?
    };
    sampler.check()?;
    // SAFETY: the context is a handle of a valid call.
    unsafe { next.own_call(Function::RetainContext, &mut [sampler.context]) }.result()?;
    let sampler = Arc::new(sampler);
    let handle = Arc::as_ptr(&sampler) as u64;
    SAMPLERS.insert(handle, sampler);
    Ok(handle)
}

pub(super) fn release(handle: u64, next: Next) {
    if let Some(sampler) = SAMPLERS.release(handle) {
        // SAFETY: the sampler held a reference.
        unsafe { next.own_call(Function::ReleaseContext, &mut [sampler.context]) };
    }
}

impl Sampler {
    unsafe fn from_properties(context: u64, list: u64) -> Coded<Self> {
        let (mut is_normalized, mut addressing, mut filter) = (None, None, None);
        let mut properties = Vec::new();
        // SAFETY: the list is NULL, or readable up to a name of 0.
        let read = |index: usize| unsafe { given::<u64>(list + 8 * index as u64) };
        while let Some(name) = read(properties.len()) {
            properties.push(name);
            let setting = match name {
                0 => break,
                cl::SAMPLER_NORMALIZED_COORDS => &mut is_normalized,
                cl::SAMPLER_ADDRESSING_MODE => &mut addressing,
                cl::SAMPLER_FILTER_MODE => &mut filter,
                _ => return Err(cl::INVALID_VALUE),
            };
            if setting.is_some() {
                return Err(cl::INVALID_VALUE);
            }
            *setting = read(properties.len());
            properties.extend(*setting);
        }
        Ok(Self {
            context,
            is_normalized: is_normalized.unwrap_or(cl::TRUE),
            addressing: addressing.unwrap_or(cl::ADDRESS_CLAMP),
            filter: filter.unwrap_or(cl::FILTER_NEAREST),
            properties,
        })
    }

    fn check(&self) -> Coded<()> {
        let is_valid = matches!(self.is_normalized, cl::FALSE | cl::TRUE)
            && matches!(self.addressing, cl::ADDRESS_NONE..=cl::ADDRESS_MIRRORED_REPEAT)
            && matches!(self.filter, cl::FILTER_NEAREST | cl::FILTER_LINEAR);
        if is_valid { Ok(()) } else { Err(cl::INVALID_VALUE) }
    }

    /// Its value in a kernel, where the `CLK_` macros have Clang's numbers.
    pub(super) fn bits(&self) -> u32 {
        let addressing = (self.addressing - cl::ADDRESS_NONE) << 1;
        let filter = if self.filter == cl::FILTER_LINEAR { 0x20 } else { 0x10 };
        (self.is_normalized | addressing | filter) as u32
    }

    /// The answer to `clGetSamplerInfo`.
    pub(super) fn info(&self, handle: u64, name: u64) -> Coded<Vec<u8>> {
        let uint = |number: u64| (number as u32).to_ne_bytes().to_vec();
        Ok(match name {
            cl::SAMPLER_REFERENCE_COUNT => uint(SAMPLERS.references(handle).into()),
            cl::SAMPLER_CONTEXT => self.context.to_ne_bytes().to_vec(),
            cl::SAMPLER_NORMALIZED_COORDS => uint(self.is_normalized),
            cl::SAMPLER_ADDRESSING_MODE => uint(self.addressing),
            cl::SAMPLER_FILTER_MODE => uint(self.filter),
            cl::SAMPLER_PROPERTIES => {
                self.properties.iter().flat_map(|word| word.to_ne_bytes()).collect()
            }
            _ => return Err(cl::INVALID_VALUE),
        })
    }
}
