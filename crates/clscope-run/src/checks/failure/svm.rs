//! Allocating, copying and mapping shared virtual memory.

use clscope_spec::ErrorCode;
use clscope_spec::flags::{MemFlags, SvmCapabilities};
use clscope_spec::function::{Function, Param};
use clscope_spec::info::device;

use super::rule::Rule;
use crate::checks::case::{Case, only_if};
use crate::finding::{Finding, found};

pub(super) const RULES: &[Rule] = &[
    (ErrorCode::INVALID_VALUE, flags),
    (ErrorCode::MEM_COPY_OVERLAP, overlap),
    (ErrorCode::INVALID_VALUE, misaligned_fill),
    (ErrorCode::INVALID_VALUE, past_end),
];

/// The parameters that may point into a block, of which the call then takes `size` bytes.
const POINTERS: [Param; 4] = [Param::svm_ptr, Param::src_ptr, Param::dst_ptr, Param::host_ptr];

fn flags(case: &Case) -> Option<Finding> {
    only_if(case.is(Function::SVMAlloc))?;
    let flags = MemFlags::from_raw(case.call.word(Param::flags)?);
    let (fine, atomics) = (MemFlags::SVM_FINE_GRAIN_BUFFER, MemFlags::SVM_ATOMICS);
    let access = MemFlags::READ_WRITE | MemFlags::READ_ONLY | MemFlags::WRITE_ONLY;
    if !(access | fine | atomics).contains(flags)
        || (flags.raw() & access.raw()).count_ones() > 1
        || (flags.contains(atomics) && !flags.contains(fine))
    {
        return found! {
            id: "conflicting-flags",
            message: "`flags` is {flags}",
            fix: "pass one kind of access, with {fine} or with both that and {atomics}",
        };
    }
    let needs = [(fine, SvmCapabilities::FINE_GRAIN_BUFFER), (atomics, SvmCapabilities::ATOMICS)];
    let each = case.of_devices(device::SvmCapabilities);
    let lacks = |need| each.iter().any(|has| !has.contains(need));
    let (flag, need) =
        needs.into_iter().find(|&(flag, need)| flags.contains(flag) && lacks(need))?;
    found! {
        id: "missing-feature",
        message: "`flags` has {flag}, but CL_DEVICE_SVM_CAPABILITIES lacks {need}",
        fix: "check that property first, and map the memory where it is coarse-grained",
    }
}

pub(super) fn overlap(case: &Case) -> Option<Finding> {
    let (from, to) = (case.call.word(Param::src_ptr)?, case.call.word(Param::dst_ptr)?);
    let size = case.call.word(Param::size).filter(|&size| from.abs_diff(to) < size)?;
    found! {
        id: "copy-overlap",
        message: "the {size} bytes at {from:#x} overlap those at {to:#x}",
        fix: "copy by way of a second block",
    }
}

fn misaligned_fill(case: &Case) -> Option<Finding> {
    let (address, step) = (case.call.word(Param::svm_ptr)?, case.call.word(Param::pattern_size)?);
    only_if(step.is_power_of_two() && !address.is_multiple_of(step))?;
    found! {
        id: "fill-pattern",
        message: "`svm_ptr` {address:#x} is not a multiple of `pattern_size` {step}",
        fix: "start at a whole pattern, or use a smaller one",
    }
}

fn past_end(case: &Case) -> Option<Finding> {
    let size = case.call.word(Param::size)?;
    POINTERS.into_iter().find_map(|name| {
        let address = case.call.word(name)?;
        let (offset, block) = case.process.allocations.iter().find_map(|(&start, block)| {
            Some((address.checked_sub(start).filter(|&offset| offset < block.bytes)?, block))
        })?;
        let (length, room) = (block.bytes, block.bytes - offset);
        only_if(size > room)?;
        found! {
            id: "out-of-bounds",
            message: "`{name}` is at offset {offset} of a block of {length} bytes, and `size` is \
                      {size}",
            notes: [format!("the block came from {}", case.recall(&block.made))],
            fix: "use a size of at most {room}",
        }
    })
}
