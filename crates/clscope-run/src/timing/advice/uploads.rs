//! `repeated-upload`: bytes go to the device although an earlier upload of them is still there, or
//! was released unchanged.
//!
//! Memory counts as changed by any command that may have written it. A kernel is cleared of that by
//! `CL_MEM_READ_ONLY`, or, where the checks tell its arguments, by its source.

use std::ops::Range;

use clscope_protocol::Id;
use clscope_protocol::checks::Binding;
use clscope_protocol::timing::{self, ContentHash};
use clscope_sanitize::Effect;
use clscope_spec::function::{Function, Param};
use clscope_spec::text::{bytes, counted};
use foldhash::HashMap;

use super::super::work::Work;
use super::allocations::released;
use super::{CallSite, CallSites, Execution, Loss, Measured, Rule, TimedCall, advice};
use crate::call::Call;
use crate::model::Objects;
use crate::ordering::Programs;
use crate::profile::Route;

/// A process's oldest upload is forgotten beyond so many.
const MOST_UPLOADS: usize = 64;
/// A driver that gives no times would leave every ticket behind.
const MOST_TICKETS: usize = 1 << 16;
const EVERYTHING: Range<u64> = 0..u64::MAX;

type Key = (CallSite, Function);

/// An upload whose bytes are still as they were.
struct Upload {
    hash: u64,
    context: Option<Id>,
    memory: Id,
    /// The object that `memory` lies over, or else itself.
    root: Id,
    /// The bytes of `root` among which it lies.
    range: Range<u64>,
    /// The origin, the size and the pitches of a rectangle.
    rectangle: Vec<u64>,
    /// Kernels may not write `root`.
    is_read_only: bool,
    is_released: bool,
}

#[derive(Default)]
struct Process {
    /// The oldest first.
    uploads: Vec<Upload>,
    programs: Programs,
    /// The repeats that have no time yet.
    tickets: HashMap<u64, Key>,
}

#[derive(Default)]
struct Repeats {
    count: u64,
    bytes: u64,
    ns: u64,
}

#[derive(Default)]
pub(super) struct RepeatedUploads {
    processes: HashMap<u32, Process>,
    repeats: HashMap<Key, Repeats>,
}

fn root(mut id: Id, objects: &Objects) -> Id {
    while let Some(parent) = objects.by_id(id).and_then(|object| object.parent) {
        id = parent;
    }
    id
}

/// The bytes of `root` that a command may write through `memory`.
fn range(call: Call, memory: Id, root: Id) -> Range<u64> {
    let linear = call.word(Param::offset).zip(call.word(Param::size)).filter(|_| memory == root);
    linear.map_or(EVERYTHING, |(offset, size)| offset..offset.saturating_add(size))
}

impl Upload {
    fn of(TimedCall { call, scope, .. }: &TimedCall) -> Option<Self> {
        let ContentHash(hash) = call.attachment()?;
        let target = call.handle(Param::buffer).or_else(|| call.handle(Param::image));
        let object = scope.process.objects.get(target.or_else(|| call.received().next())?)?;
        let memory = Some(object.id).filter(|id| id.kind().is_memory())?;
        let root = root(memory, &scope.process.objects);
        let triples =
            [Param::origin, Param::buffer_origin, Param::region].map(|it| call.triple(it));
        let pitches = [Param::buffer_row_pitch, Param::buffer_slice_pitch, Param::offset];
        let pitches = pitches.into_iter().filter_map(|name| call.word(name));
        Some(Self {
            hash,
            context: object.context,
            memory,
            root,
            range: range(*call, memory, root),
            rectangle: triples.into_iter().flatten().flatten().chain(pitches).collect(),
            is_read_only: scope.process.objects.by_id(root).is_some_and(|it| it.is_read_only),
            is_released: false,
        })
    }

    /// Whether it would do in the place of a later one.
    fn could_serve(&self, later: &Self) -> bool {
        let is_same_place = (self.memory, &self.rectangle) == (later.memory, &later.rectangle);
        (self.hash, self.context) == (later.hash, later.context)
            && (self.is_released || is_same_place)
    }
}

impl Process {
    /// Forgets the uploads that a command may have changed.
    fn overwrite(&mut self, timed: &TimedCall, work: &Work) {
        let (call, objects) = (timed.call, &timed.scope.process.objects);
        match work {
            Work::Kernel { .. } => return self.launch(timed),
            Work::Transfer { route: Route::DeviceToHost, .. } => return,
            _ if call.function() == Function::EnqueueCommandBufferKHR => return self.launch(timed),
            _ => {}
        }
        let sources = [Param::src_buffer, Param::src_image].map(|it| call.function().position(it));
        let targets = call.given().filter(|it| !sources.contains(&Some(it.parameter)));
        for memory in targets.filter_map(|it| it.handle.id).filter(|id| id.kind().is_memory()) {
            let root = root(memory, objects);
            let written = range(call, memory, root);
            let is_apart = |it: &Range<u64>| it.end <= written.start || written.end <= it.start;
            self.uploads.retain(|upload| upload.root != root || is_apart(&upload.range));
        }
    }

