//! `--guard`: puts padding around each buffer, and looks at it after each kernel that had the buffer.
//!
//! The program gets the middle of a larger buffer, as a sub-buffer of it. The driver then checks and
//! moves it by itself, apart from the faults that `workarounds` lists.

mod alias;
mod allocation;
mod buffers;
mod images;
mod keep;
mod launch;
mod migration;
mod mirror;
mod native;
mod padding;
mod transfers;
mod view;
mod workarounds;

use clscope_protocol::{CallResult, guard};
use clscope_spec::function::{Function, ObjectKind};

pub(super) use self::launch::Exempt;

use self::launch::Launch;
use crate::call::Call;
use crate::chain::{Feature, Next};
use crate::pending::{self, Command};

pub(super) struct Guard;

impl Guard {
    pub(super) fn new(_: guard::Guard) -> Self {
        Self
    }
}

/// Answers a call, or returns none if the driver can have it as it is.
type Handler = fn(&mut Call, Next) -> Option<CallResult>;

fn handler(function: Function) -> Option<Handler> {
    Some(match function {
        Function::CreateSubBuffer => buffers::create_sub_buffer,
        Function::CreateImage | Function::CreateImageWithProperties => images::create,
        Function::GetMemObjectInfo => {
            |call, next| images::describe(call, next).or_else(|| buffers::describe(call, next))
        }
        Function::GetImageInfo => images::describe,
        Function::GetEventInfo => mirror::describe_event,
        Function::EnqueueNativeKernel => native::enqueue,
        Function::EnqueueMigrateMemObjects => migration::enqueue,
        _ if transfers::is_transfer(function) => transfers::redirect,
        _ if function.is_launch() => launch::enqueue,
        _ if buffers::gives_memory(function) => |call, next| Some(buffers::create(call, next)),
        _ => return None,
    })
}

impl Feature for Guard {
    fn wants(&self, function: Function) -> bool {
        handler(function).is_some() || mirror::may_use_images(function) || pending::wants(function)
    }

    fn keeps_state_on(&self, kind: ObjectKind) -> bool {
        matches!(kind, ObjectKind::Memory | ObjectKind::Event | ObjectKind::CommandBuffer)
    }

    fn needs_kernel_arguments(&self) -> bool {
        true
    }

    fn hides_references(&self) -> bool {
        true
    }

    fn call(&self, call: &mut Call, next: Next) -> CallResult {
        let answer = |call: &mut Call| {
            let answer = handler(call.function).and_then(|handle| handle(call, next));
            answer.unwrap_or_else(|| next.call(call))
        };
        Launch::pending().sweep_around(call, next, |call| {
            if mirror::may_use_images(call.function) {
                mirror::synchronise(call, next, answer)
            } else {
                answer(call)
            }
        })
    }
}
