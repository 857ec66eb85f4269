//! Finding platforms and devices, and making contexts and queues.

use clscope_host::doctor::{Explanation, Program};
use clscope_protocol::{Handle, INTERPOSER};
use clscope_report::Severity;
use clscope_spec::flags::{DeviceType, QueueProperties};
use clscope_spec::function::{ObjectKind, Param};
use clscope_spec::info::{device, platform};
use clscope_spec::registry::properties::CL_QUEUE_SIZE;
use clscope_spec::value::Flags;
use clscope_spec::{ErrorCode, registry};

use super::rule::Rule;
use crate::checks::case::{Case, only_if};
use crate::finding::{Finding, found};

pub(super) const RULES: &[Rule] = &[
    (ErrorCode::PLATFORM_NOT_FOUND_KHR, no_platform),
    (ErrorCode::DEVICE_NOT_FOUND, no_device),
    (ErrorCode::INVALID_PLATFORM, default_platform),
    (ErrorCode::INVALID_PLATFORM, listed_platform),
    (ErrorCode::INVALID_DEVICE_TYPE, device_type),
    (ErrorCode::INVALID_DEVICE, mixed_platforms),
    (ErrorCode::INVALID_PROPERTY, context_property),
    (ErrorCode::INVALID_VALUE, unknown_queue_bits),
    (ErrorCode::INVALID_VALUE, device_queue),
    (ErrorCode::INVALID_QUEUE_PROPERTIES, queue_properties),
];

fn no_platform(case: &Case) -> Option<Finding> {
    only_if(case.failed_with(ErrorCode::PLATFORM_NOT_FOUND_KHR))?;
    let state = match &case.process.loader {
        Some(loader) => format!("the loader {} has found no driver", loader.display()),
        None => "there is no OpenCL loader".to_owned(),
    };
    let (pid, loader) = (case.process.pid, case.process.loader.as_deref());
    let finding = Finding::new("no-platform", state);
    Some(match (Program { pid, loader, interposer_marker: INTERPOSER }).why_no_platform() {
        Some(Explanation { causes, fix }) => finding.notes(causes).script(fix),
        None => finding.fix("run `clscope doctor` in the program's environment"),
    })
}

fn no_device(case: &Case) -> Option<Finding> {
    let wanted = DeviceType::from_raw(case.call.word(Param::device_type)?);
    // Drivers from before OpenCL 1.2 do not know this type, and nor does NVIDIA's.
    let is_unknown =
        wanted == DeviceType::CUSTOM && case.failed_with(ErrorCode::INVALID_DEVICE_TYPE);
    only_if(is_unknown || case.failed_with(ErrorCode::DEVICE_NOT_FOUND))?;
    // Some drivers give this code to what is no type at all.
    only_if(device_type(case).is_none())?;
    let name = |platform: Handle| case.driver.get(platform.address, platform::Name);
    let owner = match case.first(ObjectKind::Platform).and_then(name) {
        Some(name) => format!("platform `{name}`"),
        None => "the platform".to_owned(),
    };
    let which = if wanted == DeviceType::ALL { "".into() } else { format!(" of type {wanted}") };
    found! {
        id: "no-such-device",
        severity: Severity::Note,
        subject: format!("{owner}{which}"),
        message: "{owner} has no device{which}",
    }
}

/// What NULL stands for is up to the loader, so trying it is a probe. But a context is needed.
fn default_platform(case: &Case) -> Option<Finding> {
    only_if(case.failed_with(ErrorCode::INVALID_PLATFORM))?;
    let (severity, name) = match case.call.any_word(&[Param::platform, Param::properties])? {
        (name @ Param::platform, 0) => (Severity::Note, name),
        (name, 0) => (Severity::Warning, name),
        _ => return None,
    };
    found! {
        id: "no-default-platform",
        severity: severity,
        message: "`{name}` is NULL, and the loader has chosen no platform for it",
        notes: case.earlier_failure(ObjectKind::Platform),
        fix: "name a platform from clGetPlatformIDs",
    }
}

fn listed_platform(case: &Case) -> Option<Finding> {
    only_if(case.failed_with(ErrorCode::INVALID_PLATFORM))?;
    let name = registry::set("cl_context_properties")?.member("CL_CONTEXT_PLATFORM")?.value;
    let given = case.process.objects.identify(case.call.listed(name as u32)?);
    only_if(given.id.is_none_or(|id| id.kind() != ObjectKind::Platform))?;
    found! {
        id: "context-property",
        message: "CL_CONTEXT_PLATFORM is {given}, which is not a platform",
        fix: "list the handle from clGetPlatformIDs itself, not its address",
    }
}

