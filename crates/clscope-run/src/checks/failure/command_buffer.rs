//! Making command buffers, recording commands in them, and enqueueing them.

use clscope_protocol::Handle;
use clscope_spec::ErrorCode;
use clscope_spec::flags::QueueProperties;
use clscope_spec::function::{Function, Param};
use clscope_spec::info::{device, queue};
use clscope_spec::text::counted;

use super::rule::Rule;
use crate::checks::case::{Case, only_if};
use crate::checks::command_buffers::CommandBuffer;
use crate::finding::{Finding, found};

pub(super) const RULES: &[Rule] = &[
    (ErrorCode::INVALID_OPERATION, finalized),
    (ErrorCode::INVALID_OPERATION, not_finalized),
    (ErrorCode::INVALID_SYNC_POINT_WAIT_LIST_KHR, sync_points_and_count),
    (ErrorCode::INVALID_SYNC_POINT_WAIT_LIST_KHR, unknown_sync_point),
    (ErrorCode::INVALID_COMMAND_QUEUE, recording_queue),
    (ErrorCode::INVALID_VALUE, several_queues),
    (ErrorCode::INVALID_VALUE, other_queue_count),
    (ErrorCode::INVALID_VALUE, mutable_handle),
    (ErrorCode::INCOMPATIBLE_COMMAND_QUEUE_KHR, incompatible_queue),
    (ErrorCode::INVALID_DEVICE, other_device),
];

const MULTI_DEVICE: &str = "cl_khr_command_buffer_multi_device";
const MUTABLE_DISPATCH: &str = "cl_khr_command_buffer_mutable_dispatch";
const MOST_SYNC_POINTS: u64 = 256;

fn subject<'a>(case: &'a Case) -> Option<(Handle, &'a CommandBuffer)> {
    let handle = case.handle(Param::command_buffer)?;
    Some((handle, case.command_buffers.get(case.process, handle)?))
}

fn finalized(case: &Case) -> Option<Finding> {
    only_if(case.call.function().records_command() || case.is(Function::FinalizeCommandBufferKHR))?;
    let (handle, known) = subject(case)?;
    let call = case.recall(known.finalized.as_ref()?);
    found! {
        id: "command-buffer-state",
        message: "{handle} has been finalized already, by {call}",
        fix: "record all commands first and finalize once, or make a new command buffer",
    }
}

fn not_finalized(case: &Case) -> Option<Finding> {
    let (handle, known) = subject(case).filter(|_| case.is(Function::EnqueueCommandBufferKHR))?;
    only_if(known.finalized.is_none())?;
    found! {
        id: "command-buffer-state",
        message: "{handle} has not been finalized",
        notes: case.origin(handle),
        fix: "call clFinalizeCommandBufferKHR after recording its last command",
    }
}

fn sync_point_list(case: &Case) -> Option<(u64, u64)> {
    let list = case.call.word(Param::sync_point_wait_list)?;
    Some((list, case.call.word(Param::num_sync_points_in_wait_list)?))
}

fn sync_points_and_count(case: &Case) -> Option<Finding> {
    let (list, count) = sync_point_list(case)?;
    let (state, fix) = match (list, count) {
        (1.., 0) => ("not NULL", "pass NULL for an empty list"),
        (0, 1..) => ("NULL", "pass the list, or a count of 0"),
        _ => return None,
    };
    found! {
        id: "list-and-count",
        message: "`num_sync_points_in_wait_list` is {count}, but `sync_point_wait_list` is {state}",
        fix: "{fix}",
    }
}

fn unknown_sync_point(case: &Case) -> Option<Finding> {
    only_if(case.failed_with(ErrorCode::INVALID_SYNC_POINT_WAIT_LIST_KHR))?;
    let ((list, count), (handle, known)) = (sync_point_list(case)?, subject(case)?);
    let read = |index: u64| Some((index, case.driver.peek_as(list.checked_add(4 * index)?)?));
    let mut points = (0..count.min(MOST_SYNC_POINTS)).map_while(read);
    let (index, point): (_, u32) = points.find(|(_, point)| !known.sync_points.contains(point))?;
    found! {
        id: "unknown-sync-point",
        message: "`sync_point_wait_list[{index}]` is {point}, which no command of {handle} has given",
        fix: "wait only for what an earlier command of this command buffer has stored in \
              `sync_point`",
    }
}

