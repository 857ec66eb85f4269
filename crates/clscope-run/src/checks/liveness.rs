//! Whether an address is an object, and whether anyone still holds a reference to it.
//!
//! The calls that were seen cannot settle that. A program may retain an object through its dispatch
//! table, or through a library that clscope does not reach. So the memory and the driver are asked.

use std::thread;
use std::time::Duration;

use clscope_protocol::{Handle, Operand};
use clscope_spec::function::{Function, ObjectKind, Param};
use clscope_spec::info::{context, device, event, kernel, memory, program, queue, sampler};
use clscope_spec::value::Decode;
use clscope_spec::{ErrorCode, Property};

use super::case::Case;
use crate::driver::{output, text, word};
use crate::model::Object;

/// Where a dispatch table has `clGetPlatformInfo`, `clGetDeviceIDs` and `clGetDeviceInfo`.
const REQUIRED_ENTRIES: [u64; 3] = [8, 16, 24];
/// What the table of a `cl_khr_icd` 2.0 driver begins with.
const ICD2_TAG: u64 = 0x4f50_454e_434c_3331;
/// No function lies as near to a table as this. The lists of glibc's allocator, to which a freed
/// block may point, do point to themselves.
const NEAR: u64 = 256;
/// A larger count is what an allocator has left in a freed block.
const MOST_REFERENCES: u32 = 1 << 24;
/// A driver's own thread drops its references a moment after a command is reported as complete.
const SETTLING: [Duration; 50] = [Duration::from_millis(4); 50];

/// What has become of an object that the program has been seen to release.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Liveness {
    Destroyed,
    /// The program holds no reference, though the driver may keep the object for its own ends.
    Unreferenced,
    /// The driver counts references that may be the program's.
    Referenced,
    Unknown,
}

/// The code that the specification gives to an invalid handle in this parameter.
pub(super) fn invalid_code(kind: ObjectKind, parameter: Option<Param>) -> ErrorCode {
    match kind {
        _ if parameter == Some(Param::image_desc) => ErrorCode::INVALID_IMAGE_DESCRIPTOR,
        ObjectKind::Event if parameter == Some(Param::event_wait_list) => {
            ErrorCode::INVALID_EVENT_WAIT_LIST
        }
        ObjectKind::Platform => ErrorCode::INVALID_PLATFORM,
        ObjectKind::Device => ErrorCode::INVALID_DEVICE,
        ObjectKind::Context => ErrorCode::INVALID_CONTEXT,
        ObjectKind::Queue => ErrorCode::INVALID_COMMAND_QUEUE,
        ObjectKind::Memory | ObjectKind::Buffer | ObjectKind::Image | ObjectKind::Pipe => {
            ErrorCode::INVALID_MEM_OBJECT
        }
        ObjectKind::Sampler => ErrorCode::INVALID_SAMPLER,
        ObjectKind::Program => ErrorCode::INVALID_PROGRAM,
        ObjectKind::Kernel => ErrorCode::INVALID_KERNEL,
        ObjectKind::Event => ErrorCode::INVALID_EVENT,
        ObjectKind::Semaphore => ErrorCode::INVALID_SEMAPHORE_KHR,
        ObjectKind::CommandBuffer => ErrorCode::INVALID_COMMAND_BUFFER_KHR,
        ObjectKind::Accelerator => ErrorCode::INVALID_ACCELERATOR_INTEL,
    }
}

/// Whether the address is certain to be no driver's object.
pub(super) fn is_no_object(case: &Case, address: u64) -> bool {
    // The test says nothing under a library that is no ICD, or where memory cannot be read.
    let is_telling =
        || case.process.objects.permanent().is_none_or(|at| has_dispatch_table(case, at));
    !has_dispatch_table(case, address) && is_telling() && case.driver.is_present()
}

