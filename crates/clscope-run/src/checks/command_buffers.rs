//! What is known of each command buffer. A driver can be asked only if the program has looked up
//! the function for that, so this goes by the calls.

use std::collections::{HashMap, HashSet};

use clscope_protocol::checks::SyncPoint;
use clscope_protocol::{Handle, Id};
use clscope_spec::function::{Function, Param};

use crate::call::Call;
use crate::model::{CallOrigin, Process};

pub(super) struct CommandBuffer {
    /// Those that it was made for, which it keeps alive.
    pub(super) queues: Vec<Handle>,
    pub(super) finalized: Option<CallOrigin>,
    pub(super) sync_points: HashSet<u32>,
}

/// By process and id.
#[derive(Default)]
pub(super) struct CommandBuffers(HashMap<(u32, Id), CommandBuffer>);

impl CommandBuffers {
    pub(super) fn get(&self, process: &Process, handle: Handle) -> Option<&CommandBuffer> {
        self.0.get(&(process.number, handle.id?))
    }

    /// Takes in a call that has succeeded.
    #[inline]
    pub(super) fn update(&mut self, call: Call, process: &Process) -> Option<()> {
        let function = call.function();
        if function == Function::CreateCommandBufferKHR {
            let queues = call.list(Param::queues).collect();
            let made = CommandBuffer { queues, finalized: None, sync_points: HashSet::new() };
            self.0.insert((process.number, call.received().next()?.id?), made);
        } else if !self.0.is_empty() {
            let handle = call.handle(Param::command_buffer)?;
            let key = (process.number, handle.id?);
            let known = self.0.get_mut(&key)?;
            if let Some(SyncPoint(point)) = call.attachment() {
                known.sync_points.insert(point);
            } else if function == Function::FinalizeCommandBufferKHR {
                let (code, stack) = (call.code(), process.stack(call));
                known.finalized = Some(CallOrigin { function, code, stack });
            } else if process.objects.get(handle)?.references == 0 {
                self.0.remove(&key);
            }
        }
        Some(())
    }

    pub(super) fn forget(&mut self, process: u32) {
        self.0.retain(|(owner, _), _| *owner != process);
    }
}