fn recording_queue(case: &Case) -> Option<Finding> {
    only_if(case.call.function().records_command())?;
    let (handle, known) = subject(case)?;
    let id = "command-buffer-queue";
    match case.handle(Param::command_queue) {
        None if known.queues.len() > 1 => found! {
            id: id,
            message: "`command_queue` is NULL, but {handle} has several queues",
            fix: "name the one that is to run the command",
        },
        Some(queue) if case.lacks_extension(MULTI_DEVICE) => found! {
            id: id,
            message: "`command_queue` is {queue}, but the device lacks {MULTI_DEVICE}",
            fix: "pass NULL, which stands for the command buffer's own queue",
        },
        Some(queue) if !known.queues.contains(&queue) => found! {
            id: id,
            message: "`command_queue` is {queue}, which {handle} was not made for",
            notes: case.origin(handle),
            fix: "pass one of its own queues, or NULL if it has only one",
        },
        _ => None,
    }
}

fn several_queues(case: &Case) -> Option<Finding> {
    only_if(case.is(Function::CreateCommandBufferKHR))?;
    let count = case.call.word(Param::num_queues)?;
    only_if(count > 1 && case.lacks_extension(MULTI_DEVICE))?;
    found! {
        id: "command-buffer-queue",
        message: "`num_queues` is {count}, but the device lacks {MULTI_DEVICE}",
        fix: "make a command buffer for each queue",
    }
}

fn other_queue_count(case: &Case) -> Option<Finding> {
    let (handle, known) = subject(case).filter(|_| case.is(Function::EnqueueCommandBufferKHR))?;
    let count = case.call.word(Param::num_queues)?;
    only_if(count != 0 && count != known.queues.len() as u64)?;
    let queues = counted(known.queues.len(), "queue");
    found! {
        id: "command-buffer-queue",
        message: "`num_queues` is {count}, but {handle} was made for {queues}",
        notes: case.origin(handle),
        fix: "pass as many, or 0 and NULL for its own",
    }
}

fn mutable_handle(case: &Case) -> Option<Finding> {
    only_if(case.call.word(Param::mutable_handle)? != 0)?;
    let reason = match case.call.function() {
        Function::CommandNDRangeKernelKHR if !case.lacks_extension(MUTABLE_DISPATCH) => {
            return None;
        }
        Function::CommandNDRangeKernelKHR => format!("the device lacks {MUTABLE_DISPATCH}"),
        _ => "only a kernel's command can be changed later".to_owned(),
    };
    found! {
        id: "mutable-handle",
        message: "`mutable_handle` is not NULL, but {reason}",
        fix: "pass NULL",
    }
}

/// The queues that a call makes a command buffer for, or runs one on.
fn given_queues<'a>(case: &'a Case) -> impl Iterator<Item = (usize, Handle)> + 'a {
    case.call.list(Param::queues).enumerate().filter(|(_, queue)| queue.id.is_some())
}

fn incompatible_queue(case: &Case) -> Option<Finding> {
    only_if(case.failed_with(ErrorCode::INCOMPATIBLE_COMMAND_QUEUE_KHR))?;
    let properties = |queue: Handle| case.driver.get(queue.address, queue::Properties);
    given_queues(case).find_map(|(index, queue)| {
        let (has, device) = (properties(queue)?, case.driver.follow(queue.address, queue::Device)?);
        let required = case.driver.get(device, device::CommandBufferRequiredQueuePropertiesKhr);
        let supported = case.driver.get(device, device::CommandBufferSupportedQueuePropertiesKhr);
        let some = |bits: &QueueProperties| !bits.is_empty();
        let fault = if let Some(bits) = required.map(|it| it.without(has)).filter(some) {
            format!("lacks {bits}, which the device's command buffers require")
        } else if let Some(bits) = supported.map(|it| has.without(it)).filter(some) {
            format!("has {bits}, which the device's command buffers do not support")
        } else {
            let own = *subject(case)?.1.queues.get(index)?;
            only_if(properties(own)? != has)?;
            format!("has other properties than {own}, which it is to replace")
        };
        found! {
            id: "command-buffer-queue",
            message: "`queues[{index}]` is {queue}, which {fault}",
            notes: case.origin(queue),
            fix: "make the queue with properties that suit",
        }
    })
}

fn other_device(case: &Case) -> Option<Finding> {
    let (_, known) = subject(case).filter(|_| case.is(Function::EnqueueCommandBufferKHR))?;
    let device = |queue: Handle| case.driver.follow(queue.address, queue::Device);
    given_queues(case).find_map(|(index, queue)| {
        let (given, own) = (device(queue)?, device(*known.queues.get(index)?)?);
        only_if(given != own)?;
        let [given, own] = [given, own].map(|device| case.device_name(device));
        found! {
            id: "command-buffer-queue",
            message: "`queues[{index}]` is on {given}, but the commands were recorded for {own}",
            fix: "use a queue on that device, or record the commands again",
        }
    })
}