fn device_type(case: &Case) -> Option<Finding> {
    let bits = case.call.word(Param::device_type)?;
    let wanted = DeviceType::from_raw(bits);
    let stray = Flags::new(DeviceType::SET, bits).unnamed();
    only_if(wanted != DeviceType::ALL && (bits == 0 || stray != 0))?;
    found! {
        id: "device-type",
        message: "`device_type` is {bits:#x}, which is no type of device",
        fix: "pass CL_DEVICE_TYPE_GPU, CL_DEVICE_TYPE_CPU or CL_DEVICE_TYPE_ALL",
    }
}

fn mixed_platforms(case: &Case) -> Option<Finding> {
    let with_owner = |address| Some((address, case.driver.follow(address, device::Platform)?));
    let mut devices =
        case.call.list(Param::devices).filter_map(|device| with_owner(device.address));
    let (first, platform) = devices.next()?;
    let (other, _) = devices.find(|(_, owner)| *owner != platform)?;
    let [first, other] = [first, other].map(|device| case.device_name(device));
    found! {
        id: "mixed-platforms",
        message: "{first} and {other} belong to different platforms",
        fix: "make a context for each platform",
    }
}

fn context_property(case: &Case) -> Option<Finding> {
    only_if(case.call.result_kind() == Some(ObjectKind::Context))?;
    let known = registry::set("cl_context_properties")?;
    let list = case.call.array(Param::properties)?;
    let fault = (0..list.len()).step_by(2).find_map(|at| {
        let name = list[at];
        let is_repeat = list[..at].iter().step_by(2).any(|&earlier| earlier == name);
        match known.name_of(name as i64) {
            None => {
                Some(format!("`properties[{at}]` is {name:#x}, which is no property of a context"))
            }
            Some(text) if is_repeat => Some(format!("`properties` has {text} twice")),
            Some(text @ "CL_CONTEXT_INTEROP_USER_SYNC") => {
                let value = *list.get(at + 1).filter(|&&value| value > 1)? as i64;
                Some(format!("{text} is {value}, which is neither CL_TRUE nor CL_FALSE"))
            }
            Some(_) => None,
        }
    })?;
    found! {
        id: "context-property",
        message: "{fault}",
        fix: "list each name once with its value, and end the list with 0",
    }
}

fn unknown_queue_bits(case: &Case) -> Option<Finding> {
    only_if(case.call.result_kind() == Some(ObjectKind::Queue))?;
    let stray = Flags::new(QueueProperties::SET, case.call.queue_properties().raw()).unnamed();
    only_if(stray != 0)?;
    found! {
        id: "queue-properties",
        message: "`properties` has the bits {stray:#x}, which no cl_command_queue_properties has",
        fix: "check the order of the arguments, and that the variable has been set",
    }
}

fn device_queue(case: &Case) -> Option<Finding> {
    only_if(case.call.result_kind() == Some(ObjectKind::Queue))?;
    let has = |property| case.call.queue_properties().contains(property);
    if has(QueueProperties::ON_DEVICE) {
        only_if(!has(QueueProperties::OUT_OF_ORDER_EXEC_MODE_ENABLE))?;
        return found! {
            id: "queue-properties",
            message: "a queue on the device must be out of order",
            fix: "add CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE",
        };
    }
    only_if(has(QueueProperties::ON_DEVICE_DEFAULT) || case.call.listed(CL_QUEUE_SIZE).is_some())?;
    found! {
        id: "queue-properties",
        message: "CL_QUEUE_ON_DEVICE_DEFAULT and CL_QUEUE_SIZE are for queues on the device",
        fix: "add CL_QUEUE_ON_DEVICE, or leave them out",
    }
}

pub(super) fn queue_properties(case: &Case) -> Option<Finding> {
    only_if(case.call.result_kind() == Some(ObjectKind::Queue))?;
    let wanted = case.call.queue_properties();
    let key = if wanted.contains(QueueProperties::ON_DEVICE) {
        device::QueueOnDeviceProperties
    } else {
        device::QueueOnHostProperties
    };
    let supported = case.driver.get(case.first(ObjectKind::Device)?.address, key)?;
    let placement = QueueProperties::ON_DEVICE | QueueProperties::ON_DEVICE_DEFAULT;
    let lacking = wanted.without(supported | placement);
    only_if(!lacking.is_empty())?;
    let property = key.property().name();
    let value = if supported.is_empty() { "0".to_owned() } else { supported.to_string() };
    found! {
        id: "queue-properties",
        message: "the device lacks {lacking}: {property} is {value}",
        fix: "ask only for what the device has",
    }
}
