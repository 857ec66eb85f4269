//! The objects of a process. No call costs more for there being many, and those that the program
//! has released take a bounded amount of memory.

use std::collections::{self, VecDeque};
use std::hash::BuildHasher;
use std::iter;
use std::rc::Rc;

use clscope_protocol::{Handle, Id};
use clscope_spec::flags::MemFlags;
use clscope_spec::function::{Function, ObjectKind, Param};
use clscope_spec::info::kernel;
use clscope_spec::value::Kind as ValueKind;
use foldhash::{HashMap, HashSet};

use super::object::{CallOrigin, Object};
use crate::call::Call;
use crate::driver::{self, Driver};
use crate::image::Shape;

/// How many objects of each kind are remembered once they are no longer needed.
const MOST_RELEASED: usize = 4096;

#[derive(Default)]
pub(crate) struct Objects {
    by_id: HashMap<Id, Object>,
    by_address: HashMap<u64, Id>,
    /// By kind, oldest first, so that a stream of events does not push out a buffer's history.
    released: [VecDeque<Id>; ObjectKind::ALL.len()],
    /// The addresses that queries have returned, of objects whose making was not seen.
    queried: HashSet<u64>,
    /// The address of the first platform or device, which lives as long as the process.
    permanent: Option<u64>,
    live_bytes: u64,
}

impl Objects {
    /// None for an object that a forked process has inherited, that came from a query, or that was
    /// released long ago.
    pub(crate) fn get(&self, handle: Handle) -> Option<&Object> {
        self.by_id(handle.id?)
    }

    pub(crate) fn by_id(&self, id: Id) -> Option<&Object> {
        self.by_id.get(&id)
    }

    pub(super) fn get_mut(&mut self, handle: Handle) -> Option<&mut Object> {
        self.by_id.get_mut(&handle.id?)
    }

