//! Turns one process's calls into commands and their order, and shows those to each check.

use std::cell::Cell;
use std::mem;
use std::rc::Rc;

use clscope_protocol::ordering::{HostMemory, LaunchFollowed, LaunchHeld, Notice};
use clscope_protocol::{Handle, Id, Region};
use clscope_spec::flags::MemFlags;
use clscope_spec::function::{Function, ObjectKind, Param, Returns};

use super::command::{Access, Commands, Enqueued, Launch, Mode, Space};
use super::happens_before::Kind;
use super::host_memory::{self, Sources};
use super::kernels::Programs;
use super::layout::Layout;
use super::mappings::Mappings;
use super::progress::Progress;
use super::races::Races;
use super::reporter::Reporter;
use super::unwritten::Unwritten;
use super::waits::Waits;
use crate::call::Call;
use crate::model::{Object, Process};
use crate::unseen;

#[derive(Default)]
pub(super) struct Tracker {
    pub(super) commands: Commands,
    pub(super) waits: Waits,
    pub(super) progress: Progress,
    programs: Programs,
    layout: Layout,
    races: Races,
    mappings: Mappings,
    sources: Sources,
    pub(super) unwritten: Unwritten,
    /// A function by which the program has ordered commands in a way that is not followed.
    unseen_order: Option<Function>,
    /// The user has been told that commands are no longer compared.
    has_told_stop: bool,
}

fn is_map(function: Function) -> bool {
    matches!(
        function,
        Function::EnqueueMapBuffer | Function::EnqueueMapImage | Function::EnqueueSVMMap
    )
}

/// Whether a command lets the program learn of its end outside OpenCL: from its own code, or from the
/// API to which it hands memory or a signal.
fn shows_progress_unseen(function: Function) -> bool {
    matches!(function, Function::EnqueueNativeKernel | Function::EnqueueSignalSemaphoresKHR)
        || function.name().starts_with("clEnqueueRelease")
}

impl Tracker {
    pub(super) fn call(&mut self, call: Call, out: &mut Reporter) -> Option<()> {
        use Function as F;
        let (function, process) = (call.function(), out.scope.process);
        let subject = || call.subject()?.id;
        if call.failed() {
            // The program may go on as if it had worked. That has its finding already.
            if function.is_enqueue() || call.is_wait() {
                self.forget_pending();
                self.unwritten.turn_off();
            }
            return None;
        }
        match function {
            F::GetEventInfo => {}
            F::ReleaseEvent => {
                let event = subject().filter(|&it| self.commands.is_unset(it))?;
                let Object { references, is_borrowed, .. } = process.objects.by_id(event)?;
                if *references == 0 && !is_borrowed {
                    self.commands.release_user_event(event);
                }
            }
            F::Finish => self.commands.finish(subject()?),
            F::Flush => self.waits.flush(subject()?, &self.commands, process),
            F::WaitForEvents => {
                call.list(Param::event_list).for_each(|event| _ = self.end(event.id))
            }
            F::CreateUserEvent => self.commands.add_user_event(call.received().next()?.id?),
            F::SetUserEventStatus => {
                self.commands.set_user_event(subject()?);
                if (call.word(Param::execution_status)? as i32) < 0 {
                    self.forget_pending();
                    self.unwritten.turn_off();
                }
            }
            F::SetEventCallback => {
                let is_for_end = call.word(Param::command_exec_callback_type)? as i32 == 0;
                let event =
                    subject().filter(|&it| is_for_end && self.commands.command_of(it).is_some())?;
                self.waits.add_callback(event, process.stack(call));
            }
            F::ReleaseCommandQueue => {
                self.waits.flush(subject()?, &self.commands, process);
                if process.objects.by_id(subject()?)?.references == 0 {
                    self.commands.release_queue(subject()?);
                }
            }
            F::CreateProgramWithSource | F::BuildProgram => self.programs.update(call, process)?,
            F::SetCommandQueueProperty | F::EnqueueWaitSemaphoresKHR => {
                self.unseen_order = Some(function)
            }
            F::EnqueueCommandBufferKHR => {
                let own = process.objects.get(call.handle(Param::command_buffer)?)?.parent;
                let queue = call.handle(Param::queues).and_then(|queue| queue.id).or(own)?;
                self.unwritten.turn_off();
                self.enqueue(call, queue, out);
            }
            _ if function.is_enqueue() => self.enqueue(call, subject()?, out),
            _ if function.frees_memory() => self.free(call, out)?,
            _ if function.returns() == Returns::Allocation => self.layout.add_allocation(call)?,
            _ if function.creates_queue() && call.asks_for_out_of_order() => {
                self.commands.set_out_of_order(call.received().next()?.id?)
            }
            _ if call.result_kind().is_some_and(ObjectKind::is_memory) => {
                self.add_object(call, out)?
            }
            _ => {}
        }
        Some(())
    }

