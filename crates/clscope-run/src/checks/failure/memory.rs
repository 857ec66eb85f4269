//! Making buffers, sub-buffers, pipes and shared virtual memory, and running out of memory.

use clscope_protocol::Handle;
use clscope_spec::ErrorCode;
use clscope_spec::flags::MemFlags;
use clscope_spec::function::{Function, ObjectKind, Param, Returns};
use clscope_spec::info::{device, memory};
use clscope_spec::text::{bytes, counted};

use super::rule::Rule;
use super::transfer::past_end;
use crate::checks::case::{Case, only_if};
use crate::finding::{Finding, found};

pub(super) const RULES: &[Rule] = &[
    (ErrorCode::INVALID_VALUE, conflicting_flags),
    (ErrorCode::INVALID_VALUE, flags_beyond_parent),
    (ErrorCode::INVALID_HOST_PTR, host_pointer),
    (ErrorCode::INVALID_OPERATION, no_pipes),
    (ErrorCode::INVALID_OPERATION, no_svm),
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
fn exact(size: u64) -> String {
    if size < 1024 { counted(size, "byte") } else { format!("{size} bytes ({})", bytes(size)) }
}

/// The first of these flags that the call has.
fn first_of(case: &Case, candidates: &[MemFlags]) -> Option<MemFlags> {
    let flags = case.call.memory_flags()?;
    candidates.iter().copied().find(|&flag| flags.contains(flag))
}

pub(super) fn conflicting_flags(case: &Case) -> Option<Finding> {
    let flags = case.call.memory_flags()?;
    EXCLUSIVE.iter().find_map(|group| {
        let mut present = group.iter().filter(|&&flag| flags.contains(flag));
        let (first, second) = (present.next()?, present.next()?);
        found! {
            id: "conflicting-flags",
            message: "`flags` has both {first} and {second}",
            fix: "keep one of the two",
        }
    })
}

pub(super) fn flags_beyond_parent(case: &Case) -> Option<Finding> {
    let (flags, parent) = (case.call.memory_flags()?, case.first(ObjectKind::Memory)?);
    let placing = [MemFlags::USE_HOST_PTR, MemFlags::ALLOC_HOST_PTR, MemFlags::COPY_HOST_PTR];
    let (flag, obstacle) = match first_of(case, &placing) {
        Some(flag) => (flag, format!("the memory is that of {parent}")),
        None => {
            let theirs = case.driver.get(parent.address, memory::Flags)?;
            let applies = |&(limit, flag): &_| theirs.contains(limit) && flags.contains(flag);
            let (limit, flag) = BEYOND_PARENT.into_iter().find(applies)?;
            (flag, format!("{parent} has {limit}"))
        }
    };
    found! {
        id: "flags-beyond-parent",
        message: "`flags` has {flag}, but {obstacle}",
        fix: "pass 0 for `flags` to inherit them",
    }
}

pub(super) fn host_pointer(case: &Case) -> Option<Finding> {
    let needing = first_of(case, &[MemFlags::USE_HOST_PTR, MemFlags::COPY_HOST_PTR]);
    match (case.call.word(Param::host_ptr)?, needing) {
        (0, Some(flag)) => found! {
            id: "host-pointer-flags",
            message: "`flags` has {flag}, but `host_ptr` is NULL",
            fix: "pass the data, or drop the flag",
        },
        (1.., None) => found! {
            id: "host-pointer-flags",
            message: "`host_ptr` is given, but `flags` has neither CL_MEM_COPY_HOST_PTR nor \
                      CL_MEM_USE_HOST_PTR",
            fix: "add CL_MEM_COPY_HOST_PTR to start with that data, or pass NULL",
        },
        _ => None,
    }
}

fn no_pipes(case: &Case) -> Option<Finding> {
    only_if(case.is(Function::CreatePipe) && !case.limit(device::PipeSupport)?)?;
    found! {
        id: "missing-feature",
        message: "the device has no pipes",
        fix: "check CL_DEVICE_PIPE_SUPPORT first, and use buffers where it is false",
    }
}

fn no_svm(case: &Case) -> Option<Finding> {
    let name = case.call.function().name();
    only_if(name.contains("SVM") && !name.ends_with("ARM"))?;
    let each = case.of_devices(device::SvmCapabilities);
    only_if(!each.is_empty() && each.iter().all(|capabilities| capabilities.is_empty()))?;
    found! {
        id: "missing-feature",
        message: "the device has no shared virtual memory",
        fix: "check CL_DEVICE_SVM_CAPABILITIES first, and use buffers where it is 0",
    }
}

/// The size of the buffer or the block that the call asks for.
fn asked_size(case: &Case) -> Option<u64> {
    match case.call.function().returns() {
        Returns::Handle(ObjectKind::Buffer) | Returns::Allocation => case.call.word(Param::size),
        _ => None,
    }
}

pub(super) fn size(case: &Case) -> Option<Finding> {
    match asked_size(case)? {
        0 => found! {
            id: "empty-buffer",
            message: "`size` is 0",
            fix: "ask for at least one byte; a kernel also takes NULL for a buffer",
        },
        size => too_large(case, size),
    }
}

pub(super) fn too_large(case: &Case, size: u64) -> Option<Finding> {
    let limit = case.limit(device::MaxMemAllocSize).filter(|&limit| size > limit)?;
    let fix = match size as i64 {
        signed @ ..0 => format!("check the arithmetic: as a signed number the size is {signed}"),
        _ => format!("split the data into at least {} parts", size.div_ceil(limit.max(1))),
    };
    let (size, limit) = (exact(size), exact(limit));
    found! {
        id: "allocation-too-large",
        message: "{size} exceeds CL_DEVICE_MAX_MEM_ALLOC_SIZE, which is {limit}",
        fix: "{fix}",
    }
}

pub(super) fn nested_sub_buffer(case: &Case) -> Option<Finding> {
    only_if(case.is(Function::CreateSubBuffer))?;
    let buffer = case.handle(Param::buffer)?;
    // Intel's runtime also names a parent for a buffer that lies over shared virtual memory.
    only_if(case.process.objects.get(buffer)?.made.function == Function::CreateSubBuffer)?;
    let parent = case.driver.follow(buffer.address, memory::AssociatedMemobject)?;
    let parent = case.process.objects.identify(parent);
    let offset = case.driver.get(buffer.address, memory::Offset)?;
    found! {
        id: "nested-sub-buffer",
        message: "{buffer} is itself a sub-buffer",
        fix: "cut it from {parent}, with {offset} added to the origin",
    }
}

pub(super) fn sub_buffer_region(case: &Case) -> Option<Finding> {
    match *case.call.array(Param::buffer_create_info)? {
        [_, 0] => found! {
            id: "empty-buffer",
            message: "the region's size is 0",
            fix: "ask for at least one byte",
        },
        [origin, size] => past_end(case, case.handle(Param::buffer)?, ("origin", origin), size),
        _ => None,
    }
}

/// It is checked when the sub-buffer is made, and again for the device that uses it.
pub(super) fn sub_buffer_alignment(case: &Case) -> Option<Finding> {
    let origin_of = |memory: Handle| Some(case.driver.get(memory.address, memory::Offset)? as u64);
    let origins: Vec<_> = match case.call.array(Param::buffer_create_info) {
        Some(&[origin, _]) => vec![origin],
        _ => case.memory_objects().filter_map(origin_of).collect(),
    };
    let bits = case.of_devices(device::MemBaseAddrAlign).into_iter().min()?;
    let alignment = u64::from(bits / 8).max(1);
    let origin = origins.into_iter().find(|origin| origin % alignment != 0)?;
    let aligned = origin - origin % alignment;
    found! {
        id: "misaligned-sub-buffer",
        message: "the sub-buffer's origin {origin} is not a multiple of {alignment} bytes \
                  (CL_DEVICE_MEM_BASE_ADDR_ALIGN, which counts bits)",
        fix: "start it at {aligned}, and give the kernel the remainder as an offset",
    }
}

fn pipe_size(case: &Case) -> Option<Finding> {
    let size = case.call.word(Param::pipe_packet_size)?;
    let packets = case.call.word(Param::pipe_max_packets)?;
    let limit = u64::from(case.limit(device::PipeMaxPacketSize)?);
    only_if(packets == 0 || !(1..=limit).contains(&size))?;
    found! {
        id: "pipe-size",
        message: "the pipe has {packets} packets of {size} bytes, and \
                  CL_DEVICE_PIPE_MAX_PACKET_SIZE is {limit}",
        fix: "ask for at least one packet, of 1 to {limit} bytes",
    }
}

pub(super) fn svm_alignment(case: &Case) -> Option<Finding> {
    let alignment = case.call.word(Param::alignment)?;
    only_if(alignment != 0 && !alignment.is_power_of_two())?;
    found! {
        id: "svm-alignment",
        message: "`alignment` is {alignment}, which is not a power of two",
        fix: "pass 0 for the default",
    }
}

/// A code that may mean other things counts only if the device cannot hold it all.
fn out_of_memory(case: &Case) -> Option<Finding> {
    let (held, asked) = (case.process.objects.live_bytes(), asked_size(case));
    let total = case.limit(device::GlobalMemSize)?;
    only_if(match case.call.code() {
        ErrorCode::MEM_OBJECT_ALLOCATION_FAILURE => true,
        // clSVMAlloc fails without a code.
        ErrorCode::OUT_OF_RESOURCES | ErrorCode::OUT_OF_HOST_MEMORY | ErrorCode::SUCCESS => {
            held.saturating_add(asked.unwrap_or(0)) > total
        }
        _ => false,
    })?;
    let (is_late, has_room) =
        (case.call.function().is_enqueue(), held.saturating_add(asked.unwrap_or(0)) < total / 2);
    let more = asked.map_or(String::new(), |size| format!(" and asks for {} more", bytes(size)));
    let (held, total) = (bytes(held), bytes(total));
    found! {
        id: "out-of-memory",
        message: "the program holds {held} of memory objects{more}, and \
                  CL_DEVICE_GLOBAL_MEM_SIZE is {total}",
        notes: is_late.then(|| "drivers put an allocation off until its first use".to_owned()),
        notes: has_room.then(|| "other programs may hold the rest".to_owned()),
        fix: "release what is no longer needed, or work in smaller pieces",
    }
}