    /// The address, with the id of its latest object.
    pub(crate) fn identify(&self, address: u64) -> Handle {
        Handle { address, id: self.by_address.get(&address).copied() }
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = &Object> {
        self.by_id.values()
    }

    /// The bytes of the memory objects that the program holds.
    pub(crate) fn live_bytes(&self) -> u64 {
        self.live_bytes
    }

    pub(crate) fn kernel_name(&self, kernel: Handle) -> Option<&Rc<str>> {
        self.get(kernel)?.name.as_ref()
    }

    /// Whether a query has returned this address.
    pub(crate) fn was_queried(&self, address: u64) -> bool {
        let known = self.get(self.identify(address));
        self.queried.contains(&address) || known.is_some_and(|object| object.is_borrowed)
    }

    /// Whether an id of this kind that is not known may be that of a released object.
    pub(crate) fn has_forgotten(&self, kind: ObjectKind) -> bool {
        self.released[kind as usize].len() == MOST_RELEASED
    }

    /// Drops the entries of forgotten objects from a table, if it would otherwise have to grow.
    pub(crate) fn prune<T>(&self, table: &mut collections::HashMap<Id, T, impl BuildHasher>) {
        if table.len() == table.capacity() {
            table.retain(|id, _| self.by_id.contains_key(id) || !self.has_forgotten(id.kind()));
            table.reserve(table.len());
        }
    }

    /// The address of an object that is certain to exist.
    pub(crate) fn permanent(&self) -> Option<u64> {
        self.permanent
    }

    /// An object that the program holds, and that was made from this one.
    pub(crate) fn descendant<'a>(&'a self, object: &'a Object) -> Option<&'a Object> {
        let child = |object: &&Object| self.by_id(*object.children.first()?);
        iter::successors(Some(object), child).skip(1).find(|child| child.references > 0)
    }

    pub(super) fn receive(
        &mut self,
        handle: Handle,
        call: Call,
        made: CallOrigin,
        driver: &Driver,
    ) {
        let Some(id) = handle.id else { return };
        if let Some(known) = self.by_id.get(&id) {
            return self.count(id, known.references + u64::from(made.function.gives_references()));
        }
        if !made.function.gives_references() {
            self.permanent.get_or_insert(handle.address);
        }
        let source = source(call, id.kind()).and_then(|source| self.get(source));
        let (parent, name) = match (call.function(), source) {
            (Function::CloneKernel, Some(original)) => (original.parent, original.name.clone()),
            _ => (source.map(|source| source.id), kernel_name(handle, call, driver)),
        };
        let context = call.handle(Param::context).and_then(|context| context.id);
        let object = Object {
            context: context.or_else(|| source?.context),
            parent,
            device: call.function().creates_queue().then(|| call.word(Param::device)).flatten(),
            bytes: if parent.is_none() { bytes(call) } else { 0 },
            is_read_only: call.memory_flags().is_some_and(|it| it.contains(MemFlags::READ_ONLY)),
            pixel_bytes: pixel_bytes(call),
            name,
            ..Object::new(id, handle.address, made)
        };
        self.by_id.insert(id, object);
        self.count(id, 1);
        self.queried.remove(&handle.address);
        if let Some(previous) = self.by_address.insert(handle.address, id) {
            self.displace(previous);
        }
    }

    /// The driver has reused the object's address, so it is gone whatever we had thought.
    fn displace(&mut self, id: Id) {
        self.count(id, 0);
        if let Some(object) = self.by_id.get_mut(&id) {
            object.is_destroyed = true;
        }
    }

    /// Sets the number of references that the program holds to an object.
    fn count(&mut self, id: Id, references: u64) {
        let Some(object) = self.by_id.get_mut(&id) else { return };
        let was_needed = object.is_needed();
        self.live_bytes = match (object.references, references) {
            (0, 1..) => self.live_bytes.saturating_add(object.bytes),
            (1.., 0) => self.live_bytes.saturating_sub(object.bytes),
            _ => self.live_bytes,
        };
        object.references = references;
        if object.is_needed() != was_needed {
            self.tell_owners(id, !was_needed);
        }
    }

    /// An object has come to be needed, or has ceased to be. So may its owner, and so on.
    fn tell_owners(&mut self, id: Id, is_needed: bool) {
        let owner = self.by_id(id).and_then(Object::owner);
        if !is_needed {
            self.remember_released(id);
        }
        let Some(owner) = owner.and_then(|owner| self.by_id.get_mut(&owner)) else { return };
        let was_needed = owner.is_needed();
        if is_needed {
            owner.children.insert(id);
        } else {
            owner.children.remove(&id);
        }
        if owner.is_needed() != was_needed {
            let owner = owner.id;
            self.tell_owners(owner, is_needed);
        }
    }

    /// Forgets the oldest of its kind to make room, unless that has been retained again.
    fn remember_released(&mut self, id: Id) {
        let released = &mut self.released[id.kind() as usize];
        let oldest = (released.len() == MOST_RELEASED).then(|| released.pop_front()).flatten();
        released.push_back(id);
        let oldest = oldest.and_then(|oldest| self.by_id(oldest)).filter(|it| !it.is_needed());
        let Some(&Object { id, address, .. }) = oldest else { return };
        self.by_id.remove(&id);
        if self.by_address.get(&address) == Some(&id) {
            self.by_address.remove(&address);
        }
    }

    /// The only argument of a retain or a release, if it has a reference count.
    fn counted(&mut self, call: Call) -> Option<&mut Object> {
        let object = self.get_mut(call.subject()?)?;
        object.made.function.gives_references().then_some(object)
    }

    pub(super) fn release(&mut self, call: Call, origin: CallOrigin) {
        let Some(object) = self.counted(call) else { return };
        if object.references <= 1 {
            object.released = Some(origin);
        }
        let (id, references) = (object.id, object.references);
        self.count(id, references.saturating_sub(1));
    }

    pub(super) fn withhold_release(&mut self, call: Call) {
        if let Some(object) = self.counted(call) {
            object.withheld += 1;
        }
    }

    fn retain(&mut self, call: Call) {
        if let Some(&mut Object { id, references, .. }) = self.counted(call) {
            self.count(id, references + 1);
        }
    }

    pub(super) fn fail_build(&mut self, call: Call, origin: CallOrigin) {
        let program = call.handle(Param::program).or_else(|| call.received().next());
        if let Some(program) = program.and_then(|program| self.get_mut(program)) {
            program.failed_build = Some(origin);
        }
    }

    /// Takes in any other successful call.
    pub(super) fn update(&mut self, call: Call) -> Option<()> {
        match call.function() {
            Function::BuildProgram | Function::CompileProgram => {
                let program = self.get_mut(call.handle(Param::program)?)?;
                program.builds += 1;
                program.failed_build = None;
            }
            Function::EnqueueMapBuffer | Function::EnqueueMapImage => {
                let memory = call.handle(Param::buffer).or_else(|| call.handle(Param::image));
                let memory = self.get_mut(memory?)?;
                *memory.mappings.entry(call.header.outcome.value).or_default() += 1;
            }
            Function::EnqueueUnmapMemObject => {
                let mappings = &mut self.get_mut(call.handle(Param::memobj)?)?.mappings;
                let pointer = call.word(Param::mapped_ptr)?;
                if let count @ 2.. = mappings.remove(&pointer)? {
                    mappings.insert(pointer, count - 1);
                }
            }
            Function::SetEventCallback => {
                self.get_mut(call.handle(Param::event)?)?.is_borrowed = true
            }
            function if function.is_retain() => self.retain(call),
            _ => self.note_answer(call)?,
        }
        Some(())
    }

    fn note_answer(&mut self, call: Call) -> Option<()> {
        let answer = call.data(Param::param_value)?;
        let kind = call.property()?.kind();
        if let ValueKind::Handle(_) | ValueKind::List(ValueKind::Handle(_)) = kind {
            for address in driver::words(answer) {
                match self.get_mut(self.identify(address)) {
                    Some(object) => object.is_borrowed = true,
                    None => _ = self.queried.insert(address),
                }
            }
        }
        Some(())
    }
}

/// The object that a new one of this kind is made from.
fn source(call: Call, kind: ObjectKind) -> Option<Handle> {
    let wanted = match kind {
        ObjectKind::Kernel if call.function() == Function::CloneKernel => ObjectKind::Kernel,
        ObjectKind::Kernel => ObjectKind::Program,
        ObjectKind::Event | ObjectKind::CommandBuffer => ObjectKind::Queue,
        ObjectKind::Buffer | ObjectKind::Image => ObjectKind::Memory,
        _ => return None,
    };
    call.given().find(|given| given.kind == wanted).map(|given| given.handle)
}

fn kernel_name(handle: Handle, call: Call, driver: &Driver) -> Option<Rc<str>> {
    match call.function() {
        Function::CreateKernel => call.text(Param::kernel_name).map(Rc::from),
        Function::CreateKernelsInProgram => {
            driver.get(handle.address, kernel::FunctionName).map(Rc::from)
        }
        _ => None,
    }
}

fn pixel_bytes(call: Call) -> Option<u64> {
    Some(call.format()?.bytes_per_pixel()? as u64)
}

/// The size of the memory object that a call makes, without any padding of the driver's.
fn bytes(call: Call) -> u64 {
    let size = || match call.result_kind()? {
        ObjectKind::Buffer => call.word(Param::size),
        ObjectKind::Image => {
            Some(Shape::asked_by(call)?.pixels().saturating_mul(pixel_bytes(call)?))
        }
        ObjectKind::Pipe => {
            Some(call.word(Param::pipe_packet_size)? * call.word(Param::pipe_max_packets)?)
        }
        _ => None,
    };
    size().unwrap_or(0)
}