    pub(super) fn notice(&mut self, notice: Notice, out: &mut Reporter) {
        match notice {
            Notice::Ended(event) => {
                self.waits.remove_callback(event);
                self.end(Some(event));
            }
            Notice::Setting(event) => {
                self.commands.set_user_event(event);
                self.races.decide(&self.commands, out);
            }
            Notice::Changed(watch) => {
                if !self.sources.note_change(watch, false, &self.commands, out) {
                    self.mappings.note_change(watch);
                }
            }
            Notice::Gone(watch) => _ = self.sources.note_change(watch, true, &self.commands, out),
        }
    }

    /// The program has exited in good order.
    pub(super) fn exit(&mut self, out: &mut Reporter) {
        for event in Vec::from_iter(self.waits.callbacks()) {
            self.end(Some(event));
        }
        let reads =
            self.races.pending(Space::Host, &self.commands).filter(|it| it.mode == Mode::Write);
        reads.for_each(|read| host_memory::never_waited_for(read, out));
    }

    fn end(&mut self, event: Option<Id>) -> Option<()> {
        self.commands.end(self.commands.command_of(event?)?);
        Some(())
    }

    fn forget_pending(&mut self) {
        self.races.forget(&self.commands);
        self.sources.retain(|_| false);
    }

    fn add_object(&mut self, call: Call, out: &mut Reporter) -> Option<()> {
        let objects = &out.scope.process.objects;
        match self.layout.add_object(call, objects) {
            Some(()) => _ = self.unwritten.add_object(call, objects),
            // What is done to it goes unseen, and so to the memory under it.
            None => self
                .unwritten
                .write_all(self.layout.space_of(objects.get(call.received().next()?)?.parent?)?),
        }
        self.sources.retain(|region| !self.layout.is_shared(region));
        if call.memory_flags()?.contains(MemFlags::COPY_HOST_PTR) {
            let copied = Region::linear(call.word(Param::host_ptr)?, call.word(Param::size)?)?;
            let is_copied =
                |it: &&Access| it.mode == Mode::Write && it.region.first_shared(&copied).is_some();
            host_memory::used_by_call(
                self.races.pending(Space::Host, &self.commands).rfind(is_copied)?,
                call,
                out,
            );
        }
        Some(())
    }

    fn free(&mut self, call: Call, out: &mut Reporter) -> Option<()> {
        let address = call.freed_address()?;
        let may_be_used = |it: &&Access| it.effect() != clscope_sanitize::Effect::None;
        if call.function() == Function::SVMFree
            && let Some(access) = self.races.pending(Space::Allocation(address), &self.commands).rfind(may_be_used)
            // An unmap that changes nothing for later commands is often left to itself.
            && access.by.function != Function::EnqueueSVMUnmap
        {
            host_memory::used_by_call(access, call, out);
        }
        self.drop_allocation(address);
        Some(())
    }

    fn drop_allocation(&mut self, address: u64) {
        self.layout.free(address);
        self.races.free(Space::Allocation(address));
        self.mappings.free(Space::Allocation(address));
    }

    fn enqueue(&mut self, call: Call, queue: Id, out: &mut Reporter) {
        let (function, process) = (call.function(), out.scope.process);
        let by = self.add_command(call, queue, process);
        let mut accesses = Vec::new();
        self.layout.accesses(call, &by, &mut accesses);
        self.unwritten.decide(&accesses, out);
        if accesses.is_empty() {
            self.other_command(call, &by, out);
        }
        let is_unseen = self.unseen_order.is_some() || process.unwatched_function.is_some();
        if is_unseen && !accesses.is_empty() && !mem::replace(&mut self.has_told_stop, true) {
            self.tell_stop(call, out);
        }
        for access in accesses.into_iter().filter(|_| !is_unseen) {
            self.unwritten.update(&access, is_map(function), &self.commands);
            let conflicts = self.races.check(&access, &mut self.commands, out);
            if is_map(function) {
                self.mappings.map(call, &access, conflicts, &process.objects);
            } else {
                self.mappings.check(&access, &self.commands, out);
            }
            if access.space == Space::Host && access.mode == Mode::Read {
                self.watch_source(call, &access);
            }
            if !call.is_blocking() {
                self.races.record(access, &self.commands, &process.objects);
            }
        }
        if is_unseen || shows_progress_unseen(function) {
            self.forget_pending();
        }
        if call.is_blocking() {
            self.commands.end(by.command);
        }
    }

    fn tell_stop(&self, call: Call, out: &mut Reporter) -> Option<()> {
        let reason = match (self.unseen_order, &out.scope.process.unwatched_function) {
            (Some(function), _) => {
                format!("{} orders them in a way that clscope does not follow", function.name())
            }
            (None, name) => format!(
                "the program has looked up {}, whose calls clscope cannot see",
                name.as_ref()?
            ),
        };
        let title = "from here on, commands are not checked for order, host memory or mappings";
        out.findings.add(out.scope.place_at(unseen::not_checked(title, reason), call));
        Some(())
    }