    fn launch(&mut self, TimedCall { call, scope, .. }: &TimedCall) {
        let objects = &scope.process.objects;
        let kernel = self.programs.launched(*call, scope.process);
        let only_reads = |index: u64| {
            let parameters = kernel.as_ref().and_then(|kernel| kernel.parameters());
            let parameter = parameters.into_iter().flatten().find(|it| it.index == index);
            parameter.is_some_and(|it| matches!(it.effect, Effect::None | Effect::Reads))
        };
        let may_write = |upload: &Upload| {
            let leads_to_it = |argument: Binding| {
                argument.object().is_some_and(|id| root(id, objects) == upload.root)
            };
            let mut arguments = (0..).zip(call.bindings());
            !call.has_bindings()
                || arguments.any(|(index, it)| leads_to_it(it) && !only_reads(index))
        };
        let is_safe = |it: &Upload| it.is_released || it.is_read_only;
        self.uploads.retain(|upload| is_safe(upload) || !may_write(upload));
    }

    /// Takes in a call that enqueues no work.
    fn other(&mut self, timed: &TimedCall) -> Option<()> {
        let (call, process) = (timed.call, timed.scope.process);
        if matches!(call.function(), Function::CreateProgramWithSource | Function::BuildProgram) {
            return self.programs.update(call, process);
        }

        let id = released(timed).and_then(|_| call.subject()?.id)?;
        let is_gone = process.objects.by_id(id).is_some_and(|object| !object.is_needed());
        let own = self.uploads.iter_mut().filter(|upload| upload.root == id);
        own.for_each(|upload| upload.is_released = is_gone);
        Some(())
    }
}

impl Rule for RepeatedUploads {
    fn least_count(&self) -> u64 {
        3
    }

    fn call(&mut self, timed: &TimedCall, sites: &mut CallSites) {
        let (call, process) = (timed.call, self.processes.entry(timed.process()).or_default());
        let upload = Upload::of(timed);
        let serves = |it: &Upload| upload.as_ref().is_some_and(|later| it.could_serve(later));
        let earlier = process.uploads.iter().position(serves).map(|at| process.uploads.remove(at));
        match timed.command {
            Some(command) if !process.uploads.is_empty() => process.overwrite(timed, &command.work),
            Some(_) => {}
            None => _ = process.other(timed),
        }
        let Some(upload) = upload else { return };
        if process.uploads.len() == MOST_UPLOADS {
            process.uploads.remove(0);
        }
        process.uploads.push(upload);
        if earlier.is_none() {
            return;
        }
        let key = (timed.site(sites), call.function());
        let (size, ns) = match timed.command.map(|command| &command.work) {
            Some(&Work::Transfer { bytes, .. }) => (bytes, 0),
            _ => (call.word(Param::size).unwrap_or(0), timed.span.duration()),
        };
        let all = self.repeats.entry(key).or_default();
        *all = Repeats { count: all.count + 1, bytes: all.bytes + size, ns: all.ns + ns };
        if let Some(timing::Enqueued(ticket)) = call.attachment()
            && process.tickets.len() < MOST_TICKETS
        {
            process.tickets.insert(ticket, key);
        }
    }

    fn execution(&mut self, execution: &Execution, process: u32) {
        let tickets = self.processes.get_mut(&process).map(|process| &mut process.tickets);
        if let Some(key) = tickets.and_then(|tickets| tickets.remove(&execution.ticket)) {
            self.repeats.entry(key).or_default().ns += execution.device_ns();
        }
    }

    fn forget(&mut self, process: u32) {
        self.processes.remove(&process);
    }

    fn losses(&self, _: Measured) -> Vec<Loss> {
        let loss = |(&(site, function), repeats): (&Key, &Repeats)| {
            let &Repeats { count, ns, .. } = repeats;
            let (times, size) = (counted(count, "time"), bytes(repeats.bytes / count));
            let name = function.name();
            let message = format!("{name} sends {size} that the device has had already, {times}");
            let fix = "upload once and keep the memory, and upload again only what has changed";
            let title = "the same bytes are uploaded again";
            let finding = advice("repeated-upload", title, function, message).fix(fix);
            Loss { site, count, ns, accuracy: "about", finding }
        };
        self.repeats.iter().map(loss).collect()
    }
}
