//! Holds a call's arguments to the conditions that need no object.

use clscope_spec::cl;
use clscope_spec::function::{Function, Param, Role};

use super::word;
use crate::call::{Call, Roles};

pub(super) fn wants(function: Function) -> bool {
    use Function as F;

    function.parameters().iter().any(|it| matches!(it.role, Role::Handles(..)))
        || matches!(
            function,
            F::CreateContextFromType
                | F::CreateSampler
                | F::SetEventCallback
                | F::SetUserEventStatus
        )
}

#[inline]
pub(super) fn has_list_against_count(call: &Call) -> bool {
    let (words, parameters) = (call.words(), call.function.parameters());
    let mut handles = Roles::of(call.function).given;
    handles.any(|index| match parameters[index].role {
        Role::Handles(_, count) => {
            (words[index] == 0) != (words[count] == 0)
                || (words[count] == 0 && call.function == Function::WaitForEvents)
        }
        _ => false,
    })
}

pub(super) fn is_suspect(call: &Call) -> bool {
    has_bad_value(call).unwrap_or(false)
}

fn has_bad_value(call: &Call) -> Option<bool> {
    let constant = |key| word(call, key).map(|word| u64::from(word as u32));
    Some(match call.function {
        Function::CreateSampler => {
            let addressing = cl::ADDRESS_NONE..=cl::ADDRESS_MIRRORED_REPEAT;
            !addressing.contains(&constant(Param::addressing_mode)?)
                || constant(Param::filter_mode)? < cl::FILTER_NEAREST
        }
        Function::SetEventCallback => constant(Param::command_exec_callback_type)? > cl::SUBMITTED,
        Function::SetUserEventStatus => word(call, Param::execution_status)? as i32 > 0,
        _ => word(call, Param::pfn_notify)? == 0 && word(call, Param::user_data)? != 0,
    })
}
