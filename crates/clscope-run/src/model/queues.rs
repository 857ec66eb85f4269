//! Which commands may still be running. A command is known to have finished only once the program
//! has been told so.

use std::rc::Rc;

use clscope_protocol::{Handle, Id};
use clscope_spec::enums::ExecutionStatus;
use clscope_spec::function::{Function, ObjectKind, Param};
use clscope_spec::registry::properties::CL_EVENT_COMMAND_EXECUTION_STATUS;
use clscope_spec::value::Decode;
use foldhash::HashMap;

use super::object::{CommandId, Object};
use super::objects::Objects;
use crate::call::Call;

#[derive(Default)]
struct Queue {
    is_in_order: bool,
    enqueued: u64,
    /// Every command up to this rank has finished.
    finished: u64,
    /// The kernels among the rest, each with the rank of its latest launch.
    kernels: HashMap<Rc<str>, u64>,
}

#[derive(Default)]
pub(crate) struct Queues(HashMap<Id, Queue>);

impl Queues {
    /// Whether a command that may still be running needs the object.
    pub(super) fn is_in_use(&self, object: &Object) -> bool {
        object.uses.iter().any(|command| self.is_pending(*command))
    }

    fn is_pending(&self, command: CommandId) -> bool {
        self.0.get(&command.queue).is_some_and(|queue| queue.finished < command.rank)
    }

    /// The kernels launched since their queue was last synchronised, by name.
    pub(crate) fn unfinished_kernels(&self) -> Vec<&str> {
        let names = self.0.values().flat_map(|queue| queue.kernels.keys());
        let mut names: Vec<_> = names.map(|name| &**name).collect();
        names.sort_unstable();
        names.dedup();
        names
    }

    /// Takes in a successful call.
    pub(super) fn update(&mut self, call: Call, objects: &mut Objects) -> Option<()> {
        match call.function() {
            Function::Finish => self.finish(call.handle(Param::command_queue)?.id?, u64::MAX),
            Function::WaitForEvents => {
                for event in call.list(Param::event_list) {
                    self.complete(event, objects);
                }
            }
            Function::GetEventInfo => {
                let is_status =
                    call.word(Param::param_name)? == u64::from(CL_EVENT_COMMAND_EXECUTION_STATUS);
                let status = ExecutionStatus::decode(call.data(Param::param_value)?).ok()?;
                if is_status && status == ExecutionStatus::COMPLETE {
                    self.complete(call.handle(Param::event)?, objects);
                }
            }
            function if function.is_enqueue() => self.enqueue(call, objects)?,
            _ if call.result_kind() == Some(ObjectKind::Queue) => {
                let is_in_order = !call.asks_for_out_of_order();
                objects.prune(&mut self.0);
                self.0.entry(call.received().next()?.id?).or_default().is_in_order = is_in_order;
            }
            _ => {}
        }
        Some(())
    }

    fn enqueue(&mut self, call: Call, objects: &mut Objects) -> Option<()> {
        let id = call.subject()?.id?;
        let queue = self.0.entry(id).or_default();
        queue.enqueued += 1;
        let command = CommandId { queue: id, rank: queue.enqueued };
        if let Some(name) =
            call.handle(Param::kernel).and_then(|kernel| objects.kernel_name(kernel))
        {
            queue.kernels.insert(Rc::clone(name), command.rank);
        }
        if call.is_blocking() {
            self.finish_in_order(command);
            return Some(());
        }
        for handle in call.all_handles().map(|it| it.2).chain(call.bound()) {
            let Some(object) = objects.get_mut(handle) else { continue };
            object.uses.retain(|earlier| earlier.queue != id && self.is_pending(*earlier));
            object.uses.push(command);
        }
        if let Some(event) = call.received().next() {
            objects.get_mut(event)?.command = Some(command);
        }
        Some(())
    }

    fn complete(&mut self, event: Handle, objects: &Objects) {
        if let Some(command) = objects.get(event).and_then(|event| event.command) {
            self.finish_in_order(command);
        }
    }

    /// A command has finished, and so have those before it if its queue keeps their order.
    fn finish_in_order(&mut self, command: CommandId) {
        if self.0.get(&command.queue).is_some_and(|queue| queue.is_in_order) {
            self.finish(command.queue, command.rank);
        }
    }

    fn finish(&mut self, id: Id, rank: u64) {
        let Some(queue) = self.0.get_mut(&id) else { return };
        queue.finished = rank.clamp(queue.finished, queue.enqueued);
        queue.kernels.retain(|_, latest| *latest > rank);
    }
}
