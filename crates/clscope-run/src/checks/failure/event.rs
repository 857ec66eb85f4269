//! Waiting for events, reading their times, and setting their status and callbacks.

use clscope_protocol::Handle;
use clscope_spec::ErrorCode;
use clscope_spec::enums::{CommandType, ExecutionStatus};
use clscope_spec::flags::QueueProperties;
use clscope_spec::function::Function;
use clscope_spec::function::ObjectKind;
use clscope_spec::info::{event, queue};

use super::Rule;
use crate::checks::case::{Case, only_if};
use crate::ending;
use crate::finding::{Finding, found};

pub(super) const RULES: &[Rule] = &[
    (ErrorCode::EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST, failed_event),
    (ErrorCode::PROFILING_INFO_NOT_AVAILABLE, no_times),
    (ErrorCode::INVALID_VALUE, user_status),
    (ErrorCode::INVALID_VALUE, callback_type),
];

/// Negative if its command has failed.
fn status(case: &Case, event: Handle) -> Option<i32> {
    Some(case.driver.get(event.address, event::CommandExecutionStatus)?.raw())
}

fn failed_event(case: &Case) -> Option<Finding> {
    only_if(case.is(Function::WaitForEvents) || case.call.function().is_enqueue())?;
    case.call.given().filter(|given| given.kind == ObjectKind::Event).find_map(|given| {
        let (place, event) = (case.call.place(given), given.handle);
        let code = ErrorCode::from_raw(status(case, event).filter(|&status| status < 0)?);
        found! {
            id: "failed-event",
            message: "{place} is {event}, which has ended with {code:#}",
            notes: case.origin(event),
            notes: ending::unfinished_kernels(case.process),
            fix: "mend that command: all that wait for it fail too",
        }
    })
}

fn no_times(case: &Case) -> Option<Finding> {
    only_if(case.failed_with(ErrorCode::PROFILING_INFO_NOT_AVAILABLE))?;
    let event = case.handle("event")?;
    if case.driver.get(event.address, event::CommandType)? == CommandType::USER {
        return found! {
            id: "user-event-times",
            message: "{event} is a user event, which has no times",
            notes: case.origin(event),
            fix: "ask only about the events of commands",
        };
    }
    let queue = case.driver.follow(event.address, event::CommandQueue)?;
    if !case.driver.get(queue, queue::Properties)?.contains(QueueProperties::PROFILING_ENABLE) {
        let queue = case.process.objects.identify(queue);
        return found! {
            id: "profiling-disabled",
            message: "{event} is of {queue}, which was made without CL_QUEUE_PROFILING_ENABLE",
            notes: case.origin(queue),
            fix: "add CL_QUEUE_PROFILING_ENABLE to the queue's properties",
        };
    }
    // No other reason is left, though the command may have finished by now.
    only_if(status(case, event)? >= 0)?;
    found! {
        id: "not-finished",
        message: "the command of {event} had not finished",
        notes: case.origin(event),
        fix: "call clWaitForEvents or clFinish first",
    }
}

fn user_status(case: &Case) -> Option<Finding> {
    let wanted = ExecutionStatus::from_raw(case.call.word("execution_status")? as i32);
    let event = case.handle("event")?;
    match case.driver.get(event.address, event::CommandType)? {
        CommandType::USER if wanted.raw() > 0 => found! {
            id: "user-event-status",
            message: "`execution_status` is {wanted}",
            fix: "pass CL_COMPLETE, or a negative number for failure",
        },
        CommandType::USER if status(case, event)? <= 0 => found! {
            id: "user-event-status",
            message: "the status of {event} has been set already",
            fix: "make a new user event: each is set once",
        },
        CommandType::USER => None,
        function => found! {
            id: "user-event-status",
            message: "{event} is the event of a {function}",
            notes: case.origin(event),
            fix: "set only events from clCreateUserEvent",
        },
    }
}

fn callback_type(case: &Case) -> Option<Finding> {
    let status = ExecutionStatus::from_raw(case.call.word("command_exec_callback_type")? as i32);
    let allowed = [ExecutionStatus::SUBMITTED, ExecutionStatus::RUNNING, ExecutionStatus::COMPLETE];
    only_if(!allowed.contains(&status))?;
    found! {
        id: "callback-status",
        message: "no callback can be set for {status}",
        fix: "pass CL_SUBMITTED, CL_RUNNING or CL_COMPLETE",
    }
}
