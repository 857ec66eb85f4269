//! Reading, writing, copying, filling and mapping buffers.

use clscope_layer::command::Command;
use clscope_layer::object::{Handle, Kind};
use clscope_spec::ErrorCode;
use clscope_spec::flags::{MapFlags, MemFlags};
use clscope_spec::info::memory;
use clscope_spec::text::listed;

use super::Rule;
use crate::checks::case::Case;
use crate::checks::handles::a;
use crate::finding::Finding;

pub(super) const RULES: &[Rule] = &[
    (ErrorCode::INVALID_MEM_OBJECT, buffer_or_image),
    (ErrorCode::INVALID_VALUE, range),
    (ErrorCode::INVALID_VALUE, empty_region),
    (ErrorCode::INVALID_VALUE, rectangle),
    (ErrorCode::INVALID_VALUE, pattern),
    (ErrorCode::INVALID_VALUE, map_flags),
    (ErrorCode::INVALID_VALUE, not_mapped),
    (ErrorCode::INVALID_VALUE, empty_transfer),
    (ErrorCode::INVALID_OPERATION, host_access),
    (ErrorCode::MEM_COPY_OVERLAP, overlap),
];

const LARGEST_PATTERN: u64 = 128;

/// The parameters for a buffer, and for the offset into it.
pub(super) const OFFSETS: [(&str, &str); 3] =
    [("buffer", "offset"), ("src_buffer", "src_offset"), ("dst_buffer", "dst_offset")];

/// The buffer of each side of a rectangle, if it is one, and how its other parameters begin.
const SIDES: [(&str, &str); 4] =
    [("buffer", "buffer"), ("", "host"), ("src_buffer", "src"), ("dst_buffer", "dst")];

fn buffer_or_image(case: &Case) -> Option<Finding> {
    case.call.given().find_map(|given| {
        let name = case.call.command().parameters()[given.parameter].name;
        let wanted = [Kind::Buffer, Kind::Image, Kind::Pipe]
            .into_iter()
            .find(|kind| name.ends_with(kind.name()))?;
        let id =
            given.handle.id.filter(|id| given.kind == Kind::Memory && !wanted.admits(id.kind()))?;
        let finding = Finding::new("wrong-handle", format!("`{name}` is {id}, not {}", a(wanted)));
        Some(
            finding
                .notes(case.origin(given.handle))
                .fix(format!("use the function that is for {}", a(id.kind()))),
        )
    })
}

/// A finding if `size` bytes from the named offset do not fit in the buffer.
pub(super) fn past_end(
    case: &Case,
    buffer: Handle,
    (name, offset): (&str, u64),
    size: u64,
) -> Option<Finding> {
    let length = case.memory_size(buffer).filter(|&length| offset.saturating_add(size) > length)?;
    let message = format!(
        "{name} {offset} plus size {size} runs past the end of {buffer}, which has {length} bytes"
    );
    let fix = match length.checked_sub(offset) {
        Some(room @ 1..) => format!(
            "use a size of at most {room}, or a buffer of {} bytes",
            offset.saturating_add(size)
        ),
        _ => format!("keep the {name} below {length}: it counts bytes"),
    };
    Some(Finding::new("out-of-bounds", message).notes(case.origin(buffer)).fix(fix))
}

fn range(case: &Case) -> Option<Finding> {
    let size = case.call.word("size")?;
    OFFSETS.into_iter().find_map(|(buffer, offset)| {
        past_end(case, case.handle(buffer)?, (offset, case.call.word(offset)?), size)
    })
}

/// Whether this is an error differs between drivers, so the other rules go first.
fn empty_transfer(case: &Case) -> Option<Finding> {
    let is_empty = case.call.command().is_enqueue() && case.call.word("size")? == 0;
    (is_empty && case.call.code() == ErrorCode::INVALID_VALUE).then(|| {
        Finding::new("empty-transfer", "`size` is 0")
            .fix("skip the call when there is nothing to move")
    })
}

fn empty_region(case: &Case) -> Option<Finding> {
    let axis = case.call.triple("region")?.iter().position(|&size| size == 0)?;
    Some(
        Finding::new("empty-region", format!("`region[{axis}]` is 0"))
            .fix("use 1 for a dimension that is not used"),
    )
}

fn rectangle(case: &Case) -> Option<Finding> {
    let region = case.call.triple("region").filter(|region| !region.contains(&0))?;
    SIDES.into_iter().find_map(|(buffer, side)| {
        let origin = case.call.triple(&format!("{side}_origin"))?;
        let (row, slice) = match pitches(case, &format!("{side}_"), region[0], region[1])? {
            Ok(pitches) => pitches,
            Err(finding) => return Some(*finding),
        };
        if slice % row != 0 {
            let message =
                format!("`{side}_slice_pitch` {slice} is not a multiple of the row pitch {row}");
            return Some(Finding::new("pitch", message).fix("make a slice a whole number of rows"));
        }
        let offset = |[x, y, z]: [u64; 3]| {
            z.saturating_mul(slice).saturating_add(y.saturating_mul(row)).saturating_add(x)
        };
        let span = offset([region[0], region[1] - 1, region[2] - 1]);
        let finding = past_end(case, case.handle(buffer)?, ("offset", offset(origin)), span)?;
        let how =
            format!("that is region {region:?} at {origin:?}, with pitches {row} and {slice}");
        Some(
            finding
                .notes([how])
                .fix("give the first dimension in bytes, and the others in rows and slices"),
        )
    })
}

/// The row and slice pitch in the parameters that begin with `prefix`, where 0 means packed.
pub(super) fn pitches(
    case: &Case,
    prefix: &str,
    row_bytes: u64,
    rows: u64,
) -> Option<Result<(u64, u64), Box<Finding>>> {
    let given = (
        case.call.word(&format!("{prefix}row_pitch"))?,
        case.call.word(&format!("{prefix}slice_pitch"))?,
    );
    Some(checked_pitches(prefix, given, row_bytes, rows))
}

