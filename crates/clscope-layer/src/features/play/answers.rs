//! Answers the queries about platforms, devices and work-groups.

use std::sync::Arc;

use super::cast::Cast;
use super::selection;
use crate::inside::call::{Call, Feature, Next};
use crate::inside::cl;
use clscope_protocol::CallResult;
use clscope_protocol::emulation::{Fact, Play, Role};
use clscope_spec::function::Function;

/// What a sub-device has less of than its parent.
const DIVIDED: [u64; 4] = [
    cl::DEVICE_MAX_COMPUTE_UNITS,
    cl::DEVICE_PARTITION_MAX_SUB_DEVICES,
    cl::DEVICE_PARTITION_PROPERTIES,
    cl::DEVICE_PARTITION_AFFINITY_DOMAIN,
];

/// What no kernel has more of than its device's largest group.
const GROUP_SIZES: [u64; 2] =
    [cl::KERNEL_WORK_GROUP_SIZE, cl::KERNEL_PREFERRED_WORK_GROUP_SIZE_MULTIPLE];

pub(super) struct Answers(Cast);

impl Feature for Answers {
    fn wants(&self, function: Function) -> bool {
        let Play { roles, hides_others, .. } = &*self.0.play;
        let any = |holds: fn(&Role) -> bool| roles.iter().any(holds);
        match function {
            Function::GetPlatformIDs => *hides_others,
            Function::GetDeviceIDs | Function::CreateContextFromType => true,
            Function::GetPlatformInfo => {
                *hides_others || any(|role| !role.platform_facts.is_empty())
            }
            Function::GetDeviceInfo => any(|role| !role.device_facts.is_empty()),
            Function::GetKernelWorkGroupInfo => {
                self.0.play.limit(cl::DEVICE_MAX_WORK_GROUP_SIZE).is_some()
                    || any(|role| !role.work_group_facts.is_empty())
            }
            _ => false,
        }
    }

    unsafe fn call(&self, call: &mut Call, next: Next) -> CallResult {
        let cast = &self.0;
        // SAFETY: as the caller promises.
        unsafe {
            let played = match call.function {
                Function::GetPlatformIDs => selection::platforms(cast, call, next),
                Function::GetDeviceIDs => selection::devices(cast, call, next),
                Function::CreateContextFromType => selection::context(cast, call, next),
                Function::GetPlatformInfo => self.platform(call, next),
                Function::GetDeviceInfo => self.device(call, next),
                _ => self.work_group(call, next),
            };
            played.unwrap_or_else(|| next.call(call))
        }
    }
}

/// Each query gives none where the driver's own answer stands.
impl Answers {
    pub(super) fn new(play: Arc<Play>) -> Self {
        Self(Cast::new(play))
    }

    unsafe fn platform(&self, call: &mut Call, next: Next) -> Option<CallResult> {
        let [platform, name, capacity, value, size] = call.leading();
        // SAFETY: as the caller promises.
        unsafe {
            let platform = selection::or_default(&self.0, platform, next);
            Some(match find(&self.0.of_platform(platform, next)?.platform_facts, name) {
                Some(fact) => tell(call, fact),
                None => next.own_call(call.function, &mut [platform, name, capacity, value, size]),
            })
        }
    }

    unsafe fn device(&self, call: &Call, next: Next) -> Option<CallResult> {
        let [device, name] = call.leading();
        self.0.play.roles.iter().find_map(|role| find(&role.device_facts, name))?;
        // SAFETY: as the caller promises.
        unsafe {
            let (role, is_part) = self.0.of_family(device, next)?;
            let fact = find(&role.device_facts, name)?;
            (!is_part || !DIVIDED.contains(&name)).then(|| tell(call, fact))
        }
    }

    /// The driver is asked first, since it knows what is wrong with the kernel or the device.
    unsafe fn work_group(&self, call: &Call, next: Next) -> Option<CallResult> {
        let [kernel, device, name] = call.leading();
        // SAFETY: as the caller promises.
        unsafe {
            let own = || next.number(call.function, &[kernel, device, name]).ok();
            let fact = self.0.play.roles.iter().find_map(|role| find(&role.work_group_facts, name));
            if let Some(most) = self.0.play.limit(cl::DEVICE_MAX_WORK_GROUP_SIZE)
                && GROUP_SIZES.contains(&name)
            {
                let size = fact.and_then(word).unwrap_or(own()?);
                return Some(call.answer(&size.min(most).to_ne_bytes()));
            }
            let fact = fact?;
            own().map(|_| tell(call, fact))
        }
    }
}

fn find(facts: &[Fact], property: u64) -> Option<&Fact> {
    facts.iter().find(|fact| fact.property == property)
}

/// The played `CL_DEVICE_TYPE`, if it is not the real one.
pub(super) fn device_type(role: &Role) -> Option<u64> {
    word(find(&role.device_facts, cl::DEVICE_TYPE)?)
}

fn word(fact: &Fact) -> Option<u64> {
    Some(u64::from_ne_bytes(*fact.bytes.first_chunk()?))
}

unsafe fn tell(call: &Call, fact: &Fact) -> CallResult {
    match fact.code {
        // SAFETY: as the caller promises.
        cl::SUCCESS => unsafe { call.answer(&fact.bytes) },
        code => CallResult::status(code),
    }
}
