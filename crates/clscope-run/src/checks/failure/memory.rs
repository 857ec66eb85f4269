//! Making buffers, sub-buffers, pipes and shared virtual memory, and running out of memory.

use clscope_layer::command::{Command, Returns};
use clscope_layer::object::{Handle, Kind};
use clscope_spec::ErrorCode;
use clscope_spec::flags::MemFlags;
use clscope_spec::info::{device, memory};
use clscope_spec::text::{bytes, counted};

use super::Rule;
use super::transfer::past_end;
use crate::checks::case::Case;
use crate::finding::Finding;

pub(super) const RULES: &[Rule] = &[
    (ErrorCode::INVALID_VALUE, conflicting_flags),
    (ErrorCode::INVALID_VALUE, flags_beyond_parent),
    (ErrorCode::INVALID_HOST_PTR, host_pointer),
    (ErrorCode::INVALID_OPERATION, missing_feature),
    (ErrorCode::INVALID_BUFFER_SIZE, size),
    (ErrorCode::INVALID_MEM_OBJECT, nested_sub_buffer),
    (ErrorCode::INVALID_VALUE, sub_buffer_region),
    (ErrorCode::MISALIGNED_SUB_BUFFER_OFFSET, sub_buffer_alignment),
    (ErrorCode::INVALID_PIPE_SIZE, pipe_size),
    (ErrorCode::INVALID_VALUE, svm_alignment),
    (ErrorCode::MEM_OBJECT_ALLOCATION_FAILURE, out_of_memory),
];

/// A memory object may have at most one flag of each group.
const EXCLUSIVE: [&[MemFlags]; 4] = [
    &[MemFlags::READ_WRITE, MemFlags::WRITE_ONLY, MemFlags::READ_ONLY],
    &[MemFlags::HOST_WRITE_ONLY, MemFlags::HOST_READ_ONLY, MemFlags::HOST_NO_ACCESS],
    &[MemFlags::USE_HOST_PTR, MemFlags::ALLOC_HOST_PTR],
    &[MemFlags::USE_HOST_PTR, MemFlags::COPY_HOST_PTR],
];

/// A flag of a parent, and one that would give its child more.
const BEYOND_PARENT: [(MemFlags, MemFlags); 8] = [
    (MemFlags::WRITE_ONLY, MemFlags::READ_WRITE),
    (MemFlags::WRITE_ONLY, MemFlags::READ_ONLY),
    (MemFlags::READ_ONLY, MemFlags::READ_WRITE),
    (MemFlags::READ_ONLY, MemFlags::WRITE_ONLY),
    (MemFlags::HOST_WRITE_ONLY, MemFlags::HOST_READ_ONLY),
    (MemFlags::HOST_READ_ONLY, MemFlags::HOST_WRITE_ONLY),
    (MemFlags::HOST_NO_ACCESS, MemFlags::HOST_READ_ONLY),
    (MemFlags::HOST_NO_ACCESS, MemFlags::HOST_WRITE_ONLY),
];

/// A size both as people say it and to the byte, since it may be just over a limit.
pub(super) fn exact(size: u64) -> String {
    if size < 1024 { counted(size, "byte") } else { format!("{size} bytes ({})", bytes(size)) }
}

fn conflicting_flags(case: &Case) -> Option<Finding> {
    let flags = case.call.memory_flags()?;
    EXCLUSIVE.iter().find_map(|group| {
        let mut present = group.iter().filter(|&&flag| flags.contains(flag));
        let message = format!("`flags` has both {} and {}", present.next()?, present.next()?);
        Some(Finding::new("conflicting-flags", message).fix("keep one of the two"))
    })
}

