//! Waiting for events, reading their times, and setting their status and callbacks.

use clscope_protocol::Handle;
use clscope_spec::ErrorCode;
use clscope_spec::enums::{CommandType, ExecutionStatus};
use clscope_spec::flags::QueueProperties;
use clscope_spec::function::{Function, ObjectKind, Param};
use clscope_spec::info::{event, queue};

use super::rule::Rule;
use crate::checks::case::{Case, only_if};
use crate::finding::{Finding, found};
use crate::model::{Cancellation, Object};

pub(super) const RULES: &[Rule] = &[
    (ErrorCode::EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST, cancelled),
    (ErrorCode::EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST, failed_event),
    (ErrorCode::PROFILING_INFO_NOT_AVAILABLE, no_times),
    (ErrorCode::INVALID_VALUE, unfinished_status),
    (ErrorCode::INVALID_OPERATION, user_status),
    (ErrorCode::INVALID_VALUE, callback_type),
];

/// Negative if its command has failed.
fn status(case: &Case, event: Handle) -> Option<i32> {
    Some(case.driver.get(event.address, event::CommandExecutionStatus)?.raw())
}

/// The first of the events that the call waits for whose command has failed, and words to say so.
fn first_failed(case: &Case) -> Option<(Handle, String)> {
    only_if(case.is(Function::WaitForEvents) || case.call.function().is_enqueue())?;
    case.call.given().filter(|given| given.kind == ObjectKind::Event).find_map(|given| {
        let (place, event) = (case.call.place(given), given.handle);
        let code = ErrorCode::from_raw(status(case, event).filter(|&status| status < 0)?);
        Some((event, format!("{place} is {event}, which has ended with {code:#}")))
    })
}

/// What the program has done to a user event, as a note.
fn describe(case: &Case, Cancellation { event, status, origin, .. }: &Cancellation) -> String {
    format!("{event} was set to {} by {}", status.raw(), case.recall(origin))
}

/// A note for a failure that may or may not come of the program's having failed a user event.
pub(super) fn earlier_cancellation(case: &Case) -> Option<String> {
    Some(format!("earlier, {}", describe(case, case.process.cancellation.as_ref()?)))
}

/// Failing a user event is how a program cancels commands. No kernel is to blame then.
fn cancelled(case: &Case) -> Option<Finding> {
    let cancellation @ Cancellation { event, .. } = case.process.cancellation.as_ref()?;
    let failed = first_failed(case);
    let has_code = case.failed_with(ErrorCode::EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST);
    only_if(has_code || failed.is_some() || case.failed_with(cancellation.status))?;
    let is_named = case.call.given().any(|given| given.handle.id == Some(*event));
    let is_awaited = case.process.objects.by_id(*event).is_some_and(Object::was_enqueued);
    only_if(case.call.is_wait() || case.call.function().is_enqueue())?;
    only_if(is_named || (is_awaited && !cancellation.has_later_launch))?;
    let effect = failed.map_or(String::new(), |(_, words)| words + ": ");
    found! {
        id: "failed-event",
        message: "{effect}the program has failed its own user event, {event}, and so all that \
                  waits for it",
        notes: [describe(case, cancellation)],
        fix: "expect this code after cancelling commands, or else set {event} to CL_COMPLETE",
    }
}

fn failed_event(case: &Case) -> Option<Finding> {
    let (event, words) = first_failed(case)?;
    found! {
        id: "failed-event",
        message: "{words}",
        notes: case.origin(event),
        notes: case.process.unfinished_kernels(),
        notes: earlier_cancellation(case),
        fix: "mend that command: all that wait for it fail too",
    }
}

fn no_times(case: &Case) -> Option<Finding> {
    only_if(case.failed_with(ErrorCode::PROFILING_INFO_NOT_AVAILABLE))?;
    let event = case.handle(Param::event)?;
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

pub(super) fn unfinished_status(case: &Case) -> Option<Finding> {
    let wanted = ExecutionStatus::from_raw(case.call.word(Param::execution_status)? as i32);
    only_if(wanted.raw() > 0)?;
    found! {
        id: "user-event-status",
        message: "`execution_status` is {wanted}",
        fix: "pass CL_COMPLETE, or a negative number for failure",
    }
}

fn user_status(case: &Case) -> Option<Finding> {
    let event = case.handle(Param::event).filter(|_| case.is(Function::SetUserEventStatus))?;
    match case.driver.get(event.address, event::CommandType)? {
        CommandType::USER if status(case, event)? <= 0 => found! {
            id: "user-event-status",
            message: "the status of {event} has been set already",
            fix: "make a new user event: each is set once",
        },
        CommandType::USER => None,
        command => found! {
            id: "user-event-status",
            message: "{event} is the event of a {command}",
            notes: case.origin(event),
            fix: "set only events from clCreateUserEvent",
        },
    }
}

pub(super) fn callback_type(case: &Case) -> Option<Finding> {
    let status =
        ExecutionStatus::from_raw(case.call.word(Param::command_exec_callback_type)? as i32);
    let allowed = [ExecutionStatus::SUBMITTED, ExecutionStatus::RUNNING, ExecutionStatus::COMPLETE];
    only_if(!allowed.contains(&status))?;
    found! {
        id: "callback-status",
        message: "no callback can be set for {status}",
        fix: "pass CL_SUBMITTED, CL_RUNNING or CL_COMPLETE",
    }
}
