//! Setting a kernel's arguments, and launching it.

use std::iter;

use clscope_protocol::Handle;
use clscope_protocol::checks::Binding;
use clscope_protocol::emulation::LimitViolation;
use clscope_spec::enums::ArgAddressSpace;
use clscope_spec::function::{Function, ObjectKind, Param};
use clscope_spec::info::{build, device, kernel, work_group};
use clscope_spec::launch::{self, Geometry, Limits};
use clscope_spec::text::{counted, listed};
use clscope_spec::{ErrorCode, Version};

use super::rule::Rule;
use crate::checks::arguments;
use crate::checks::case::{Case, only_if};
use crate::finding::{Finding, found};

pub(super) const RULES: &[Rule] = &[
    (ErrorCode::INVALID_ARG_SIZE, argument),
    (ErrorCode::INVALID_KERNEL_ARGS, |case| of_launch(case, unset_arguments)),
    (ErrorCode::INVALID_WORK_DIMENSION, |case| of_launch(case, dimensions)),
    (ErrorCode::INVALID_GLOBAL_WORK_SIZE, |case| of_launch(case, no_global_size)),
    (ErrorCode::INVALID_WORK_GROUP_SIZE, |case| of_launch(case, geometry)),
    (ErrorCode::OUT_OF_RESOURCES, |case| of_launch(case, geometry)),
    (ErrorCode::OUT_OF_RESOURCES, |case| of_launch(case, constant_memory)),
    (ErrorCode::INVALID_CONTEXT, |case| of_launch(case, foreign_argument)),
];

fn argument(case: &Case) -> Option<Finding> {
    only_if(case.is(Function::SetKernelArg))?;
    arguments::mismatch(case)
}

/// Applies a rule to the kernel that the call launches, and names that kernel.
fn of_launch(case: &Case, rule: fn(&Case, Handle) -> Option<Finding>) -> Option<Finding> {
    only_if(case.call.function().is_launch() || case.is(Function::CommandNDRangeKernelKHR))?;
    let kernel = case.handle(Param::kernel)?;
    Some(rule(case, kernel)?.in_kernel(&case.kernel_name(kernel)))
}

fn unset_arguments(case: &Case, kernel: Handle) -> Option<Finding> {
    // Of a kernel that was not made in our sight, we do not know what has been set.
    only_if(case.call.has_bindings())?;
    let count = case.driver.get(kernel.address, kernel::NumArgs)?;
    let bindings = case.call.bindings().chain(iter::repeat(Binding::Unset));
    let unset = (0..count).zip(bindings).filter(|(_, binding)| *binding == Binding::Unset);
    let mut unset = unset.map(|(index, _)| index);
    let first = arguments::label(case, kernel, unset.next()?);
    let named = |index| match case.signature(kernel).parameter_name(index) {
        Some(name) => format!("{index} `{name}`"),
        None => index.to_string(),
    };
    let others = match &unset.map(named).collect::<Vec<_>>()[..] {
        [] => String::new(),
        [one] => format!(", nor has {one}"),
        several => format!(", nor have {}", listed(several, "and")),
    };
    let all = counted(count, "argument");
    found! {
        id: "unset-argument",
        message: "{first} has not been set{others}",
        notes: twin(case, kernel),
        fix: "call clSetKernelArg on {kernel} for each of its {all}",
    }
}

/// A note on another object for the same kernel, which may be the one that has the arguments.
fn twin(case: &Case, kernel: Handle) -> Option<String> {
    let objects = &case.process.objects;
    let name = objects.kernel_name(kernel)?;
    let others = objects.iter().filter(|other| Some(other.id) != kernel.id && other.references > 0);
    let twin = others.filter(|other| other.name.as_ref() == Some(name)).max_by_key(|one| one.id)?;
    let (id, made) = (twin.id, case.recall(&twin.made));
    Some(format!("{id} from {made} is `{name}` too, but each object has its own arguments"))
}

fn dimensions(case: &Case, _: Handle) -> Option<Finding> {
    let given = case.call.word(Param::work_dim)?;
    let most = u64::from(case.limit(device::MaxWorkItemDimensions)?);
    only_if(!(1..=most).contains(&given))?;
    found! {
        id: "work-dimensions",
        message: "`work_dim` is {given}, and CL_DEVICE_MAX_WORK_ITEM_DIMENSIONS is {most}",
        fix: "pass the number of dimensions, 1 to {most}",
    }
}

fn no_global_size(case: &Case, _: Handle) -> Option<Finding> {
    only_if(case.call.word(Param::global_work_size)? == 0)?;
    found! {
        id: "null-pointer",
        message: "`global_work_size` is NULL",
        fix: "the offset comes first, then the global size, then the local size",
    }
}

