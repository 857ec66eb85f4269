//! Setting a kernel's arguments, and launching it.

use clscope_layer::command::Command;
use clscope_layer::object::{Handle, Kind};
use clscope_layer::wire::Binding;
use clscope_spec::enums::ArgAddressSpace;
use clscope_spec::info::{build, device, kernel, work_group};
use clscope_spec::launch::{self, Geometry, Limits};
use clscope_spec::text::{counted, listed};
use clscope_spec::{ErrorCode, Version};

use super::Rule;
use crate::checks::arguments;
use crate::checks::case::Case;
use crate::finding::Finding;

pub(super) const RULES: &[Rule] = &[
    (ErrorCode::INVALID_ARG_SIZE, argument),
    (ErrorCode::INVALID_KERNEL_ARGS, unset_arguments),
    (ErrorCode::INVALID_GLOBAL_WORK_SIZE, no_global_size),
    (ErrorCode::INVALID_WORK_GROUP_SIZE, geometry),
    (ErrorCode::OUT_OF_RESOURCES, geometry),
    (ErrorCode::OUT_OF_RESOURCES, constant_memory),
    (ErrorCode::INVALID_CONTEXT, foreign_argument),
];

fn argument(case: &Case) -> Option<Finding> {
    (case.call.command() == Command::SetKernelArg).then(|| arguments::mismatch(case))?
}

fn launched(case: &Case) -> Option<Handle> {
    case.handle("kernel").filter(|_| case.call.command().is_launch())
}

fn unset_arguments(case: &Case) -> Option<Finding> {
    // Of a kernel that was not made in our sight, we do not know what has been set.
    let kernel = launched(case).filter(|_| case.call.has_bindings())?;
    let bindings: Vec<_> = case.call.bindings().collect();
    let count = case.driver.get(kernel.address, kernel::NumArgs)?;
    let is_unset = |&index: &u32| {
        bindings.get(index as usize).is_none_or(|binding| *binding == Binding::Unset)
    };
    let unset: Vec<_> = (0..count).filter(is_unset).collect();
    let (&first, others) = unset.split_first()?;
    let mut message = format!("{} has not been set", arguments::label(case, kernel, first));
    if !others.is_empty() {
        let named = |&index| {
            case.signatures
                .declared(case, kernel, index)
                .map_or(index.to_string(), |one| format!("{index} `{}`", one.name))
        };
        message += &format!(
            ", nor {} {}",
            if others.len() == 1 { "has" } else { "have" },
            listed(others.iter().map(named), "and")
        );
    }
    let name = case.kernel_name(kernel);
    let finding = Finding::new("unset-argument", message).notes(twin(case, kernel, &name));
    Some(
        finding
            .fix(format!(
                "call clSetKernelArg on {kernel} for each of its {}",
                counted(count, "argument")
            ))
            .in_kernel(&name),
    )
}

/// A note on another object for the same kernel, which may be the one that has the arguments.
fn twin(case: &Case, kernel: Handle, name: &str) -> Option<String> {
    let others = case
        .process
        .objects
        .iter()
        .filter(|other| Some(other.id) != kernel.id && other.references > 0);
    let twin =
        others.filter(|other| other.name.as_deref() == Some(name)).max_by_key(|other| other.id)?;
    Some(format!(
        "{} from {} is `{name}` too, but each object has its own arguments",
        twin.id,
        case.recall(&twin.made)
    ))
}

fn no_global_size(case: &Case) -> Option<Finding> {
    let kernel = launched(case).filter(|_| case.call.word("global_work_size") == Some(0))?;
    let finding = Finding::new("null-pointer", "`global_work_size` is NULL");
    Some(
        finding
            .fix("the offset comes first, then the global size, then the local size")
            .in_kernel(&case.kernel_name(kernel)),
    )
}

