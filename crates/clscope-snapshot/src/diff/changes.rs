//! Which answers differ, and which of those matter most.

use std::collections::BTreeSet;

use clscope_spec::flags::{DeviceType, FpConfig};
use clscope_spec::value::Flags;
use clscope_spec::{Kind, Property, Section, Value, info};

use super::{Change, Depth, Members, formats};
use crate::{Answers, Device, Fault, Snapshot};

/// The part of its memory that a machine offers changes by less than this from boot to boot.
const MEMORY_JITTER: f64 = 0.001;

pub(super) fn of_device(before: &Device, after: &Device, depth: Depth) -> Vec<Change> {
    let mut changes = of_answers(&before.answers, &after.answers, depth);
    if let (Some(Ok(before)), Some(Ok(after))) = (&before.image_formats, &after.image_formats) {
        changes.extend(formats::change(before, after));
        changes.sort_by_key(rank);
    }
    changes
}

pub(super) fn of_answers(before: &Answers, after: &Answers, depth: Depth) -> Vec<Change> {
    let mut changes = Vec::new();
    for (property, old) in before.iter() {
        let Some(new) = after.get(property).filter(|new| *new != old) else { continue };
        if depth == Depth::All || !is_transient(property, old, new, [before, after]) {
            let unknown = [before, after].into_iter().filter_map(|it| it.unknown_bits(property));
            let unknown = unknown.fold(0, |all, flags| all | flags.raw());
            let [old, new] = [old, new].map(|answer| match (answer, property.kind()) {
                (Ok(Value::Flags(flags)), Kind::Flags(set)) => {
                    Ok(Value::Flags(Flags::new(set, flags.raw() & !unknown)))
                }
                _ => answer.clone(),
            });
            changes.extend(change(property, &old, &new));
        }
    }
    drop_repeated_names(&mut changes);
    changes.sort_by_key(rank);
    changes
}

pub(super) fn of_failures(before: &Snapshot, after: &Snapshot) -> Option<Change> {
    let names = |snapshot: &Snapshot| {
        snapshot
            .failures
            .iter()
            .map(|failure| format!("{} {}", failure.driver, failure.kind))
            .collect()
    };
    members(Members::FailedDrivers, names(before), names(after))
}

/// Whether the property's size follows the memory that the kernel happens to have left.
pub(super) fn jitters(property: &Property) -> bool {
    [info::device::GlobalMemSize, info::device::MaxMemAllocSize]
        .iter()
        .any(|key| key.property() == property)
}

/// Whether two devices are of one model, as far as their names tell.
fn are_one_model(sides: [&Answers; 2]) -> bool {
    // Mesa appends the versions of LLVM and of the kernel, in brackets.
    let model = |name: &str| -> Vec<String> {
        let words = name.split(" (").next().unwrap_or(name).split_whitespace();
        words.map(str::to_owned).collect()
    };
    let [names, boards] = [info::device::Name, info::device::BoardNameAmd]
        .map(|key| sides.map(|answers| answers.text(key).map(model)));
    // AMD's name is only that of the architecture.
    let boards_differ = matches!(&boards, [Some(before), Some(after)] if before != after);
    names[0].is_some() && names[0] == names[1] && !boards_differ
}

/// Whether two runs, or two machines of one make, would differ like this.
fn is_transient(
    property: &Property,
    old: &Result<Value, Fault>,
    new: &Result<Value, Fault>,
    sides: [&Answers; 2],
) -> bool {
    let number = |answer: &Result<Value, Fault>| answer.as_ref().ok()?.as_u64();
    if property == info::device::MaxClockFrequency.property() {
        // CPU drivers give the clock of the moment. A GPU's is its rating.
        let kind = sides[0].value(info::device::Type).and_then(Value::as_u64);
        return kind.is_none_or(|bits| DeviceType::from_raw(bits).contains(DeviceType::CPU));
    }
    if let (true, Some(old), Some(new)) = (jitters(property), number(old), number(new)) {
        let is_slight = (old.abs_diff(new) as f64) < old.max(new) as f64 * MEMORY_JITTER;
        return is_slight && are_one_model(sides);
    }
    property.is_volatile() || property.is_identifying()
}

