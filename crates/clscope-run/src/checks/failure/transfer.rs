//! Reading, writing, copying, filling and mapping buffers.

use clscope_protocol::Handle;
use clscope_spec::ErrorCode;
use clscope_spec::flags::{MapFlags, MemFlags};
use clscope_spec::function::{Function, ObjectKind, Param};
use clscope_spec::info::memory;
use clscope_spec::text::{counted, listed};

use super::rule::Rule;
use crate::call::Call;
use crate::checks::case::{Case, only_if};
use crate::checks::handles::a;
use crate::finding::{Finding, found};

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
    (ErrorCode::INVALID_OPERATION, mapped_twice),
    (ErrorCode::MEM_COPY_OVERLAP, overlap),
];

const LARGEST_PATTERN: u64 = 128;
const MOST_MAPPINGS_NAMED: usize = 5;

/// The parameters for a buffer, and for the offset into it.
const OFFSETS: [(Param, Param); 3] = [
    (Param::buffer, Param::offset),
    (Param::src_buffer, Param::src_offset),
    (Param::dst_buffer, Param::dst_offset),
];

/// The parameters for one side of a rectangle: its buffer unless it is the host's, its origin, and
/// its row and slice pitches.
type Side = (Option<Param>, Param, [Param; 2]);

const SIDES: [Side; 4] = [
    (
        Some(Param::buffer),
        Param::buffer_origin,
        [Param::buffer_row_pitch, Param::buffer_slice_pitch],
    ),
    (None, Param::host_origin, [Param::host_row_pitch, Param::host_slice_pitch]),
    (Some(Param::src_buffer), Param::src_origin, [Param::src_row_pitch, Param::src_slice_pitch]),
    (Some(Param::dst_buffer), Param::dst_origin, [Param::dst_row_pitch, Param::dst_slice_pitch]),
];

pub(super) fn buffer_or_image(case: &Case) -> Option<Finding> {
    case.call.given().filter(|given| given.kind == ObjectKind::Memory).find_map(|given| {
        let name = case.call.function().parameters()[given.parameter].key;
        let wanted = match name {
            Param::buffer | Param::src_buffer | Param::dst_buffer => ObjectKind::Buffer,
            Param::image | Param::src_image | Param::dst_image => ObjectKind::Image,
            Param::pipe => ObjectKind::Pipe,
            _ => return None,
        };
        let id = given.handle.id.filter(|id| !wanted.admits(id.kind()))?;
        let (wanted, actual) = (a(wanted), a(id.kind()));
        found! {
            id: "wrong-handle",
            message: "`{name}` is {id}, not {wanted}",
            notes: case.origin_of(id),
            fix: "use the function that is for {actual}",
        }
    })
}

/// A finding if `size` bytes from the named offset do not fit in the buffer.
pub(super) fn past_end(
    case: &Case,
    buffer: Handle,
    (name, offset): (&str, u64),
    size: u64,
) -> Option<Finding> {
    let (end, length) = (offset.saturating_add(size), case.memory_size(buffer)?);
    only_if(end > length)?;
    let fix = match length.checked_sub(offset) {
        Some(room @ 1..) => format!("use a size of at most {room}, or a buffer of {end} bytes"),
        _ => format!("keep the {name} below {length}: it counts bytes"),
    };
    found! {
        id: "out-of-bounds",
        message: "{name} {offset} plus size {size} runs past the end of {buffer}, which has \
                  {length} bytes",
        notes: case.origin(buffer),
        fix: "{fix}",
    }
}

/// A finding if so many bytes do not fit in one of the call's buffers, at its offset.
pub(super) fn any_past_end(case: &Case, size: u64) -> Option<Finding> {
    OFFSETS.into_iter().find_map(|(buffer_name, name)| {
        past_end(case, case.handle(buffer_name)?, (name.name(), case.call.word(name)?), size)
    })
}

pub(super) fn range(case: &Case) -> Option<Finding> {
    any_past_end(case, case.call.word(Param::size)?)
}

/// Whether this is an error differs between drivers, so the other rules go first.
fn empty_transfer(case: &Case) -> Option<Finding> {
    only_if(case.failed_with(ErrorCode::INVALID_VALUE) && case.call.function().is_enqueue())?;
    zero_size(case)
}

pub(super) fn zero_size(case: &Case) -> Option<Finding> {
    only_if(case.call.word(Param::size)? == 0)?;
    found! {
        id: "empty-transfer",
        message: "`size` is 0",
        fix: "skip the call when there is nothing to move",
    }
}