fn geometry(case: &Case) -> Option<Finding> {
    let kernel = launched(case)?;
    // Only three are recorded, but a larger number of dimensions is all that then matters.
    let dimensions = case.call.word("work_dim").unwrap_or(1) as usize;
    let sizes = |name| {
        let given = if case.call.command() == Command::EnqueueTask {
            &[1]
        } else {
            case.call.array(name)?
        };
        Some(given.iter().map(|&size| size as usize).collect::<Vec<_>>())
    };
    let limits = limits(case, kernel)?;
    let name = case.kernel_name(kernel);
    let most = limits.work_item_sizes.len();
    if !(1..=most).contains(&dimensions) {
        let message =
            format!("`work_dim` is {dimensions}, and CL_DEVICE_MAX_WORK_ITEM_DIMENSIONS is {most}");
        return Some(
            Finding::new("work-dimensions", message)
                .fix(format!("pass the number of dimensions, 1 to {most}"))
                .in_kernel(&name),
        );
    }
    let (global, local) = (sizes("global_work_size")?, sizes("local_work_size"));
    let offset = case.call.word("global_work_offset").and_then(|_| sizes("global_work_offset"));
    let geometry = Geometry { global: &global, local: local.as_deref(), offset: offset.as_deref() };
    let problem = launch::explain(&geometry, &limits, case.call.code())?;
    Some(Finding::new(problem.id, problem.message).fix(problem.help).in_kernel(&name))
}

fn limits(case: &Case, Handle { address: kernel, .. }: Handle) -> Option<Limits> {
    let (driver, any) = (case.driver, Limits::default());
    let device = *case.devices().first()?;
    let version = case.version(device)?;
    let options = driver.get_for(driver.follow(kernel, kernel::Program)?, device, build::Options);
    let has_uneven_groups = match version.major() {
        ..2 => false,
        2 => true,
        _ => driver.get(device, device::NonUniformWorkGroupSupport)?,
    };
    Some(Limits {
        work_item_sizes: driver.get(device, device::MaxWorkItemSizes)?,
        device_work_group_size: driver.get(device, device::MaxWorkGroupSize)?,
        kernel_work_group_size: driver
            .get_for(kernel, device, work_group::Size)
            .unwrap_or(any.kernel_work_group_size),
        compile_work_group_size: driver
            .get_for(kernel, device, work_group::CompileSize)
            .unwrap_or_default(),
        preferred_multiple: driver
            .get_for(kernel, device, work_group::PreferredSizeMultiple)
            .unwrap_or(1),
        non_uniform: has_uneven_groups
            && launch::options_allow_non_uniform(&options.unwrap_or_default()),
        empty_range: version >= Version::new(2, 1),
        address_bits: driver.get(device, device::AddressBits)?,
        device_local_memory: driver.get(device, device::LocalMemSize)?,
        kernel_local_memory: local_memory(case, kernel, device),
    })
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

fn constant_memory(case: &Case) -> Option<Finding> {
    let (kernel, limit) = (launched(case)?, case.limit(device::MaxConstantBufferSize)?);
    bound_objects(case).find_map(|(index, buffer)| {
        let size = case.memory_size(buffer).filter(|&size| size > limit)?;
        let declaration = case.signatures.declared(case, kernel, index)?;
        (declaration.address == ArgAddressSpace::CONSTANT).then(|| {
            let message = format!(
                "argument {index}, `{declaration}`, is {buffer} of {size} bytes, \
                 and CL_DEVICE_MAX_CONSTANT_BUFFER_SIZE is {limit}"
            );
            let finding =
                Finding::new("constant-memory", message).fix("declare it `global const` instead");
            finding.in_kernel(&case.kernel_name(kernel))
        })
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

fn foreign_argument(case: &Case) -> Option<Finding> {
    let (objects, kernel) = (&case.process.objects, launched(case)?);
    let context = objects.get(case.first(Kind::Queue)?)?.context?;
    bound_objects(case).find_map(|(index, handle)| {
        let other = objects.get(handle)?.context.filter(|&other| other != context)?;
        let label = arguments::label(case, kernel, index);
        let finding = Finding::new(
            "mixed-contexts",
            format!("{label} is {handle} of {other}, but the queue is of {context}"),
        );
        Some(
            finding
                .notes(case.origin(handle))
                .fix("make both in one context")
                .in_kernel(&case.kernel_name(kernel)),
        )
    })
}
