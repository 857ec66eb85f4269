//! Finding platforms and devices, and making contexts and queues.

use std::cell::OnceCell;

use clscope_layer::command::Command;
use clscope_layer::object::Kind;
use clscope_report::Severity;
use clscope_spec::flags::{DeviceType, QueueProperties};
use clscope_spec::info::{device, platform};
use clscope_spec::registry::properties::CL_QUEUE_SIZE;
use clscope_spec::text::listed;
use clscope_spec::{ErrorCode, registry};

use super::Rule;
use crate::checks::case::Case;
use crate::finding::Finding;
use crate::model;

pub(super) const RULES: &[Rule] = &[
    (ErrorCode::PLATFORM_NOT_FOUND_KHR, no_platform),
    (ErrorCode::DEVICE_NOT_FOUND, no_device),
    (ErrorCode::INVALID_PLATFORM, default_platform),
    (ErrorCode::INVALID_PLATFORM, listed_platform),
    (ErrorCode::INVALID_DEVICE_TYPE, device_type),
    (ErrorCode::INVALID_DEVICE, mixed_platforms),
    (ErrorCode::INVALID_PROPERTY, context_property),
    (ErrorCode::INVALID_QUEUE_PROPERTIES, queue_properties),
    (ErrorCode::INVALID_VALUE, partition_probe),
];

/// Looks into the machine's set-up, once at most.
pub(in crate::checks) struct Doctor {
    examine: Box<dyn Fn() -> Vec<clscope_report::Finding>>,
    found: OnceCell<Vec<clscope_report::Finding>>,
}

impl Doctor {
    pub(in crate::checks) fn new(examine: Box<dyn Fn() -> Vec<clscope_report::Finding>>) -> Self {
        Self { examine, found: OnceCell::new() }
    }
}

fn no_platform(case: &Case) -> Option<Finding> {
    if case.call.code() != ErrorCode::PLATFORM_NOT_FOUND_KHR {
        return None;
    }
    let message = match &case.process.loader {
        Some(loader) => format!("the loader {} has found no driver", loader.display()),
        None => "there is no OpenCL loader".to_owned(),
    };
    let found = case.doctor.found.get_or_init(&case.doctor.examine);
    let problems = || found.iter().filter(|finding| finding.severity > Severity::Note);
    let fix = problems().find_map(|finding| finding.fix.clone());
    let finding = Finding::new("no-platform", message)
        .notes(problems().map(|finding| finding.message.clone()));
    Some(
        finding
            .fix(fix.unwrap_or_else(|| "run `clscope doctor` in the program's environment".into())),
    )
}

fn no_device(case: &Case) -> Option<Finding> {
    let wanted = DeviceType::from_raw(case.call.word("device_type")?);
    let name =
        case.first(Kind::Platform).and_then(|one| case.driver.get(one.address, platform::Name));
    let owner = name.map_or("the platform".to_owned(), |name| format!("platform `{name}`"));
    let which =
        if wanted == DeviceType::ALL { String::new() } else { format!(" of type {wanted}") };
    let finding = Finding::new("no-such-device", format!("{owner} has no device{which}"));
    (case.call.code() == ErrorCode::DEVICE_NOT_FOUND)
        .then(|| finding.severity(Severity::Note).subject(owner + &which))
}

/// What NULL stands for is up to the loader, so trying it is a probe. But the context is needed.
fn default_platform(case: &Case) -> Option<Finding> {
    if case.call.code() != ErrorCode::INVALID_PLATFORM {
        return None;
    }
    let (severity, what) = match case.call.word("platform") {
        Some(0) => (Severity::Note, "`platform` is NULL"),
        None if case.call.word("properties")? == 0 => {
            (Severity::Warning, "`properties` names no CL_CONTEXT_PLATFORM")
        }
        _ => return None,
    };
    let finding = Finding::new(
        "no-default-platform",
        format!("{what}, and the loader has chosen no platform for it"),
    );
    Some(
        finding
            .severity(severity)
            .notes(super::earlier_failure(case, Kind::Platform))
            .fix("pass a platform from clGetPlatformIDs"),
    )
}

fn listed_platform(case: &Case) -> Option<Finding> {
    let name = registry::set("cl_context_properties")?.member("CL_CONTEXT_PLATFORM")?.value;
    let given = case.process.objects.identify(case.call.listed(name as u32)?);
    let is_platform = given.id.is_some_and(|id| id.kind() == Kind::Platform);
    (!is_platform && case.call.code() == ErrorCode::INVALID_PLATFORM).then(|| {
        Finding::new(
            "context-property",
            format!("CL_CONTEXT_PLATFORM is {given}, which is not a platform"),
        )
        .fix("list the handle from clGetPlatformIDs itself, not its address")
    })
}

