//! Partitioning a device, reading its timers, and its own queues.

use clscope_report::Severity;
use clscope_spec::ErrorCode;
use clscope_spec::enums::PartitionProperty;
use clscope_spec::flags::{AffinityDomains, DeviceEnqueueCapabilities, QueueProperties};
use clscope_spec::function::{Function, ObjectKind, Param};
use clscope_spec::info::{device, platform, queue};
use clscope_spec::registry::properties::CL_QUEUE_SIZE;
use clscope_spec::text::{counted, listed};

use super::rule::Rule;
use crate::checks::case::{Case, only_if};
use crate::finding::{Finding, found};

pub(super) const RULES: &[Rule] = &[
    (ErrorCode::INVALID_VALUE, partition),
    (ErrorCode::INVALID_OPERATION, no_timers),
    (ErrorCode::INVALID_OPERATION, fixed_queue_properties),
    (ErrorCode::INVALID_OPERATION, fixed_default_queue),
    (ErrorCode::INVALID_COMMAND_QUEUE, default_queue_on_host),
    (ErrorCode::INVALID_VALUE, queue_size),
];

/// No device has nearly as many compute units.
const MOST_COUNTS: u64 = 4096;

/// Asking how many parts there would be is how programs learn whether a partition is possible.
fn partition(case: &Case) -> Option<Finding> {
    only_if(case.is(Function::CreateSubDevices))?;
    let (device, list) = (case.first(ObjectKind::Device)?, case.call.word(Param::properties)?);
    if list == 0 {
        return found! {
            id: "null-pointer",
            message: "`properties` is NULL",
            fix: "pass a way to partition, as in {{CL_DEVICE_PARTITION_EQUALLY, 1, 0}}",
        };
    }
    let item = |index: u64| case.driver.peek(list.checked_add(8 * index)?).map(|it| it as i64);
    let mut items = (0..MOST_COUNTS).map_while(item);
    let way = PartitionProperty::from_raw(items.next()? as isize);
    let finding = unknown_way(case, device.address, way).or_else(|| match way {
        PartitionProperty::EQUALLY => equal_parts(case, device.address, items.next()?),
        PartitionProperty::BY_COUNTS => {
            counted_parts(case, device.address, &Vec::from_iter(items.take_while(|&it| it != 0)))
        }
        PartitionProperty::BY_AFFINITY_DOMAIN => domain(case, device.address, items.next()?),
        _ => None,
    })?;
    let is_probe = case.call.word(Param::out_devices)? == 0;
    Some(if is_probe { finding.severity(Severity::Note) } else { finding })
}

fn unknown_way(case: &Case, device: u64, asked: PartitionProperty) -> Option<Finding> {
    let mut ways = case.driver.get(device, device::PartitionProperties)?;
    ways.retain(|way| way.raw() != 0);
    only_if(!ways.contains(&asked))?;
    let name = case.device_name(device);
    let how = if ways.is_empty() {
        "in no way".into()
    } else {
        format!("only by {}", listed(ways, "or"))
    };
    found! {
        id: "partition",
        message: "`properties[0]` is {asked}, but {name} can be partitioned {how}",
        fix: "check CL_DEVICE_PARTITION_PROPERTIES first",
    }
}

fn compute_units(case: &Case, device: u64) -> Option<i64> {
    case.driver.get(device, device::MaxComputeUnits).map(i64::from)
}

fn equal_parts(case: &Case, device: u64, each: i64) -> Option<Finding> {
    let units = compute_units(case, device)?;
    // Drivers differ in whether the whole device is a part.
    let is_whole = each == units && case.failed_with(ErrorCode::DEVICE_PARTITION_FAILED);
    if (1..=units).contains(&each) && !is_whole {
        return too_little_room(case, (units / each) as u64);
    }
    found! {
        id: "partition",
        message: "each part is to have {each} compute units, and CL_DEVICE_MAX_COMPUTE_UNITS is \
                  {units}",
        fix: "ask for at least 1, and fewer than the device has",
    }
}

