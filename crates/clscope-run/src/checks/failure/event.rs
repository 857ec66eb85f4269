//! Waiting for events, reading their times, and setting their status and callbacks.

use clscope_layer::command::Command;
use clscope_layer::object::Kind;
use clscope_spec::ErrorCode;
use clscope_spec::enums::{CommandType, ExecutionStatus};
use clscope_spec::flags::QueueProperties;
use clscope_spec::info::{event, queue};

use super::Rule;
use crate::checks::case::Case;
use crate::ending;
use crate::finding::Finding;

pub(super) const RULES: &[Rule] = &[
    (ErrorCode::EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST, failed_event),
    (ErrorCode::PROFILING_INFO_NOT_AVAILABLE, no_times),
    (ErrorCode::INVALID_VALUE, user_status),
    (ErrorCode::INVALID_VALUE, callback_type),
];

fn failed_event(case: &Case) -> Option<Finding> {
    let mut waited = case
        .call
        .given()
        .filter(|given| given.kind == Kind::Event && case.call.word("param_name").is_none());
    let (given, status) = waited.find_map(|given| {
        let status = case.driver.get(given.handle.address, event::CommandExecutionStatus)?.raw();
        (status < 0 && case.call.command() != Command::SetUserEventStatus)
            .then_some((given, status))
    })?;
    let message = format!(
        "{} is {}, which has ended with {:#}",
        case.call.place(given),
        given.handle,
        ErrorCode::from_raw(status)
    );
    let finding = Finding::new("failed-event", message).notes(case.origin(given.handle));
    Some(
        finding
            .notes(ending::unfinished_kernels(case.process))
            .fix("mend that command: all that wait for it fail too"),
    )
}

fn no_times(case: &Case) -> Option<Finding> {
    let event = case
        .handle("event")
        .filter(|_| case.call.code() == ErrorCode::PROFILING_INFO_NOT_AVAILABLE)?;
    if case.driver.get(event.address, event::CommandType)? == CommandType::USER {
        let finding = Finding::new(
            "user-event-times",
            format!("{event} is a user event, which has no times"),
        );
        return Some(
            finding.notes(case.origin(event)).fix("ask only about the events of commands"),
        );
    }
    let queue =
        case.process.objects.identify(case.driver.follow(event.address, event::CommandQueue)?);
    if !case
        .driver
        .get(queue.address, queue::Properties)?
        .contains(QueueProperties::PROFILING_ENABLE)
    {
        let finding = Finding::new(
            "profiling-disabled",
            format!("{event} is of {queue}, which was made without CL_QUEUE_PROFILING_ENABLE"),
        );
        return Some(
            finding
                .notes(case.origin(queue))
                .fix("add CL_QUEUE_PROFILING_ENABLE to the queue's properties"),
        );
    }
    // It may have finished since, so its status now would prove nothing.
    let finding = Finding::new("not-finished", format!("the command of {event} had not finished"));
    let has_failed = case.driver.get(event.address, event::CommandExecutionStatus)?.raw() < 0;
    (!has_failed)
        .then(|| finding.notes(case.origin(event)).fix("call clWaitForEvents or clFinish first"))
}

fn user_status(case: &Case) -> Option<Finding> {
    let (wanted, event) = (case.call.word("execution_status")? as i32, case.handle("event")?);
    let command = case.driver.get(event.address, event::CommandType)?;
    let (message, fix) = if command != CommandType::USER {
        (format!("{event} is the event of a {command}"), "set only events from clCreateUserEvent")
    } else if wanted > 0 {
        (
            format!("`execution_status` is {}", ExecutionStatus::from_raw(wanted)),
            "pass CL_COMPLETE, or a negative number for failure",
        )
    } else if case.driver.get(event.address, event::CommandExecutionStatus)?.raw() <= 0 {
        (
            format!("the status of {event} has been set already"),
            "make a new user event: each is set once",
        )
    } else {
        return None;
    };
    Some(Finding::new("user-event-status", message).notes(case.origin(event)).fix(fix))
}

fn callback_type(case: &Case) -> Option<Finding> {
    let status = ExecutionStatus::from_raw(case.call.word("command_exec_callback_type")? as i32);
    let allowed = [ExecutionStatus::SUBMITTED, ExecutionStatus::RUNNING, ExecutionStatus::COMPLETE];
    (!allowed.contains(&status)).then(|| {
        Finding::new("callback-status", format!("no callback can be set for {status}"))
            .fix("pass CL_SUBMITTED, CL_RUNNING or CL_COMPLETE")
    })
}