fn device_type(case: &Case) -> Option<Finding> {
    let wanted = DeviceType::from_raw(case.call.word("device_type")?);
    let known = DeviceType::DEFAULT
        | DeviceType::CPU
        | DeviceType::GPU
        | DeviceType::ACCELERATOR
        | DeviceType::CUSTOM;
    (wanted != DeviceType::ALL && (wanted.is_empty() || !known.contains(wanted))).then(|| {
        Finding::new(
            "device-type",
            format!("`device_type` is {:#x}, which is no type of device", wanted.raw()),
        )
        .fix("pass CL_DEVICE_TYPE_GPU, CL_DEVICE_TYPE_CPU or CL_DEVICE_TYPE_ALL")
    })
}

fn mixed_platforms(case: &Case) -> Option<Finding> {
    let placed = |address| Some((address, case.driver.follow(address, device::Platform)?));
    let mut devices = case.call.list("devices").filter_map(|device| placed(device.address));
    let (first, platform) = devices.next()?;
    let (other, _) = devices.find(|(_, owner)| *owner != platform)?;
    let message = format!(
        "{} and {} belong to different platforms",
        case.device_name(first),
        case.device_name(other)
    );
    Some(Finding::new("mixed-platforms", message).fix("make a context for each platform"))
}

fn context_property(case: &Case) -> Option<Finding> {
    let known = registry::set("cl_context_properties")
        .filter(|_| case.call.result_kind() == Some(Kind::Context))?;
    let names: Vec<_> =
        case.call.array("properties")?.iter().step_by(2).map(|&name| name as i64).collect();
    let message =
        names.iter().enumerate().find_map(|(index, &name)| match known.name_of(name) {
            None => Some(format!(
                "`properties[{}]` is {name:#x}, which is no property of a context",
                2 * index
            )),
            Some(text) => {
                names[..index].contains(&name).then(|| format!("`properties` has {text} twice"))
            }
        })?;
    Some(
        Finding::new("context-property", message)
            .fix("list each name once with its value, and end the list with 0"),
    )
}

fn queue_properties(case: &Case) -> Option<Finding> {
    use QueueProperties as Bits;

    if case.call.result_kind() != Some(Kind::Queue) {
        return None;
    }
    let wanted = model::queue_properties(case.call);
    let is_on_device = wanted.contains(Bits::ON_DEVICE);
    let finding =
        |message: String, fix: &str| Some(Finding::new("queue-properties", message).fix(fix));
    if is_on_device && !wanted.contains(Bits::OUT_OF_ORDER_EXEC_MODE_ENABLE) {
        return finding(
            "a queue on the device must be out of order".into(),
            "add CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE",
        );
    }
    if !is_on_device
        && (wanted.contains(Bits::ON_DEVICE_DEFAULT) || case.call.listed(CL_QUEUE_SIZE).is_some())
    {
        let message = "CL_QUEUE_ON_DEVICE_DEFAULT and CL_QUEUE_SIZE are for queues on the device";
        return finding(message.into(), "add CL_QUEUE_ON_DEVICE, or leave them out");
    }
    let key =
        if is_on_device { device::QueueOnDeviceProperties } else { device::QueueOnHostProperties };
    let supported = case.driver.get(case.first(Kind::Device)?.address, key)?;
    let lacking = wanted.without(supported | Bits::ON_DEVICE | Bits::ON_DEVICE_DEFAULT);
    if lacking.is_empty() {
        return None;
    }
    let has = if supported.is_empty() { "none".to_owned() } else { supported.to_string() };
    finding(
        format!("the device lacks {lacking}: {} is {has}", key.property().name()),
        "ask only for what the device has",
    )
}

/// Asking how many parts there would be is how programs learn whether a partition is possible.
fn partition_probe(case: &Case) -> Option<Finding> {
    if case.call.command() != Command::CreateSubDevices {
        return None;
    }
    let device = case.first(Kind::Device)?.address;
    let mut ways = case.driver.get(device, device::PartitionProperties)?;
    ways.retain(|way| way.raw() != 0);
    let asked = *case.call.array("properties")?.first()?;
    if ways.iter().any(|way| way.raw() as u64 == asked) {
        return None;
    }
    let can = if ways.is_empty() {
        "in no way".to_owned()
    } else {
        format!("only by {}", listed(ways, "or"))
    };
    let severity =
        if case.call.word("out_devices") == Some(0) { Severity::Note } else { Severity::Error };
    let finding =
        Finding::new("partition", format!("{} can be partitioned {can}", case.device_name(device)));
    Some(finding.severity(severity).fix("check CL_DEVICE_PARTITION_PROPERTIES first"))
}