fn counted_parts(case: &Case, device: u64, counts: &[i64]) -> Option<Finding> {
    let (units, parts) = (compute_units(case, device)?, counts.len());
    let most = case.driver.get(device, device::PartitionMaxSubDevices)? as usize;
    let total = counts.iter().copied().fold(0, i64::saturating_add);
    let fault = match counts.iter().position(|&count| count < 0) {
        Some(at) => format!("`properties[{}]` asks for {} compute units", at + 1, counts[at]),
        None if parts == 0 || parts > most => {
            format!(
                "{parts} parts are asked for, and CL_DEVICE_PARTITION_MAX_SUB_DEVICES is {most}"
            )
        }
        None if total > units => format!(
            "the parts have {total} compute units in all, and CL_DEVICE_MAX_COMPUTE_UNITS is {units}"
        ),
        None => return too_little_room(case, parts as u64),
    };
    found! {
        id: "partition",
        message: "{fault}",
        fix: "list each part's compute units, then CL_DEVICE_PARTITION_BY_COUNTS_LIST_END and 0",
    }
}

fn domain(case: &Case, device: u64, asked: i64) -> Option<Finding> {
    let offered = case.driver.get(device, device::PartitionAffinityDomain)?;
    let asked = AffinityDomains::from_raw(asked as u64);
    only_if(asked.raw().count_ones() != 1 || !offered.contains(asked))?;
    found! {
        id: "partition",
        message: "the domain is {asked}, and CL_DEVICE_PARTITION_AFFINITY_DOMAIN is {offered}",
        fix: "ask for one of those",
    }
}

fn too_little_room(case: &Case, parts: u64) -> Option<Finding> {
    let room = case.call.word(Param::num_devices)?;
    only_if(case.call.word(Param::out_devices)? != 0 && room < parts)?;
    let parts = counted(parts, "sub-device");
    found! {
        id: "answer-too-large",
        message: "the partition makes {parts}, but `num_devices` is {room}",
        fix: "ask for the number first, with NULL for `out_devices`",
    }
}

fn no_timers(case: &Case) -> Option<Finding> {
    only_if(case.is(Function::GetHostTimer) || case.is(Function::GetDeviceAndHostTimer))?;
    let platform = case.driver.follow(case.first(ObjectKind::Device)?.address, device::Platform)?;
    only_if(case.driver.get(platform, platform::HostTimerResolution)? == 0)?;
    found! {
        id: "missing-feature",
        message: "the platform cannot match its timers: CL_PLATFORM_HOST_TIMER_RESOLUTION is 0",
        fix: "check that property first, and use the times of events where it is 0",
    }
}

fn fixed_queue_properties(case: &Case) -> Option<Finding> {
    only_if(case.is(Function::SetCommandQueueProperty))?;
    only_if(case.failed_with(ErrorCode::INVALID_OPERATION))?;
    found! {
        id: "missing-feature",
        message: "a queue's properties cannot be changed since OpenCL 1.1",
        fix: "make another queue with those properties",
    }
}

fn fixed_default_queue(case: &Case) -> Option<Finding> {
    only_if(case.is(Function::SetDefaultDeviceCommandQueue))?;
    let devices = match case.handle(Param::device) {
        Some(device) => vec![device.address],
        None => case.devices(),
    };
    let has = case.driver.get(*devices.first()?, device::DeviceEnqueueCapabilities)?;
    only_if(!has.contains(DeviceEnqueueCapabilities::REPLACEABLE_DEFAULT))?;
    let lack = if has.is_empty() { "has no queues of its own" } else { "keeps its default queue" };
    found! {
        id: "missing-feature",
        message: "the device {lack}: CL_DEVICE_DEVICE_ENQUEUE_CAPABILITIES lacks \
                  CL_DEVICE_QUEUE_REPLACEABLE_DEFAULT",
        fix: "check that property first",
    }
}

fn default_queue_on_host(case: &Case) -> Option<Finding> {
    only_if(case.is(Function::SetDefaultDeviceCommandQueue))?;
    let queue = case.handle(Param::command_queue)?;
    let properties = case.driver.get(queue.address, queue::Properties)?;
    only_if(!properties.contains(QueueProperties::ON_DEVICE))?;
    found! {
        id: "queue-properties",
        message: "{queue} is a queue on the host",
        notes: case.origin(queue),
        fix: "pass one that was made with CL_QUEUE_ON_DEVICE",
    }
}

fn queue_size(case: &Case) -> Option<Finding> {
    let size = case.call.listed(CL_QUEUE_SIZE).filter(|_| case.call.function().creates_queue())?;
    let limit =
        case.limit(device::QueueOnDeviceMaxSize).filter(|&it| it > 0 && size > it.into())?;
    found! {
        id: "queue-properties",
        message: "CL_QUEUE_SIZE is {size}, and CL_DEVICE_QUEUE_ON_DEVICE_MAX_SIZE is {limit}",
        fix: "ask for no more than that, or leave the size out",
    }
}