fn change(
    property: &'static Property,
    old: &Result<Value, Fault>,
    new: &Result<Value, Fault>,
) -> Option<Change> {
    match (old, new) {
        // A pasted report has lost the driver's spacing.
        (Ok(Value::Text(old)), Ok(Value::Text(new)))
            if old.split_whitespace().eq(new.split_whitespace()) =>
        {
            None
        }
        // Each tool words a failure in its own way.
        (Err(Fault::Other(_)), Err(_)) | (Err(_), Err(Fault::Other(_))) => None,
        // NVIDIA refuses to fetch an empty list, which clinfo shows as an error.
        (Err(_), Ok(Value::List(items))) | (Ok(Value::List(items)), Err(_)) if items.is_empty() => {
            None
        }
        (Ok(old), Ok(new)) if is_a_set(property) => {
            members(Members::Property(property), names(property, old), names(property, new))
        }
        _ => Some(Change::Answer(property, old.clone(), new.clone())),
    }
}

/// The names in a value, if its property is a set of names.
pub(crate) fn members_of(property: &Property, value: &Value) -> Option<BTreeSet<String>> {
    is_a_set(property).then(|| names(property, value))
}

fn is_a_set(property: &Property) -> bool {
    match property.kind() {
        Kind::Flags(_) => property != info::device::Type.property(),
        Kind::Words | Kind::PointedWords | Kind::List(Kind::NameVersion | Kind::Enum(..)) => true,
        _ => false,
    }
}

fn names(property: &Property, value: &Value) -> BTreeSet<String> {
    match value {
        Value::Words(words) => words.iter().map(str::to_owned).collect(),
        Value::List(items) => items.iter().map(Value::to_string).collect(),
        // The specification gives this bit a meaning only for single precision, and clinfo
        // shows it only there.
        Value::Flags(flags) if *property.kind() == Kind::Flags(FpConfig::SET) => {
            let is_single = property == info::device::SingleFpConfig.property();
            let hidden =
                if is_single { FpConfig::empty() } else { FpConfig::CORRECTLY_ROUNDED_DIVIDE_SQRT };
            bit_names(&FpConfig::from_raw(flags.raw()).without(hidden).into())
        }
        other => bit_names(other),
    }
}

fn bit_names(value: &Value) -> BTreeSet<String> {
    match value {
        Value::Flags(flags) => flags.short_names().into_iter().collect(),
        _ => BTreeSet::new(),
    }
}

fn members(of: Members, before: BTreeSet<String>, after: BTreeSet<String>) -> Option<Change> {
    let lost = before.difference(&after).cloned().collect();
    let gained = after.difference(&before).cloned().collect();
    (before != after).then_some(Change::Members { of, lost, gained })
}

/// An extension or a built-in kernel that came or went is in two lists, with and without its
/// version. It is reported from the one without.
fn drop_repeated_names(changes: &mut Vec<Change>) {
    let mut plain = BTreeSet::new();
    for change in changes.iter() {
        if let Change::Members { of: Members::Property(property), lost, gained } = change
            && *property.kind() == Kind::Words
        {
            plain.extend(lost.iter().chain(gained).cloned());
        }
    }
    changes.retain_mut(|change| match change {
        Change::Members { of: Members::Property(property), lost, gained }
            if *property.kind() == Kind::List(&Kind::NameVersion) =>
        {
            let is_news =
                |item: &String| item.rsplit_once(' ').is_none_or(|(name, _)| !plain.contains(name));
            lost.retain(is_news);
            gained.retain(is_news);
            !(lost.is_empty() && gained.is_empty())
        }
        _ => true,
    });
}

/// Names, versions and the main limits; then extensions and features; then formats; then the rest.
fn rank(change: &Change) -> u8 {
    match change {
        Change::Answer(property, ..) | Change::Members { of: Members::Property(property), .. } => {
            match property.section() {
                Section::Overview if property.object() != clscope_spec::Object::WorkGroup => 0,
                Section::Extensions => 1,
                _ if *property == info::device::OpenclCFeatures.property() => 2,
                _ => 4,
            }
        }
        Change::Members { .. } => 3,
    }
}