pub(super) fn empty_region(case: &Case) -> Option<Finding> {
    let axis = case.call.triple(Param::region)?.iter().position(|&size| size == 0)?;
    found! {
        id: "empty-region",
        message: "`region[{axis}]` is 0",
        fix: "use 1 for a dimension that is not used",
    }
}

pub(super) fn rectangle(case: &Case) -> Option<Finding> {
    SIDES.into_iter().find_map(|side| rectangle_side(case, side))
}

fn rectangle_side(case: &Case, (buffer_name, origin_name, pitches): Side) -> Option<Finding> {
    let region @ [width, height, depth] = case.call.triple(Param::region)?;
    let origin = case.call.triple(origin_name)?;
    let given = Pitches::of(case.call, pitches)?;
    only_if(!region.contains(&0))?;
    if let Some(finding) = given.too_small(width, height) {
        return Some(finding);
    }
    let Pitches { row, slice, names: [_, slice_name] } = given.or_packed(width, height);
    if slice % row != 0 {
        return found! {
            id: "pitch",
            message: "`{slice_name}` {slice} is not a multiple of the row pitch {row}",
            fix: "make a slice a whole number of rows",
        };
    }
    let offset = |[x, y, z]: [u64; 3]| {
        x.saturating_add(y.saturating_mul(row)).saturating_add(z.saturating_mul(slice))
    };
    let span = offset([width, height - 1, depth - 1]);
    let finding = past_end(case, case.handle(buffer_name?)?, ("offset", offset(origin)), span)?;
    let note = format!("that is region {region:?} at {origin:?}, with pitches {row} and {slice}");
    let fix = "give the first dimension in bytes, and the others in rows and slices";
    Some(finding.notes([note]).fix(fix))
}

/// The bytes from one row or slice to the next, where 0 means that there is no padding.
#[derive(Clone, Copy)]
pub(super) struct Pitches {
    pub(super) row: u64,
    pub(super) slice: u64,
    /// What the call names the two.
    pub(super) names: [Param; 2],
}

impl Pitches {
    pub(super) fn of(call: Call, names @ [row, slice]: [Param; 2]) -> Option<Self> {
        Some(Self { row: call.word(row)?, slice: call.word(slice)?, names })
    }

    pub(super) fn or_packed(self, row_bytes: u64, rows: u64) -> Self {
        let row = if self.row == 0 { row_bytes } else { self.row };
        Self {
            row,
            slice: if self.slice == 0 { row.saturating_mul(rows) } else { self.slice },
            ..self
        }
    }

    pub(super) fn too_small(self, row_bytes: u64, rows: u64) -> Option<Finding> {
        let Self { row, slice, names } = self.or_packed(row_bytes, rows);
        let both = [("row", row, row_bytes), ("slice", slice, row.saturating_mul(rows))];
        let mut both = names.into_iter().zip(both);
        let (name, (what, given, least)) = both.find(|(_, (_, given, least))| given < least)?;
        found! {
            id: "pitch",
            message: "`{name}` is {given}, but a {what} has {least} bytes",
            fix: "give the pitch in bytes, or 0 if there is no padding",
        }
    }
}

pub(super) fn pattern(case: &Case) -> Option<Finding> {
    let step = case.call.word(Param::pattern_size)?;
    if !step.is_power_of_two() || step > LARGEST_PATTERN {
        return found! {
            id: "fill-pattern",
            message: "`pattern_size` is {step}",
            fix: "use a pattern of 1, 2, 4, 8, 16, 32, 64 or 128 bytes",
        };
    }
    [Param::offset, Param::size].into_iter().find_map(|name| {
        let value = case.call.word(name).filter(|value| value % step != 0)?;
        found! {
            id: "fill-pattern",
            message: "`{name}` {value} is not a multiple of `pattern_size` {step}",
            fix: "fill whole patterns, or use a smaller one",
        }
    })
}

pub(super) fn map_flags(case: &Case) -> Option<Finding> {
    let flags = MapFlags::from_raw(case.call.word(Param::map_flags)?);
    let keeps_contents = (MapFlags::READ | MapFlags::WRITE).contains(flags);
    only_if(!keeps_contents && flags != MapFlags::WRITE_INVALIDATE_REGION)?;
    found! {
        id: "conflicting-flags",
        message: "`map_flags` is {flags}",
        fix: "use CL_MAP_WRITE_INVALIDATE_REGION alone, or CL_MAP_READ, CL_MAP_WRITE or both",
    }
}