fn geometry(case: &Case, kernel: Handle) -> Option<Finding> {
    let sizes = |name| Some(case.call.array(name)?.iter().map(|&size| size as usize).collect());
    let (global, local): (Vec<_>, Option<Vec<_>>) = if case.is(Function::EnqueueTask) {
        (vec![1], Some(vec![1]))
    } else {
        (sizes(Param::global_work_size)?, sizes(Param::local_work_size))
    };
    let offset = sizes(Param::global_work_offset);
    let geometry = Geometry { global: &global, local: local.as_deref(), offset: offset.as_deref() };
    let (mut limits, code) = (limits(case, kernel.address)?, case.call.code());
    let first = launch::explain(&geometry, &limits, code)?;
    // A group that is too large is often too long as well. An emulated device says which it minds.
    if let Some(LimitViolation::Limit { property, .. }) = case.call.attachment()
        && property == u64::from(device::MaxWorkGroupSize.property().code())
    {
        limits.work_item_sizes.fill(usize::MAX);
    }
    let problem = launch::explain(&geometry, &limits, code)?;
    Some(Finding::new(problem.id, problem.message).fix(first.help))
}

pub(super) fn limits(case: &Case, kernel: u64) -> Option<Limits> {
    let (driver, device) = (case.driver, *case.devices().first()?);
    let version = case.version(device)?;
    let size = |key| driver.get_for(kernel, device, key);
    let required = driver.get_for(kernel, device, work_group::CompileSize);
    Some(Limits {
        work_item_sizes: driver.get(device, device::MaxWorkItemSizes)?,
        device_work_group_size: driver.get(device, device::MaxWorkGroupSize)?,
        kernel_work_group_size: size(work_group::Size).unwrap_or(usize::MAX),
        compile_work_group_size: required.unwrap_or_default(),
        preferred_multiple: size(work_group::PreferredSizeMultiple).unwrap_or(1),
        non_uniform: allows_uneven_groups(case, kernel, device)?,
        empty_range: version >= Version::new(2, 1),
        address_bits: driver.get(device, device::AddressBits)?,
        device_local_memory: driver.get(device, device::LocalMemSize)?,
        kernel_local_memory: local_memory(case, kernel, device),
    })
}

pub(super) fn has_uneven_groups(case: &Case, device: u64) -> Option<bool> {
    Some(match case.version(device)?.major() {
        ..2 => false,
        2 => Version::from_text(&case.driver.get(device, device::OpenclCVersion)?)?.major() >= 2,
        _ => case.driver.get(device, device::NonUniformWorkGroupSupport)?,
    })
}

fn allows_uneven_groups(case: &Case, kernel: u64, device: u64) -> Option<bool> {
    let device_allows = has_uneven_groups(case, device)?;
    let program = case.driver.follow(kernel, kernel::Program)?;
    let options = case.driver.get_for(program, device, build::Options).unwrap_or_default();
    Some(device_allows && launch::options_allow_non_uniform(&options))
}

/// Some drivers leave the `local` arguments out of what they report.
fn local_memory(case: &Case, kernel: u64, device: u64) -> u64 {
    let sizes = case
        .call
        .bindings()
        .map(|binding| if let Binding::Local(size) = binding { size } else { 0 });
    let reported = case.driver.get_for(kernel, device, work_group::LocalMemSize).unwrap_or(0);
    reported.max(sizes.fold(0, u64::saturating_add))
}

fn constant_memory(case: &Case, kernel: Handle) -> Option<Finding> {
    let limit = case.limit(device::MaxConstantBufferSize)?;
    only_if(case.failed_with(ErrorCode::OUT_OF_RESOURCES))?;
    bound_objects(case).find_map(|(index, buffer)| {
        let size = case.memory_size(buffer).filter(|&size| size > limit)?;
        let address = case.signature(kernel).declared(index)?.address;
        only_if(address == ArgAddressSpace::CONSTANT)?;
        let argument = arguments::label(case, kernel, index);
        found! {
            id: "constant-memory",
            message: "{argument} is {buffer} of {size} bytes, and \
                      CL_DEVICE_MAX_CONSTANT_BUFFER_SIZE is {limit}",
            fix: "declare it `global const` instead",
        }
    })
}

/// The memory objects among the launched kernel's arguments, each after its index.
fn bound_objects<'a>(case: &'a Case) -> impl Iterator<Item = (u32, Handle)> + 'a {
    (0..).zip(case.call.bindings()).filter_map(|(index, binding)| match binding {
        Binding::Object(handle) if case.process.objects.get(handle)?.is_live_memory() => {
            Some((index, handle))
        }
        _ => None,
    })
}

fn foreign_argument(case: &Case, kernel: Handle) -> Option<Finding> {
    foreign_binding(case, |index| arguments::label(case, kernel, index))
}

/// `label` names the argument with an index.
pub(super) fn foreign_binding(case: &Case, label: impl Fn(u32) -> String) -> Option<Finding> {
    let context_of = |handle| case.process.objects.get(handle)?.context;
    let context = context_of(case.first(ObjectKind::Queue)?)?;
    bound_objects(case).find_map(|(index, memory)| {
        let other = context_of(memory).filter(|&other| other != context)?;
        let argument = label(index);
        found! {
            id: "mixed-contexts",
            message: "{argument} is {memory} of {other}, but the queue is of {context}",
            notes: case.origin(memory),
            fix: "make both in one context",
        }
    })
}