fn flags_beyond_parent(case: &Case) -> Option<Finding> {
    let (flags, parent) = (case.call.memory_flags()?, case.first(Kind::Memory)?);
    let finding = |message| {
        Some(Finding::new("flags-beyond-parent", message).fix("pass 0 for `flags` to inherit them"))
    };
    let inherited = [MemFlags::USE_HOST_PTR, MemFlags::ALLOC_HOST_PTR, MemFlags::COPY_HOST_PTR];
    if let Some(flag) = inherited.into_iter().find(|&flag| flags.contains(flag)) {
        return finding(format!("`flags` has {flag}, but the memory is that of {parent}"));
    }
    let theirs = case.driver.get(parent.address, memory::Flags)?;
    let (limit, flag) = BEYOND_PARENT
        .into_iter()
        .find(|&(limit, flag)| theirs.contains(limit) && flags.contains(flag))?;
    finding(format!("`flags` has {flag}, but {parent} has {limit}"))
}

fn host_pointer(case: &Case) -> Option<Finding> {
    let flags = case.call.memory_flags()?;
    let needing = [MemFlags::USE_HOST_PTR, MemFlags::COPY_HOST_PTR]
        .into_iter()
        .find(|&flag| flags.contains(flag));
    let (message, fix) = match (case.call.word("host_ptr")?, needing) {
        (0, Some(flag)) => (format!("`flags` has {flag}, but `host_ptr` is NULL"), "pass the data, or drop the flag"),
        (1.., None) => (
            "`host_ptr` is given, but `flags` has neither CL_MEM_COPY_HOST_PTR nor CL_MEM_USE_HOST_PTR".to_owned(),
            "add CL_MEM_COPY_HOST_PTR to start with that data, or pass NULL",
        ),
        _ => return None,
    };
    Some(Finding::new("host-pointer-flags", message).fix(fix))
}

fn missing_feature(case: &Case) -> Option<Finding> {
    let name = case.call.command().name();
    let (has, what, property) = if case.call.command() == Command::CreatePipe {
        (case.limit(device::PipeSupport)?, "pipes", device::PipeSupport.property())
    } else if name.contains("SVM") && !name.ends_with("ARM") {
        let each = case
            .devices()
            .into_iter()
            .filter_map(|at| case.driver.get(at, device::SvmCapabilities));
        (
            each.map(|can| !can.is_empty()).max()?,
            "shared virtual memory",
            device::SvmCapabilities.property(),
        )
    } else {
        return None;
    };
    let fix = format!("check {} first, and use buffers where it is 0", property.name());
    (!has).then(|| Finding::new("missing-feature", format!("the device has no {what}")).fix(fix))
}

/// The size of the buffer or the block that the call asks for.
fn asked_size(case: &Case) -> Option<u64> {
    match case.call.command().returns() {
        Returns::Handle(Kind::Buffer) | Returns::Allocation => case.call.word("size"),
        _ => None,
    }
}

fn size(case: &Case) -> Option<Finding> {
    match asked_size(case)? {
        0 => Some(
            Finding::new("empty-buffer", "`size` is 0")
                .fix("ask for at least one byte; a kernel also takes NULL for a buffer"),
        ),
        size => too_large(case, size),
    }
}

pub(super) fn too_large(case: &Case, size: u64) -> Option<Finding> {
    let limit = case.limit(device::MaxMemAllocSize).filter(|&limit| size > limit)?;
    let message =
        format!("{} exceeds CL_DEVICE_MAX_MEM_ALLOC_SIZE, which is {}", exact(size), exact(limit));
    let fix = match size as i64 {
        ..0 => format!("check the arithmetic: as a signed number the size is {}", size as i64),
        _ => format!("split the data into at least {} parts", size.div_ceil(limit.max(1))),
    };
    Some(Finding::new("allocation-too-large", message).fix(fix))
}

fn nested_sub_buffer(case: &Case) -> Option<Finding> {
    let buffer =
        case.handle("buffer").filter(|_| case.call.command() == Command::CreateSubBuffer)?;
    let parent = case
        .process
        .objects
        .identify(case.driver.follow(buffer.address, memory::AssociatedMemobject)?);
    let offset = case.driver.get(buffer.address, memory::Offset)?;
    let finding = Finding::new("nested-sub-buffer", format!("{buffer} is itself a sub-buffer"));
    Some(finding.fix(format!("cut it from {parent}, with {offset} added to the origin")))
}

