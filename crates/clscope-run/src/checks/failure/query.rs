//! The `clGet*Info` calls. Asking for what a driver may not have is a probe, and gets a note.

use clscope_layer::command::Command;
use clscope_report::Severity;
use clscope_spec::info::queue;
use clscope_spec::text::{counted, listed};
use clscope_spec::{ErrorCode, Object, Provider};

use super::Rule;
use crate::checks::arguments;
use crate::checks::case::Case;
use crate::finding::Finding;

pub(super) const RULES: &[Rule] = &[
    (ErrorCode::INVALID_VALUE, too_small),
    (ErrorCode::INVALID_ARG_INDEX, argument_index),
    (ErrorCode::KERNEL_ARG_INFO_NOT_AVAILABLE, argument_info_withheld),
    (ErrorCode::INVALID_VALUE, property_of_another_object),
    (ErrorCode::INVALID_VALUE, not_answered),
    (ErrorCode::INVALID_OPERATION, not_answered),
];

/// The property's name, or its number.
fn asked(case: &Case) -> Option<String> {
    let code = case.call.word("param_value_size_ret").and(case.call.word("param_name"))?;
    Some(
        case.call
            .property()
            .map_or(format!("property {code:#x}"), |property| property.name().to_owned()),
    )
}

fn too_small(case: &Case) -> Option<Finding> {
    let (name, command) = (asked(case)?, case.call.command());
    let capacity =
        case.call.word("param_value_size").filter(|_| case.call.word("param_value") != Some(0))?;
    let leading = &case.call.arguments[..command.position("param_value_size")?];
    let needed = case.driver.answer_size(command, leading).filter(|&needed| needed > capacity)?;
    let message =
        format!("{name} needs {}, but `param_value_size` is {capacity}", counted(needed, "byte"));
    let fix = match case.call.property().and_then(|property| property.kind().size()) {
        Some(size) => format!("read it into a variable of {size} bytes"),
        None => "ask for the size first, with a NULL `param_value`".to_owned(),
    };
    Some(Finding::new("answer-too-large", message).fix(fix).subject(name))
}

fn argument_index(case: &Case) -> Option<Finding> {
    let kernel = case.handle("kernel").filter(|_| case.call.command() != Command::SetKernelArg)?;
    let finding = arguments::index_past_end(case, kernel, case.call.word("arg_index")? as u32)?;
    Some(finding.in_kernel(&case.kernel_name(kernel)))
}

fn argument_info_withheld(case: &Case) -> Option<Finding> {
    (case.call.code() == ErrorCode::KERNEL_ARG_INFO_NOT_AVAILABLE).then(|| {
        Finding::new(
            "argument-info-withheld",
            "the driver has kept no declarations for this program",
        )
        .severity(Severity::Note)
        .fix("build it from source with -cl-kernel-arg-info")
    })
}

fn property_of_another_object(case: &Case) -> Option<Finding> {
    asked(case).filter(|_| case.call.property().is_none())?;
    let code = case.call.word("param_name")? as u32;
    let is_core = |provider: &Provider| matches!(provider, Provider::Core(_));
    let mut owners = Object::ALL.iter().filter_map(|object| object.property_with_code(code));
    let property = owners.find(|property| property.providers().iter().any(is_core))?;
    let message = format!("{} is not a property that this function has", property.name());
    let finding = Finding::new("wrong-query", message).subject(property.name());
    Some(finding.fix(format!("ask {} for it", property.object().function())))
}

fn not_answered(case: &Case) -> Option<Finding> {
    let name = asked(case)?;
    let is_declined = match case.call.code() {
        ErrorCode::INVALID_VALUE | ErrorCode::INVALID_OPERATION => true,
        // A queue on the host has no size.
        ErrorCode::INVALID_COMMAND_QUEUE => case.call.property() == Some(queue::Size.property()),
        _ => false,
    };
    if !is_declined {
        return None;
    }
    let providers = case.call.property().map(|property| listed(property.providers(), "or"));
    let source =
        providers.map_or(String::new(), |providers| format!(", which comes with {providers}"));
    let finding = Finding::new("not-answered", format!("the driver does not give {name}{source}"));
    Some(finding.severity(Severity::Note).subject(name))
}
