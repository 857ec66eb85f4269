//! The lists of properties of queues, memory objects, samplers, command buffers and commands.

use clscope_spec::function::{ObjectKind, Param, Role};
use clscope_spec::value::Flags;
use clscope_spec::{ErrorCode, Object, registry};

use super::rule::Rule;
use crate::checks::case::{Case, only_if};
use crate::finding::{Finding, found};

pub(super) const RULES: &[Rule] = &[(ErrorCode::INVALID_VALUE, malformed)];

/// Smaller numbers are flags and truth values.
const FIRST_NAME: u64 = 0x1000;

/// The properties whose values are flags, each with the type of those.
const FLAGS: [(&str, &str); 3] = [
    ("CL_QUEUE_PROPERTIES", "cl_command_queue_properties"),
    ("CL_COMMAND_BUFFER_FLAGS_KHR", "cl_command_buffer_flags_khr"),
    ("CL_MUTABLE_DISPATCH_UPDATABLE_FIELDS_KHR", "cl_mutable_dispatch_fields_khr"),
];

/// The names that the registry has for a number. It does not always say which lists may have them.
fn names(number: u64) -> Vec<&'static str> {
    let Ok(code) = u32::try_from(number) else { return Vec::new() };
    let queried = Object::ALL.iter().filter_map(|object| object.property_with_code(code));
    let listed = registry::sets().flat_map(|set| set.names_of(code.into()));
    queried.map(|property| property.name()).chain(listed).filter(|_| number >= FIRST_NAME).collect()
}

fn malformed(case: &Case) -> Option<Finding> {
    only_if(matches!(
        case.call.code(),
        ErrorCode::INVALID_VALUE
            | ErrorCode::INVALID_PROPERTY
            | ErrorCode::INVALID_QUEUE_PROPERTIES
    ))?;
    let function = case.call.function();
    only_if(case.call.result_kind() != Some(ObjectKind::Context))?;
    let parameter = function.parameters().iter().find(|it| it.role == Role::Properties)?;
    let (place, list): (Param, _) = (parameter.key, case.call.array(parameter.key)?);
    let (pairs, _) = list.as_chunks();
    let fault = pairs.iter().enumerate().find_map(|(index, &[number, value])| {
        let (names, at) = (names(number), 2 * index);
        let Some(name) = names.first() else {
            return Some(format!(
                "`{place}[{at}]` is {number:#x}, which is the name of no property"
            ));
        };
        if pairs[..index].iter().any(|&[earlier, _]| earlier == number) {
            return Some(format!("`{place}` has {name} twice"));
        }
        let (name, c_type) = FLAGS.into_iter().find(|(name, _)| names.contains(name))?;
        let stray = Flags::new(registry::set(c_type)?, value).unnamed();
        (stray != 0).then(|| format!("{name} has the bits {stray:#x}, which no {c_type} has"))
    })?;
    found! {
        id: "property-list",
        message: "{fault}",
        fix: "list each name once with its value, and end the list with 0",
    }
}