/// Only the driver knows the regions, so this goes by its code.
fn mapped_twice(case: &Case) -> Option<Finding> {
    only_if(case.failed_with(ErrorCode::INVALID_OPERATION))?;
    only_if(case.call.word(Param::map_flags)? != MapFlags::READ.raw())?;
    let handle = case.first(ObjectKind::Memory)?;
    let count: usize = case.process.objects.get(handle)?.mappings.values().sum();
    only_if(count > 0)?;
    let mappings = counted(count, "mapping");
    found! {
        id: "mapped-twice",
        message: "{handle} still has {mappings}, and regions that are mapped for writing must \
                  not overlap",
        fix: "unmap the earlier region first",
    }
}

fn not_mapped(case: &Case) -> Option<Finding> {
    let (handle, pointer) = (case.handle(Param::memobj)?, case.call.word(Param::mapped_ptr)?);
    let mappings = &case.process.objects.get(handle)?.mappings;
    only_if(!mappings.contains_key(&pointer))?;
    let more = (mappings.len() > MOST_MAPPINGS_NAMED).then(|| "elsewhere".to_owned());
    let named = mappings.keys().take(MOST_MAPPINGS_NAMED).map(|at| format!("{at:#x}"));
    let addresses = listed(named.chain(more), "and");
    let state = if mappings.is_empty() { "not mapped" } else { "mapped at " };
    found! {
        id: "not-mapped",
        message: "`mapped_ptr` {pointer:#x} is no mapping of {handle}, which is {state}{addresses}",
        fix: "pass the very pointer that the map call returned, once",
    }
}

pub(super) fn host_access(case: &Case) -> Option<Finding> {
    use Function::{
        EnqueueReadBuffer, EnqueueReadBufferRect, EnqueueReadImage, EnqueueWriteBuffer,
        EnqueueWriteBufferRect, EnqueueWriteImage,
    };

    let function = case.call.function();
    let mapping = MapFlags::from_raw(case.call.word(Param::map_flags).unwrap_or(0));
    let reads = matches!(function, EnqueueReadBuffer | EnqueueReadBufferRect | EnqueueReadImage)
        || mapping.contains(MapFlags::READ);
    let writes =
        matches!(function, EnqueueWriteBuffer | EnqueueWriteBufferRect | EnqueueWriteImage)
            || !mapping.without(MapFlags::READ).is_empty();
    let handle = case.first(ObjectKind::Memory).filter(|_| reads || writes)?;
    let flags = case.driver.get(handle.address, memory::Flags)?;
    let bans = [
        (reads, "read", MemFlags::HOST_NO_ACCESS),
        (reads, "read", MemFlags::HOST_WRITE_ONLY),
        (writes, "write", MemFlags::HOST_NO_ACCESS),
        (writes, "write", MemFlags::HOST_READ_ONLY),
    ];
    let (_, verb, flag) = bans.into_iter().find(|&(does, _, flag)| does && flags.contains(flag))?;
    found! {
        id: "host-access",
        message: "{handle} has {flag}, so the host may not {verb} it",
        notes: case.origin(handle),
        fix: "make it without that flag, or copy through another buffer",
    }
}

/// The buffer whose memory a parameter has, and where in it that begins.
fn root(case: &Case, parameter: Param) -> Option<(Handle, u64)> {
    let address = case.handle(parameter)?.address;
    let root = case.driver.follow(address, memory::AssociatedMemobject).unwrap_or(address);
    let start = case.driver.get(address, memory::Offset).unwrap_or(0);
    Some((case.process.objects.identify(root), start as u64))
}

/// Two sub-buffers of one parent can overlap too.
pub(super) fn overlap(case: &Case) -> Option<Finding> {
    let ((root, from), (other, to)) =
        (root(case, Param::src_buffer)?, root(case, Param::dst_buffer)?);
    only_if(root == other)?;
    if case.is(Function::EnqueueCopyBufferRect) {
        only_if(case.failed_with(ErrorCode::MEM_COPY_OVERLAP))?;
        return regions_overlap(case, root);
    }
    let from = from.saturating_add(case.call.word(Param::src_offset)?);
    let to = to.saturating_add(case.call.word(Param::dst_offset)?);
    let size = case.call.word(Param::size).filter(|&size| from.abs_diff(to) < size)?;
    found! {
        id: "copy-overlap",
        message: "the {size} bytes at {from} overlap those at {to}, both in {root}",
        fix: "copy by way of a second buffer",
    }
}

/// Words the overlap of a copy's two regions.
pub(super) fn regions_overlap(case: &Case, memory: Handle) -> Option<Finding> {
    let region = case.call.triple(Param::region)?;
    let (from, to) = (case.call.triple(Param::src_origin)?, case.call.triple(Param::dst_origin)?);
    found! {
        id: "copy-overlap",
        message: "region {region:?} at {from:?} overlaps that at {to:?}, both in {memory}",
        fix: "copy by way of a second memory object",
    }
}