fn sub_buffer_region(case: &Case) -> Option<Finding> {
    let &[origin, size] = case.call.array("buffer_create_info")? else { return None };
    if size == 0 {
        return Some(
            Finding::new("empty-buffer", "the region's size is 0").fix("ask for at least one byte"),
        );
    }
    past_end(case, case.handle("buffer")?, ("origin", origin), size)
}

/// It is checked when the sub-buffer is made, and again for the device that uses it.
fn sub_buffer_alignment(case: &Case) -> Option<Finding> {
    let offset_of = |handle: Handle| {
        case.driver.get(handle.address, memory::Offset).map(|offset| offset as u64)
    };
    let offsets: Vec<_> = match case.call.array("buffer_create_info") {
        Some(region) => region.first().copied().into_iter().collect(),
        None => case.memory_objects().filter_map(offset_of).collect(),
    };
    let each =
        case.devices().into_iter().filter_map(|at| case.driver.get(at, device::MemBaseAddrAlign));
    let alignment = each.min().map(|bits| u64::from(bits / 8)).filter(|&bytes| bytes > 0)?;
    let offset = offsets.into_iter().find(|offset| offset % alignment != 0)?;
    let message = format!(
        "the sub-buffer's origin {offset} is not a multiple of {alignment} bytes \
         (CL_DEVICE_MEM_BASE_ADDR_ALIGN, which counts bits)"
    );
    let fix = format!(
        "start it at {}, and give the kernel the remainder as an offset",
        offset - offset % alignment
    );
    Some(Finding::new("misaligned-sub-buffer", message).fix(fix))
}

fn pipe_size(case: &Case) -> Option<Finding> {
    let (size, packets) =
        (case.call.word("pipe_packet_size")?, case.call.word("pipe_max_packets")?);
    let limit = case.limit(device::PipeMaxPacketSize)?.into();
    (size == 0 || packets == 0 || size > limit).then(|| {
        let message = format!("the pipe has {packets} packets of {size} bytes, and CL_DEVICE_PIPE_MAX_PACKET_SIZE is {limit}");
        Finding::new("pipe-size", message).fix(format!("ask for at least one packet, of 1 to {limit} bytes"))
    })
}

fn svm_alignment(case: &Case) -> Option<Finding> {
    let alignment =
        case.call.word("alignment").filter(|&given| given != 0 && !given.is_power_of_two())?;
    let finding = Finding::new(
        "svm-alignment",
        format!("`alignment` is {alignment}, which is not a power of two"),
    );
    Some(finding.fix("pass 0 for the default"))
}

/// Many drivers allocate a buffer only when a command first needs it.
fn out_of_memory(case: &Case) -> Option<Finding> {
    let is_said = case.call.code() == ErrorCode::MEM_OBJECT_ALLOCATION_FAILURE;
    let is_vague = [ErrorCode::OUT_OF_RESOURCES, ErrorCode::OUT_OF_HOST_MEMORY, ErrorCode::SUCCESS]
        .contains(&case.call.code());
    let (held, asked) = (case.process.objects.live_bytes(), asked_size(case));
    let total = case.limit(device::GlobalMemSize)?;
    if !(is_said || (is_vague && held.saturating_add(asked.unwrap_or(0)) > total)) {
        return None;
    }
    let more = asked.map_or(String::new(), |size| format!(" and asks for {} more", bytes(size)));
    let message = format!(
        "the program holds {} of memory objects{more}, and CL_DEVICE_GLOBAL_MEM_SIZE is {}",
        bytes(held),
        bytes(total)
    );
    let lazy = case
        .call
        .command()
        .is_enqueue()
        .then(|| "drivers put an allocation off until its first use".to_owned());
    let shared = (held < total / 2).then(|| "other programs may hold the rest".to_owned());
    let finding = Finding::new("out-of-memory", message).notes(lazy).notes(shared);
    Some(finding.fix("release what is no longer needed, or work in smaller pieces"))
}