/// Every object of an ICD begins with a pointer to a table of functions, which the loader calls
/// through. So whatever fails this test would crash the program.
fn has_dispatch_table(case: &Case, address: u64) -> bool {
    let Some(table) = case.driver.peek(address) else { return false };
    let entry = |offset| case.driver.peek(table.checked_add(offset)?);
    let is_function = |at: u64| at.abs_diff(table) > NEAR && case.process.site(at).module.is_some();
    REQUIRED_ENTRIES.into_iter().all(|offset| entry(offset).is_some_and(is_function))
        || entry(0) == Some(ICD2_TAG)
}

pub(super) fn of(case: &Case, handle: Handle, kind: ObjectKind) -> Liveness {
    let object = case.process.objects.get(handle);
    if object.is_some_and(|object| object.is_destroyed) || is_no_object(case, handle.address) {
        return Liveness::Destroyed;
    }
    match reference_count(case, handle.address, kind) {
        None => Liveness::Unknown,
        Some(0) => Liveness::Unreferenced,
        Some(count) if object.is_some_and(|it| are_all_children(case, it, count)) => {
            Liveness::Unreferenced
        }
        Some(_) => Liveness::Referenced,
    }
}

/// Like [`of`], once the driver has had time to drop the references of finished commands. If
/// that does not help, the program takes references unseen, and there is no more waiting.
pub(super) fn settled(case: &Case, handle: Handle, kind: ObjectKind) -> Liveness {
    let mut pauses = SETTLING.into_iter().filter(|_| !case.has_unseen_calls.get());
    loop {
        match (of(case, handle, kind), pauses.next()) {
            (Liveness::Referenced, Some(pause)) => thread::sleep(pause),
            (liveness, _) => {
                case.has_unseen_calls.update(|has| has || liveness == Liveness::Referenced);
                return liveness;
            }
        }
    }
}

fn reference_count_property(kind: ObjectKind) -> Option<&'static Property> {
    Some(match kind {
        ObjectKind::Device => device::ReferenceCount.property(),
        ObjectKind::Context => context::ReferenceCount.property(),
        ObjectKind::Queue => queue::ReferenceCount.property(),
        ObjectKind::Sampler => sampler::ReferenceCount.property(),
        ObjectKind::Program => program::ReferenceCount.property(),
        ObjectKind::Kernel => kernel::ReferenceCount.property(),
        ObjectKind::Event => event::ReferenceCount.property(),
        _ if kind.is_memory() => memory::ReferenceCount.property(),
        _ => return None,
    })
}

/// The driver's own count, which is 0 if it rejects the handle.
fn reference_count(case: &Case, address: u64, kind: ObjectKind) -> Option<u32> {
    let property = reference_count_property(kind)?;
    let function = Function::from_name(property.object().function())?;
    let operands = vec![word(address), word(property.code().into()), word(4), output(4)];
    let answer = case.driver.attempt(function, operands)?;
    match ErrorCode::from_raw(answer.code) {
        ErrorCode::SUCCESS => {
            let count = u32::decode(answer.outputs.first()?).ok()?;
            Some(if count > MOST_REFERENCES { 0 } else { count })
        }
        code => (code == invalid_code(kind, None)).then_some(0),
    }
}

/// Whether an object's children account for all its references.
fn are_all_children(case: &Case, object: &Object, count: u32) -> bool {
    let context = case.process.objects.by_id(object.context.unwrap_or(object.id));
    count as usize <= object.children.len()
        && context.and_then(|context| counts_children(case, context.address)) == Some(true)
}

/// Some drivers count a reference for each child, and some only the program's. A new child tells.
fn counts_children(case: &Case, context: u64) -> Option<bool> {
    let count = || reference_count(case, context, ObjectKind::Context);
    let before = count()?;
    let operands = vec![word(context), word(1), Operand::Array { items: vec![text(" ")] }];
    let child = case.driver.call(Function::CreateProgramWithSource, operands)?.value;
    let with_child = count();
    case.driver.call(Function::ReleaseProgram, vec![word(child)]);
    Some(with_child? == before + 1 && count()? == before)
}
