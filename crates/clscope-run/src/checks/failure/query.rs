//! The `clGet*Info` calls. Asking for what a driver may not have is a probe, and gets a note.

use clscope_report::Severity;
use clscope_spec::function::{Function, Param};
use clscope_spec::info::queue;
use clscope_spec::text::{counted, listed};
use clscope_spec::{ErrorCode, Object, Property, Provider, registry};

use super::rule::Rule;
use crate::checks::arguments;
use crate::checks::case::{Case, only_if};
use crate::finding::{Finding, found};

pub(super) const RULES: &[Rule] = &[
    (ErrorCode::INVALID_VALUE, too_small),
    (ErrorCode::INVALID_ARG_INDEX, argument_index),
    (ErrorCode::KERNEL_ARG_INFO_NOT_AVAILABLE, argument_info_withheld),
    (ErrorCode::INVALID_GL_OBJECT, not_shared),
    (ErrorCode::INVALID_VALUE, property_of_another_object),
    (ErrorCode::INVALID_COMMAND_QUEUE, size_of_host_queue),
    (ErrorCode::INVALID_VALUE, not_answered),
    (ErrorCode::INVALID_OPERATION, not_answered),
];

/// The name or the number of the property, if the call is a query.
fn asked(case: &Case) -> Option<String> {
    let code =
        case.call.word(Param::param_value_size_ret).and(case.call.word(Param::param_name))?;
    let function = case.call.function();
    let c_type = function.parameters()[function.position(Param::param_name)?].c_type;
    // The registry also names the properties of extensions' objects, which have no typed key.
    let listed = || registry::set(c_type)?.name_of(code as i64);
    let name = case.call.property().map(Property::name).or_else(listed);
    Some(name.map_or(format!("property {code:#x}"), str::to_owned))
}

fn too_small(case: &Case) -> Option<Finding> {
    let (name, function) = (asked(case)?, case.call.function());
    let index = function.position(Param::param_value_size)?;
    let capacity = case.call.word(Param::param_value_size)?;
    only_if(case.call.word(Param::param_value)? != 0)?;
    let needed = case.driver.answer_size(function, &case.call.arguments[..index])?;
    only_if(needed > capacity)?;
    let needed = counted(needed, "byte");
    let fix = match case.call.property().and_then(|property| property.kind().size()) {
        Some(size) => format!("read it into a variable of {size} bytes"),
        None => "ask for the size first, with a NULL `param_value`".to_owned(),
    };
    found! {
        id: "answer-too-large",
        subject: &name,
        message: "{name} needs {needed}, but `param_value_size` is {capacity}",
        fix: "{fix}",
    }
}

fn argument_index(case: &Case) -> Option<Finding> {
    only_if(!case.is(Function::SetKernelArg))?;
    let (kernel, index) = (case.handle(Param::kernel)?, case.call.word(Param::arg_index)?);
    let finding = arguments::index_past_end(case, kernel, index as u32)?;
    Some(finding.in_kernel(&case.kernel_name(kernel)))
}

fn argument_info_withheld(case: &Case) -> Option<Finding> {
    only_if(case.failed_with(ErrorCode::KERNEL_ARG_INFO_NOT_AVAILABLE))?;
    found! {
        id: "argument-info-withheld",
        severity: Severity::Note,
        message: "the driver has kept no declarations for this program",
        fix: "build it from source with -cl-kernel-arg-info",
    }
}

/// This is the only way to ask whether a memory object is OpenGL's.
fn not_shared(case: &Case) -> Option<Finding> {
    only_if(case.is(Function::GetGLObjectInfo) && case.failed_with(ErrorCode::INVALID_GL_OBJECT))?;
    let memory = case.handle(Param::memobj)?;
    found! {
        id: "not-answered",
        severity: Severity::Note,
        message: "{memory} was not made from an OpenGL object",
    }
}

/// Vendors have used the same numbers for different objects, so only the core's are certain.
fn property_of_another_object(case: &Case) -> Option<Finding> {
    only_if(asked(case).is_some() && case.call.property().is_none())?;
    let code = case.call.word(Param::param_name)? as u32;
    let is_core = |provider: &Provider| matches!(provider, Provider::Core(_));
    let mut candidates = Object::ALL.iter().filter_map(|object| object.property_with_code(code));
    let property = candidates.find(|property| property.providers().iter().any(is_core))?;
    let (name, function) = (property.name(), property.object().function());
    found! {
        id: "wrong-query",
        subject: name,
        message: "{name} is not a property that this function has",
        fix: "ask {function} for it",
    }
}

fn size_of_host_queue(case: &Case) -> Option<Finding> {
    only_if(case.failed_with(ErrorCode::INVALID_COMMAND_QUEUE))?;
    only_if(case.call.property() == Some(queue::Size.property()))?;
    let queue = case.handle(Param::command_queue)?;
    found! {
        id: "not-answered",
        severity: Severity::Note,
        subject: "CL_QUEUE_SIZE",
        message: "the driver does not give CL_QUEUE_SIZE for {queue}, which is on the host",
    }
}

fn not_answered(case: &Case) -> Option<Finding> {
    let name = asked(case)?;
    only_if(matches!(case.call.code(), ErrorCode::INVALID_VALUE | ErrorCode::INVALID_OPERATION))?;
    let source = match case.call.property() {
        Some(property) => format!(", which comes with {}", listed(property.providers(), "or")),
        None => String::new(),
    };
    found! {
        id: "not-answered",
        severity: Severity::Note,
        subject: &name,
        message: "the driver does not give {name}{source}",
    }
}
