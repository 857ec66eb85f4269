//! Image formats gained and lost, in few words.

use std::collections::{BTreeMap, BTreeSet};

use clscope_spec::enums::MemType;
use clscope_spec::flags::MemFlags;
use clscope_spec::{ImageFormat, Value};

use super::{Change, Members};
use crate::FormatSupport;
use crate::views::{image_type_title, short_name};

type Uses = BTreeMap<ImageFormat, BTreeMap<MemType, MemFlags>>;

pub(super) fn change(before: &[FormatSupport], after: &[FormatSupport]) -> Option<Change> {
    if before == after {
        return None;
    }
    let (before, after) = (FormatSupport::by_format(before), FormatSupport::by_format(after));
    let (lost, gained) = (only_in(&before, &after), only_in(&after, &before));
    let is_change = !(lost.is_empty() && gained.is_empty());
    is_change.then_some(Change::Members { of: Members::ImageFormats, lost, gained })
}

/// `RG FLOAT` where the other side lacks the format altogether, else `RGBA FLOAT (3D: WRITE_ONLY)`.
fn only_in(ours: &Uses, theirs: &Uses) -> Vec<String> {
    let describe = |(format, uses): (&ImageFormat, &BTreeMap<MemType, MemFlags>)| {
        let name = format!("{} {}", short_name(format.order), short_name(format.data_type));
        let Some(other) = theirs.get(format) else { return Some(name) };
        let mut types_by_access: BTreeMap<_, BTreeSet<_>> = BTreeMap::new();
        for (kind, access) in uses {
            let extra = access.without(other.get(kind).copied().unwrap_or_default());
            if !extra.is_empty() {
                types_by_access.entry(extra).or_default().insert(image_type_title(*kind));
            }
        }
        let parts: Vec<_> = types_by_access.into_iter().map(describe_use).collect();
        (!parts.is_empty()).then(|| format!("{name} ({})", parts.join("; ")))
    };
    ours.iter().filter_map(describe).collect()
}

fn describe_use((access, types): (MemFlags, BTreeSet<String>)) -> String {
    let is_every_type = types.len() == MemType::IMAGES.len();
    let types =
        if is_every_type { "all types".to_owned() } else { Vec::from_iter(types).join("/") };
    let Value::Flags(access) = Value::from(access) else { return types };
    format!("{types}: {}", access.short_names().join("/"))
}