    fn add_command(&mut self, call: Call, queue: Id, process: &Process) -> Rc<Enqueued> {
        use Function as F;
        let function = call.function();
        let kind = match function {
            F::EnqueueMarker | F::EnqueueMarkerWithWaitList => Kind::Marker,
            F::EnqueueBarrier | F::EnqueueBarrierWithWaitList | F::EnqueueWaitForEvents => {
                Kind::Barrier
            }
            _ => Kind::Work,
        };
        let name = if function == F::EnqueueWaitForEvents {
            Param::event_list
        } else {
            Param::event_wait_list
        };
        let is_foreign = |event: Handle| match process.objects.get(event) {
            Some(event) => {
                event.made.function != F::CreateUserEvent
                    && event.made.function.event_position().is_none()
            }
            None => true,
        };
        // An event from another API, or from a call that was not seen, may stand for anything.
        if call.list(name).any(is_foreign) {
            self.forget_pending();
        }
        let wait_list = Vec::from_iter(call.list(name).filter_map(|event| event.id));
        let event = function.event_position().and_then(|_| call.handle(Param::event)?.id);
        let mut offset = [0; 3];
        offset
            .iter_mut()
            .zip(call.array(Param::global_work_offset).unwrap_or_default())
            .for_each(|(to, from)| *to = *from);
        let (command, stack) = (self.commands.next(), process.stack(call));
        let kernel = function.is_launch().then(|| self.programs.launched(call, process)).flatten();
        let progress = Cell::new(
            call.attachment().map_or(Launch::Unfollowed, |LaunchHeld(it)| Launch::Held(it)),
        );
        let by =
            Rc::new(Enqueued { command, function, stack, queue, event, kernel, offset, progress });
        if let Some(LaunchFollowed(number)) = call.attachment() {
            self.progress.follow(number, &by);
        }
        self.commands.enqueue(queue, kind, &wait_list, event, Rc::clone(&by));
        by
    }

    /// Takes in a command whose arguments do not show what it touches.
    fn other_command(&mut self, call: Call, by: &Rc<Enqueued>, out: &mut Reporter) -> Option<()> {
        match call.function() {
            Function::EnqueueUnmapMemObject => {
                let space = self.layout.space_of(call.handle(Param::memobj)?.id?)?;
                self.unmap(space, call.word(Param::mapped_ptr)?, by, out)?;
            }
            Function::EnqueueSVMUnmap => {
                let pointer = call.word(Param::svm_ptr)?;
                self.unmap(self.layout.space_at(pointer), pointer, by, out)?;
            }
            function if function.frees_memory() => {
                call.array(Param::svm_pointers)?.iter().for_each(|&it| self.drop_allocation(it));
            }
            Function::EnqueueMigrateMemObjects => {}
            _ => {
                let spaces =
                    call.given().filter_map(|given| self.layout.space_of(given.handle.id?));
                spaces.for_each(|space| self.unwritten.write_all(space));
            }
        }
        Some(())
    }

    fn unmap(
        &mut self,
        space: Space,
        pointer: u64,
        by: &Rc<Enqueued>,
        out: &mut Reporter,
    ) -> Option<()> {
        let mapping =
            self.mappings.unmap(space, pointer, by, out).filter(|_| self.unseen_order.is_none())?;
        let access = Access { by: Rc::clone(by), ..mapping.access };
        // A transfer may have the mapping for its side in the host's memory.
        if let Some(region) = mapping.host.filter(|region| !self.layout.is_shared(region)) {
            let host = Access {
                space: Space::Host,
                object: None,
                region,
                mode: Mode::Write,
                by: Rc::clone(by),
            };
            self.races.check(&host, &mut self.commands, out);
        }
        // That of a mapping for reading moves no data.
        if access.mode == Mode::Write {
            self.races.check(&access, &mut self.commands, out);
            self.races.record(access, &self.commands, &out.scope.process.objects);
        }
        Some(())
    }

    /// Follows a transfer's source, unless a command may still change it with the program's consent.
    fn watch_source(&mut self, call: Call, source: &Access) -> Option<()> {
        let watch = call.attachment::<HostMemory>()?.watch?;
        let is_filling = |it: &Access| it.mode == Mode::Write && it.region.is_near(&source.region);
        let is_unsettled = self.layout.is_shared(&source.region)
            || self.races.pending(Space::Host, &self.commands).any(is_filling)
            || self.mappings.is_filling(&source.region, &self.commands);
        (!is_unsettled).then(|| self.sources.add(watch, source.clone()))
    }
}
