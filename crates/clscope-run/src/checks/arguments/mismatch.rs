//! What is wrong with a `clSetKernelArg` that has been made, whether or not the driver minded.

use clscope_protocol::Handle;
use clscope_report::Severity;
use clscope_spec::argument::{ACCESS_HELP, Kind};
use clscope_spec::enums::ChannelOrder;
use clscope_spec::info::{image, kernel};
use clscope_spec::text::counted;

use super::assignment::{Assignment, HANDLE_SIZE, object_kind};
use super::label::{index_advice, label};
use super::undeclared;
use crate::checks::case::{Case, only_if};
use crate::checks::signature::Parameter;
use crate::finding::{Finding, found};

pub(in crate::checks) fn mismatch(case: &Case) -> Option<Finding> {
    let given = Assignment::of(case)?;
    let against_declaration = || {
        let parameter = case.signature(given.kernel).exact(given.index)?;
        let finding = match parameter.kind {
            Kind::Local if !given.has_value => return None,
            Kind::Value { .. } | Kind::Local => bytes(case, &given, &parameter),
            _ => object(case, &given, &parameter),
        };
        Some(finding?.notes(index_advice(case, &given)))
    };
    let finding = index_past_end(case, given.kernel, given.index)
        .or_else(against_declaration)
        .or_else(|| empty_local(case, &given))
        .or_else(|| undeclared::rejected(case, &given))?;
    Some(finding.in_kernel(&case.kernel_name(given.kernel)).subject(given.index))
}

pub(in crate::checks) fn index_past_end(
    case: &Case,
    kernel: Handle,
    index: u32,
) -> Option<Finding> {
    let count = case.driver.get(kernel.address, kernel::NumArgs).filter(|&count| index >= count)?;
    let fix = match count.checked_sub(1) {
        Some(last) => format!("indexes count from 0, so {} is the last", label(case, kernel, last)),
        None => "set no arguments".to_owned(),
    };
    let all = counted(count, "argument");
    found! {
        id: "argument-index",
        message: "index {index} is past the end of its {all}",
        fix: "{fix}",
    }
}

/// Against a parameter that takes a value, or a size of local memory.
fn bytes(case: &Case, given: &Assignment, parameter: &Parameter) -> Option<Finding> {
    let (argument, size) = (label(case, given.kernel, given.index), given.size as usize);
    let type_name = &parameter.declaration.type_name;
    match (parameter.kind, given.has_value) {
        (_, false) => found! {
            id: "argument-kind",
            message: "{argument} was given NULL for its value",
            fix: "pass the address of the value",
        },
        (Kind::Value { size: Some(wanted), .. }, _)
            if wanted != size && !parameter.is_built_in() =>
        {
            let wanted = counted(wanted, "byte");
            found! {
                id: "argument-size",
                message: "{argument} takes {wanted} but was given {size}",
                fix: "lay the host's type out as `{type_name}` is, padding and all",
            }
        }
        _ => judged(given, parameter, Kind::Value { size: Some(size), number: None }),
    }
}

/// OpenCL 3.1 allows a `local` argument of no bytes, which is right only if the kernel leaves it be.
fn empty_local(case: &Case, given: &Assignment) -> Option<Finding> {
    only_if(given.size == 0 && !given.has_value)?;
    let (argument, is_taken) = (label(case, given.kernel, given.index), !case.call.failed());
    let risk = "drivers before OpenCL 3.1 reject that, and the kernel must not touch the memory";
    found! {
        id: "argument-size",
        severity: if is_taken { Severity::Warning } else { Severity::Error },
        message: "{argument} was given a size of 0",
        notes: is_taken.then(|| risk.to_owned()),
        fix: "pass the bytes that each work-group needs",
    }
}

/// Against a parameter that takes a handle.
fn object(case: &Case, given: &Assignment, parameter: &Parameter) -> Option<Finding> {
    let (argument, kind) = (label(case, given.kernel, given.index), parameter.kind);
    match (given.size, given.handle.address) {
        (HANDLE_SIZE, 0) if kind == Kind::Buffer => None,
        (HANDLE_SIZE, 0) => found! {
            id: "null-handle",
            // Programs pass NULL for an image that the kernel will not touch, where drivers allow.
            severity: if case.call.failed() { Severity::Error } else { Severity::Warning },
            message: "{argument} takes {kind} but was given NULL",
            notes: case.earlier_failure(object_kind(kind)?),
            fix: "pass {kind}",
        },
        (HANDLE_SIZE, _) => judged(given, parameter, given.kind(case))
            .or_else(|| access(case, given, parameter))
            .or_else(|| depth(case, given, parameter)),
        (size, _) => found! {
            id: "argument-size",
            message: "{argument} takes {kind}, whose handle has {HANDLE_SIZE} bytes, but was \
                      given {size}",
            fix: "pass the size and the address of the handle, not of the data",
        },
    }
}

fn access(case: &Case, given: &Assignment, parameter: &Parameter) -> Option<Finding> {
    let (image, flag) = (given.handle, given.forbidding_flag(case, &parameter.declaration)?);
    let argument = label(case, given.kernel, given.index);
    found! {
        id: "argument-kind",
        message: "{argument} is {image}, which was made with {flag}",
        notes: case.origin(image),
        fix: "{ACCESS_HELP}",
    }
}

fn depth(case: &Case, given: &Assignment, parameter: &Parameter) -> Option<Finding> {
    let takes_depths = parameter.declaration.type_name.ends_with("_depth_t");
    only_if(takes_depths && matches!(given.kind(case), Kind::Image(_)))?;
    let (image, argument) = (given.handle, label(case, given.kernel, given.index));
    let order = case.driver.get(image.address, image::Format)?.order;
    only_if(order != ChannelOrder::DEPTH && order != ChannelOrder::DEPTH_STENCIL)?;
    found! {
        id: "argument-kind",
        message: "{argument} is {image}, whose channel order is {order}",
        notes: case.origin(image),
        fix: "make the image with CL_DEPTH",
    }
}

fn judged(given: &Assignment, parameter: &Parameter, kind: Kind) -> Option<Finding> {
    let mismatch = parameter.declaration.judge(given.index, kind).err()?;
    Some(Finding::new(mismatch.id, mismatch.message).fix(mismatch.help))
}