pub(super) fn checked_pitches(
    prefix: &str,
    (row, slice): (u64, u64),
    row_bytes: u64,
    rows: u64,
) -> Result<(u64, u64), Box<Finding>> {
    let at_least = |what, given, least| match given {
        0 => Ok(least),
        _ if given >= least => Ok(given),
        _ => {
            let message =
                format!("`{prefix}{what}_pitch` is {given}, but a {what} has {least} bytes");
            Err(Box::new(
                Finding::new("pitch", message)
                    .fix("give the pitch in bytes, or 0 if there is no padding"),
            ))
        }
    };
    let row = at_least("row", row, row_bytes)?;
    Ok((row, at_least("slice", slice, row.saturating_mul(rows))?))
}

fn pattern(case: &Case) -> Option<Finding> {
    let step = case.call.word("pattern_size")?;
    if !step.is_power_of_two() || step > LARGEST_PATTERN {
        let finding = Finding::new("fill-pattern", format!("`pattern_size` is {step}"));
        return Some(finding.fix("use a pattern of 1, 2, 4, 8, 16, 32, 64 or 128 bytes"));
    }
    ["offset", "size"].into_iter().find_map(|name| {
        let value = case.call.word(name).filter(|value| value % step != 0)?;
        let message = format!("`{name}` {value} is not a multiple of `pattern_size` {step}");
        Some(Finding::new("fill-pattern", message).fix("fill whole patterns, or use a smaller one"))
    })
}

fn map_flags(case: &Case) -> Option<Finding> {
    let flags = MapFlags::from_raw(case.call.word("map_flags")?);
    let keeping = MapFlags::READ | MapFlags::WRITE;
    let is_mixed = flags.contains(MapFlags::WRITE_INVALIDATE_REGION) && flags.intersects(keeping);
    (is_mixed || !(keeping | MapFlags::WRITE_INVALIDATE_REGION).contains(flags)).then(|| {
        Finding::new("conflicting-flags", format!("`map_flags` is {flags}"))
            .fix("use CL_MAP_WRITE_INVALIDATE_REGION alone, or CL_MAP_READ, CL_MAP_WRITE or both")
    })
}

fn not_mapped(case: &Case) -> Option<Finding> {
    let (handle, pointer) = (case.handle("memobj")?, case.call.word("mapped_ptr")?);
    let mappings = &case.process.objects.get(handle)?.mappings;
    let mapped = match &mappings[..] {
        [] => "which is not mapped".to_owned(),
        _ if mappings.contains(&pointer) => return None,
        _ => format!(
            "which is mapped at {}",
            listed(mappings.iter().map(|at| format!("{at:#x}")), "and")
        ),
    };
    let finding = Finding::new(
        "not-mapped",
        format!("`mapped_ptr` {pointer:#x} is no mapping of {handle}, {mapped}"),
    );
    Some(finding.fix("pass the very pointer that the map call returned, once"))
}

fn host_access(case: &Case) -> Option<Finding> {
    let name = case.call.command().name();
    let mapping = MapFlags::from_raw(case.call.word("map_flags").unwrap_or(0));
    let reads = name.starts_with("clEnqueueRead") || mapping.contains(MapFlags::READ);
    let writes = name.starts_with("clEnqueueWrite")
        || mapping.intersects(MapFlags::WRITE | MapFlags::WRITE_INVALIDATE_REGION);
    let handle = case.first(Kind::Memory).filter(|_| reads || writes)?;
    let flags = case.driver.get(handle.address, memory::Flags)?;
    let bans = [
        (MemFlags::HOST_NO_ACCESS, true),
        (MemFlags::HOST_WRITE_ONLY, reads),
        (MemFlags::HOST_READ_ONLY, writes),
    ];
    let (flag, _) = bans.into_iter().find(|&(flag, applies)| applies && flags.contains(flag))?;
    let verb = if reads && flag != MemFlags::HOST_READ_ONLY { "read" } else { "write" };
    let finding =
        Finding::new("host-access", format!("{handle} has {flag}, so the host may not {verb} it"));
    Some(
        finding
            .notes(case.origin(handle))
            .fix("make it without that flag, or copy through another buffer"),
    )
}

/// Two sub-buffers of one parent can overlap too.
fn overlap(case: &Case) -> Option<Finding> {
    let start = |buffer, offset| {
        let address = case.handle(buffer)?.address;
        let root = case.driver.follow(address, memory::AssociatedMemobject).unwrap_or(address);
        let base = case.driver.get(address, memory::Offset).unwrap_or(0) as u64;
        Some((
            case.process.objects.identify(root),
            base.saturating_add(case.call.word(offset).unwrap_or(0)),
        ))
    };
    let ((root, from), (other, to)) =
        (start("src_buffer", "src_offset")?, start("dst_buffer", "dst_offset")?);
    let message = match case.call.command() {
        _ if root != other => return None,
        Command::EnqueueCopyBuffer => {
            let size = case.call.word("size").filter(|&size| from.abs_diff(to) < size)?;
            format!("the {size} bytes at {from} overlap those at {to}, both in {root}")
        }
        _ if case.call.code() == ErrorCode::MEM_COPY_OVERLAP => {
            let [region, from, to] =
                ["region", "src_origin", "dst_origin"].map(|name| case.call.triple(name));
            format!(
                "region {:?} at {:?} overlaps that at {:?}, both in {root}",
                region?, from?, to?
            )
        }
        _ => return None,
    };
    Some(Finding::new("copy-overlap", message).fix("copy by way of a second buffer"))
}
