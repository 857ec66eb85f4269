//! Says when a call has failed because of an emulated device. The rules see the emulated answers, so
//! their finding stands where it is about the same limit.

use clscope_protocol::emulation::LimitViolation;
use clscope_snapshot::emulation::{Emulation, Shortfall};
use clscope_spec::function::{Function, Param};
use clscope_spec::info::device;
use clscope_spec::{Object, Property};

use super::case::Case;
use crate::emulation::EmulatedDevices;
use crate::finding::{Finding, found};

/// The findings of the rules for what a device cannot do at all.
const LACKS: [&str; 7] = [
    "no-images",
    "missing-feature",
    "function-too-new",
    "not-answered",
    "empty-range",
    "queue-properties",
    "partition",
];

pub(super) fn attribute(finding: Finding, case: &Case, emulated: &EmulatedDevices) -> Finding {
    let Some(emulation) = concerned(case, emulated) else { return finding };
    match case.call.attachment() {
        Some(violation) => refused(finding, violation, case, emulation),
        None => {
            let note = circumstance(&finding, emulation, emulated);
            finding.notes(note)
        }
    }
}

/// The emulated device that a call is about.
fn concerned<'a>(case: &Case, emulated: &'a EmulatedDevices) -> Option<&'a Emulation> {
    let names = if emulated.devices.len() > 1 { case.of_devices(device::Name) } else { Vec::new() };
    let is_concerned =
        |emulation: &&Emulation| names.iter().any(|name| name.trim() == emulation.emulated.name());
    emulated.devices.iter().find(is_concerned).or(emulated.devices.first())
}

fn refused(
    finding: Finding,
    violation: LimitViolation,
    case: &Case,
    emulation: &Emulation,
) -> Finding {
    let with_code = |code: u64| Object::Device.property_with_code(code as u32);
    let (property, instead) = match violation {
        LimitViolation::Limit { property, needed } => {
            let property = with_code(property);
            let unnamed = property.filter(|property| !finding.message.contains(property.name()));
            (property, unnamed.and_then(|property| beyond(case, emulation, property, needed)))
        }
        LimitViolation::Lack { property } => {
            let property = with_code(property);
            let unnamed = property.filter(|_| !LACKS.contains(&&*finding.id));
            (
                property,
                unnamed.and_then(|property| lacking(case.call.function(), emulation, property)),
            )
        }
        LimitViolation::UnevenGroups | LimitViolation::Format => (None, None),
    };
    let mut finding = instead.unwrap_or(finding);
    finding.message += &format!(" (played device: {})", emulation.emulated.name());
    let note = match (violation, property) {
        (LimitViolation::UnevenGroups, _) if emulation.emulated.has_uneven_groups() => {
            Some("it has uneven groups only with -cl-std=CL2.0 or later".to_owned())
        }
        (LimitViolation::UnevenGroups, _) => {
            Some("it has no uneven groups in any program".to_owned())
        }
        (LimitViolation::Format, _) => Some("the real device has that format".to_owned()),
        (_, property) => property.and_then(|property| real_value(emulation, property)),
    };
    Finding { played: true, ..finding.notes(note) }
}

fn real_value(emulation: &Emulation, property: &'static Property) -> Option<String> {
    let value =
        emulation.real.value(property).filter(|_| property != device::Extensions.property())?;
    Some(format!("on the real device {property} is {}", property.describe(value)))
}

/// For a limit that no rule can apply, as it takes knowledge that only the interposer has.
fn beyond(
    case: &Case,
    emulation: &Emulation,
    property: &'static Property,
    needed: u64,
) -> Option<Finding> {
    let (name, limit) = (property.name(), emulation.emulated.value(property)?);
    let finding = if property == device::MaxParameterSize.property() {
        found! {
            id: "parameter-size",
            message: "the arguments take {needed} bytes, and {name} is {limit}",
            fix: "pass the larger ones in a buffer",
        }
    } else if name.ends_with("_ARGS") || property == device::MaxSamplers.property() {
        found! {
            id: "too-many-arguments",
            subject: name,
            message: "it has {needed} arguments of one kind, and {name} is {limit}",
            fix: "join some of them, or split the kernel",
        }
    } else {
        found! {
            id: "played-limit",
            subject: name,
            message: "the call needs {needed}, and {name} is {limit}",
            fix: "ask the device for {name}, and keep to it",
        }
    }?;
    Some(match case.handle(Param::kernel) {
        Some(kernel) => finding.in_kernel(&case.kernel_name(kernel)),
        None => finding,
    })
}

fn lacking(
    function: Function,
    emulation: &Emulation,
    property: &'static Property,
) -> Option<Finding> {
    let (name, value) = (function.name(), property.describe(emulation.emulated.value(property)?));
    let (id, message) = if property == device::Extensions.property() {
        ("missing-feature", format!("the extension of {name} is not in {property}"))
    } else if property == device::Version.property() {
        let since = function.signature().since().filter(|&it| it > emulation.emulated.version())?;
        ("function-too-new", format!("{name} needs OpenCL {since}, and {property} is {value}"))
    } else {
        ("missing-feature", format!("the device cannot do that: {property} is {value}"))
    };
    Some(Finding::new(id, message).fix(format!("check {property} first")))
}

/// What emulation has to do with a failure that is not its own refusal.
fn circumstance(
    finding: &Finding,
    emulation: &Emulation,
    emulated: &EmulatedDevices,
) -> Option<String> {
    let name = emulation.emulated.name();
    match &*finding.id {
        "build-failed" if emulated.alters_compiler() => {
            Some(format!("it was compiled with the macros and types of the played device, {name}"))
        }
        _ => emulation.shortfalls().find_map(|(property, shortfall)| match shortfall {
            Shortfall::CutDown { wanted, .. } if finding.message.contains(property.name()) => {
                let wanted = property.describe(wanted);
                Some(format!("that is the real device's limit: {name} was to have {wanted}"))
            }
            _ => None,
        }),
    }
}
