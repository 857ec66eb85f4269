//! Answers the queries about platforms, devices and work-groups.

use clscope_protocol::CallResult;
use clscope_protocol::emulation::{EmulatedDevice, Fact, Rules};
use clscope_spec::cl;
use clscope_spec::function::Function;

use super::devices::DeviceHandles;
use super::{launch, selection};
use crate::call::Call;
use crate::call::args::{GetDeviceInfo, GetKernelWorkGroupInfo, GetPlatformInfo};
use crate::chain::{Feature, Next};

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

pub(in crate::features) struct Answers(DeviceHandles);

impl Feature for Answers {
    fn wants(&self, function: Function) -> bool {
        let Rules { devices, hides_others, .. } = &self.0.rules;
        let any = |holds: fn(&EmulatedDevice) -> bool| devices.iter().any(holds);
        match function {
            Function::GetPlatformIDs => *hides_others,
            Function::GetDeviceIDs | Function::CreateContextFromType => true,
            Function::GetPlatformInfo => {
                *hides_others || any(|emulated| !emulated.platform_facts.is_empty())
            }
            Function::GetDeviceInfo => any(|emulated| !emulated.device_facts.is_empty()),
            Function::GetKernelWorkGroupInfo => {
                self.0.rules.limit(cl::DEVICE_MAX_WORK_GROUP_SIZE).is_some()
                    || any(|emulated| !emulated.work_group_facts.is_empty())
            }
            _ => false,
        }
    }

    fn call(&self, call: &mut Call, next: Next) -> CallResult {
        let answer = match call.function {
            Function::GetPlatformIDs => selection::platforms(&self.0, call.args(), next),
            Function::GetDeviceIDs => selection::devices(&self.0, call.args(), next),
            Function::CreateContextFromType => selection::context(&self.0, call.args(), next),
            Function::GetPlatformInfo => self.platform(call, next),
            Function::GetDeviceInfo => self.device(call, next),
            _ => self.work_group(call, next),
        };
        answer.unwrap_or_else(|| next.call(call))
    }
}

/// Each query returns none where the driver's own answer stands.
impl Answers {
    pub(in crate::features) fn new(rules: Rules) -> Self {
        Self(DeviceHandles::new(rules))
    }

    fn platform(&self, call: &mut Call, next: Next) -> Option<CallResult> {
        let arguments: GetPlatformInfo = call.args();
        let platform = selection::or_default(&self.0, arguments.platform, next);
        let emulated = self.0.of_platform(platform, next)?;
        Some(match Fact::find(&emulated.platform_facts, arguments.param_name) {
            Some(fact) => tell(call, fact),
            None => next.call_as(call, GetPlatformInfo { platform, ..arguments }),
        })
    }

    fn device(&self, call: &Call, next: Next) -> Option<CallResult> {
        let GetDeviceInfo { device, param_name: name, .. } = call.args();
        self.0
            .rules
            .devices
            .iter()
            .find_map(|emulated| Fact::find(&emulated.device_facts, name))?;
        let (emulated, is_part) = self.0.of_family(device, next)?;
        let fact = Fact::find(&emulated.device_facts, name)?;
        (!is_part || !DIVIDED.contains(&name)).then(|| tell(call, fact))
    }

    /// The driver is asked first, since it knows what is wrong with the kernel or the device.
    fn work_group(&self, call: &Call, next: Next) -> Option<CallResult> {
        let GetKernelWorkGroupInfo { kernel, device, param_name: name, .. } = call.args();
        let rules = &self.0.rules;
        let own = || next.query((kernel, device), name).number().ok();
        let fact =
            rules.devices.iter().find_map(|emulated| Fact::find(&emulated.work_group_facts, name));
        if let Some(most) = rules.limit(cl::DEVICE_MAX_WORK_GROUP_SIZE)
            && GROUP_SIZES.contains(&name)
        {
            let size = fact.and_then(Fact::word).unwrap_or(own()?).min(most);
            let required = (name == cl::KERNEL_WORK_GROUP_SIZE && rules.most_required_items > most)
                .then(|| launch::required_size(kernel, device, next).map(launch::item_count));
            return Some(call.answer(&[
                size.max(required.flatten().unwrap_or(0).min(rules.most_required_items)),
            ]));
        }
        let fact = fact?;
        own().map(|_| tell(call, fact))
    }
}

fn tell(call: &Call, fact: &Fact) -> CallResult {
    match fact.code {
        cl::SUCCESS => call.answer(&fact.bytes),
        code => CallResult::status(code),
    }
}
