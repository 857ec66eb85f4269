//! The answers and the limits that the interposer needs to emulate devices.

use std::iter::zip;

use clscope_protocol::emulation::{self, Fact, Limit, UnevenGroups};
use clscope_protocol::images::Images;
use clscope_snapshot::Fault;
use clscope_snapshot::emulation::Emulation;
use clscope_spec::info::{device, platform};
use clscope_spec::{ErrorCode, Object, Property, Section, Value};

use super::bans;
use super::devices::EmulatedDevices;

/// The upper limits that the interposer can enforce.
const LIMITS: [&Property; 19] = [
    device::MaxWorkGroupSize.property(),
    device::MaxWorkItemDimensions.property(),
    device::LocalMemSize.property(),
    device::MaxParameterSize.property(),
    device::MaxConstantBufferSize.property(),
    device::MaxConstantArgs.property(),
    device::MaxMemAllocSize.property(),
    device::GlobalMemSize.property(),
    device::Image2dMaxWidth.property(),
    device::Image2dMaxHeight.property(),
    device::Image3dMaxWidth.property(),
    device::Image3dMaxHeight.property(),
    device::Image3dMaxDepth.property(),
    device::ImageMaxBufferSize.property(),
    device::ImageMaxArraySize.property(),
    device::MaxReadImageArgs.property(),
    device::MaxWriteImageArgs.property(),
    device::MaxReadWriteImageArgs.property(),
    device::MaxSamplers.property(),
];

pub(super) fn of(emulated: &EmulatedDevices, images: Images) -> emulation::Rules {
    let devices = &emulated.devices;
    let lacks_images =
        devices.iter().any(|emulation| emulation.loses(device::ImageSupport.property()));
    // Software images have limits of their own.
    let has_own_images = !lacks_images && images != Images::Software;
    let enforced =
        LIMITS.into_iter().filter(|it| has_own_images || it.section() != Section::Images);
    let formats = devices.iter().flat_map(|emulation| &emulation.withheld_formats).map(|one| {
        emulation::Format {
            image_type: one.image_type.raw().into(),
            order: one.format.order.raw(),
            data_type: one.format.data_type.raw(),
            access: one.access.raw(),
        }
    });
    emulation::Rules {
        devices: devices.iter().map(answers).collect(),
        hides_others: emulated.hides_others,
        limits: enforced.filter_map(|it| limit(devices, it)).chain(alignment(devices)).collect(),
        work_item_sizes: work_item_sizes(devices).unwrap_or_default(),
        most_required_items: devices.iter().filter_map(most_required_items).max().unwrap_or(0),
        uneven_groups: devices.iter().find_map(uneven_groups).unwrap_or_default(),
        bans: bans::of(devices),
        lacks_images,
        withheld_formats: formats.collect(),
    }
}

fn answers(emulation: &Emulation) -> emulation::EmulatedDevice {
    let facts = |object| {
        let changes = emulation.changes().filter(|(property, _)| property.object() == object);
        changes.filter_map(|(property, answer)| fact(property, answer)).collect()
    };
    let text = |key| emulation.real.text(key).unwrap_or_default().to_owned();
    emulation::EmulatedDevice {
        platform_name: text(platform::Name),
        platform_version: text(platform::Version),
        device_name: emulation.real.name().to_owned(),
        rank: emulation.rank,
        platform_facts: facts(Object::Platform),
        device_facts: facts(Object::Device),
        work_group_facts: facts(Object::WorkGroup),
    }
}

fn fact(property: &Property, answer: &Result<Value, Fault>) -> Option<Fact> {
    let (code, bytes) = match answer {
        Ok(value) => (ErrorCode::SUCCESS, property.kind().encode(value)?),
        Err(Fault::Code(code)) => (*code, Vec::new()),
        Err(Fault::Other(_)) => return None,
    };
    Some(Fact { property: property.code().into(), code: code.raw(), bytes })
}

fn limit(devices: &[Emulation], property: &'static Property) -> Option<Limit> {
    let pairs = || devices.iter().filter_map(|emulation| emulation.numbers(property));
    let mut value = pairs().filter(|(emulated, real)| emulated < real).max()?.0;
    // It is not known which device will hold a buffer.
    if property == device::GlobalMemSize.property() {
        value = pairs().map(|(emulated, _)| emulated).fold(0, u64::saturating_add);
    }
    Some(Limit { property: property.code().into(), value })
}

fn alignment(devices: &[Emulation]) -> Option<Limit> {
    let property = device::MemBaseAddrAlign.property();
    let mut pairs = devices.iter().filter_map(|emulation| emulation.numbers(property));
    let (value, _) = pairs.find(|(emulated, real)| emulated > real)?;
    Some(Limit { property: property.code().into(), value })
}

/// The largest that any device was to have, since each driver cuts them down by itself.
fn work_item_sizes(devices: &[Emulation]) -> Option<Vec<u64>> {
    let key = device::MaxWorkItemSizes;
    devices.iter().find(|emulation| emulation.emulated.value(key) != emulation.real.value(key))?;
    let wanted = |emulation: &Emulation| {
        emulation.wanted.value(key)?.as_list()?.iter().map(Value::as_u64).collect()
    };
    let larger = |one: Vec<u64>, other| zip(one, other).map(|(a, b)| a.max(b)).collect();
    devices.iter().filter_map(wanted).reduce(larger)
}

/// AMD's runtime gives its preferred size as the device's limit. A kernel that requires a larger
/// group may have as many work-items as fit along one axis.
fn most_required_items(emulation: &Emulation) -> Option<u64> {
    let sheet = &emulation.emulated;
    let is_amd = sheet.text(platform::Name)?.starts_with("AMD Accelerated Parallel Processing");
    let axes = sheet.value(device::MaxWorkItemSizes).filter(|_| is_amd)?.as_list()?;
    axes.iter().filter_map(Value::as_u64).chain(sheet.number(device::MaxWorkGroupSizeAmd)).min()
}

fn uneven_groups(emulation: &Emulation) -> Option<UnevenGroups> {
    let is_saved = emulation.saved_index.is_some();
    match (emulation.emulated.has_uneven_groups(), emulation.real.has_uneven_groups()) {
        (true, _) => is_saved.then_some(UnevenGroups::ByLanguage),
        (false, has_real) => (is_saved || has_real).then_some(UnevenGroups::Never),
    }
}

#[cfg(test)]
mod tests {
    use clscope_snapshot::emulation::Emulation;
    use clscope_snapshot::import;

    use super::work_item_sizes;

    const MACHINE: &str = "\
Number of platforms      1
  Platform Name          Real
  Platform Name          Real
Number of devices        2
  Device Name            Shallow
  Max work item sizes    1024x1024x64
  Max work group size    1024
  Device Name            Deep
  Max work item sizes    128x128x128
  Max work group size    128
";

    #[test]
    fn no_device_is_held_to_the_work_item_sizes_of_another() {
        let machine = import::read(MACHINE.as_bytes()).unwrap().snapshot;
        let assignments = ["max-work-group-size=256".parse().unwrap()];
        let devices = machine.devices().map(|real| Emulation::new(real, None, &assignments));
        assert_eq!(work_item_sizes(&Vec::from_iter(devices)), Some(vec![256, 256, 128]));
    }
}
