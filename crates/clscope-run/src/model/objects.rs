//! Each object of a process: where it came from, what it belongs to, and where it was released.

use std::collections::{HashMap, VecDeque};
use std::iter;
use std::rc::Rc;

use clscope_protocol::{Handle, Id};
use clscope_spec::function::Function;
use clscope_spec::function::ObjectKind;
use clscope_spec::info::kernel;
use clscope_spec::value::Kind as ValueKind;

use super::Past;
use super::queues::Ticket;
use crate::call::Call;
use crate::driver::{self, Driver};
use crate::image::Shape;

/// How many objects are remembered after their address has gone to another.
const MOST_DISPLACED: usize = 4096;

pub(crate) struct Object {
    pub(crate) id: Id,
    /// The references that the program holds. Platforms and root devices stay at one.
    pub(crate) references: u64,
    /// How many of those it has tried to release, and `--fail` has not let it.
    pub(crate) withheld: u64,
    pub(crate) made: Past,
    /// The call that took the last reference.
    pub(crate) released: Option<Past>,
    pub(crate) context: Option<Id>,
    /// A kernel's program, an event's queue, or the memory that a sub-buffer or image lies over.
    pub(crate) parent: Option<Id>,
    /// The device memory that it has for itself.
    pub(crate) bytes: u64,
    /// The size of an image's pixel.
    pub(crate) pixel_bytes: Option<u64>,
    /// A kernel's name.
    pub(crate) name: Option<Rc<str>>,
    /// How often a program has been built.
    pub(crate) builds: u32,
    /// A program's latest build, if that failed.
    pub(crate) failed_build: Option<Past>,
    /// The pointers that mapping has given, and that have not been unmapped.
    pub(crate) mappings: Vec<u64>,
    /// An event's callback may use it after the program has released it.
    pub(crate) has_callback: bool,
    /// An event's own command.
    pub(super) function: Option<Ticket>,
    /// The latest command on each queue that needs it.
    pub(super) uses: Vec<Ticket>,
}

impl Object {
    pub(crate) fn is_live_memory(&self) -> bool {
        self.references > 0 && self.id.kind().is_memory()
    }
}

#[derive(Default)]
pub(crate) struct Objects {
    by_id: HashMap<Id, Object>,
    by_address: HashMap<u64, Id>,
    displaced: VecDeque<Id>,
    /// For each handle that a query has given, the object that was asked.
    named_by: HashMap<u64, Option<Id>>,
    live_bytes: u64,
}

impl Objects {
    /// None for an object that a forked process has inherited, or that came from a query.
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

    /// Whether a query has given this handle, and if so the object that was asked.
    pub(crate) fn named_by(&self, address: u64) -> Option<Option<&Object>> {
        self.named_by.get(&address).map(|asked| self.by_id((*asked)?))
    }

    /// All that an object keeps in being.
    pub(super) fn ancestors(&self, object: &Object) -> impl Iterator<Item = Id> {
        iter::successors(object.parent, |&id| self.by_id(id)?.parent).chain(object.context)
    }

    pub(super) fn receive(&mut self, handle: Handle, call: Call, made: Past, driver: &Driver) {
        let Some(id) = handle.id else { return };
        if let Some(known) = self.by_id.get_mut(&id) {
            known.references += u64::from(call.function().gives_references());
            return;
        }
        let source = source(call, id.kind()).and_then(|source| self.get(source));
        let (parent, name) = match (call.function(), source) {
            (Function::CloneKernel, Some(original)) => (original.parent, original.name.clone()),
            _ => (source.map(|source| source.id), kernel_name(handle, call, driver)),
        };
        let context = call.handle("context").and_then(|context| context.id);
        let object = Object {
            id,
            references: 1,
            withheld: 0,
            made,
            released: None,
            context: context.or_else(|| source?.context),
            parent,
            bytes: if parent.is_none() { bytes(call) } else { 0 },
            pixel_bytes: pixel_bytes(call),
            name,
            builds: 0,
            failed_build: None,
            mappings: Vec::new(),
            has_callback: false,
            function: None,
            uses: Vec::new(),
        };
        self.live_bytes = self.live_bytes.saturating_add(object.bytes);
        self.by_id.insert(id, object);
        self.named_by.remove(&handle.address);
        if let Some(previous) = self.by_address.insert(handle.address, id) {
            self.displace(previous);
        }
    }

    /// The driver has reused the object's address, so it is gone whatever we had thought.
    fn displace(&mut self, id: Id) {
        if let Some(object) = self.by_id.get_mut(&id) {
            if object.references > 0 {
                self.live_bytes = self.live_bytes.saturating_sub(object.bytes);
            }
            (object.references, object.has_callback) = (0, false);
            object.uses.clear();
        }
        self.displaced.push_back(id);
        if self.displaced.len() > MOST_DISPLACED {
            self.displaced.pop_front().and_then(|oldest| self.by_id.remove(&oldest));
        }
    }

    /// The only argument of a retain or a release, if it has a reference count.
    fn counted(&mut self, call: Call) -> Option<&mut Object> {
        let object = self.get_mut(call.given().next()?.handle)?;
        object.made.function.gives_references().then_some(object)
    }

    pub(super) fn release(&mut self, call: Call, past: Past) {
        let Some(object) = self.counted(call) else { return };
        let freed = if object.references == 1 { object.bytes } else { 0 };
        object.references = object.references.saturating_sub(1);
        if object.references == 0 {
            object.released = Some(past);
        }
        self.live_bytes = self.live_bytes.saturating_sub(freed);
    }

    pub(super) fn withhold_release(&mut self, call: Call) {
        if let Some(object) = self.counted(call) {
            object.withheld += 1;
        }
    }

    fn retain(&mut self, call: Call) {
        let Some(object) = self.counted(call) else { return };
        let regained = if object.references == 0 { object.bytes } else { 0 };
        object.references += 1;
        self.live_bytes = self.live_bytes.saturating_add(regained);
    }

    pub(super) fn fail_build(&mut self, call: Call, past: Past) {
        let program = call.handle("program").or_else(|| call.received().next());
        if let Some(program) = program.and_then(|program| self.get_mut(program)) {
            program.failed_build = Some(past);
        }
    }

    /// Takes in any other successful call.
    pub(super) fn update(&mut self, call: Call) -> Option<()> {
        match call.function() {
            Function::BuildProgram | Function::CompileProgram => {
                let program = self.get_mut(call.handle("program")?)?;
                program.builds += 1;
                program.failed_build = None;
            }
            Function::EnqueueMapBuffer | Function::EnqueueMapImage => {
                let memory = self.get_mut(call.given().nth(1)?.handle)?;
                memory.mappings.push(call.header.outcome.value);
            }
            Function::EnqueueUnmapMemObject => {
                let mappings = &mut self.get_mut(call.handle("memobj")?)?.mappings;
                let pointer = call.word("mapped_ptr")?;
                mappings.swap_remove(mappings.iter().position(|&mapped| mapped == pointer)?);
            }
            Function::SetEventCallback => self.get_mut(call.handle("event")?)?.has_callback = true,
            function if function.is_retain() => self.retain(call),
            _ => self.note_answer(call)?,
        }
        Some(())
    }

    fn note_answer(&mut self, call: Call) -> Option<()> {
        let answer = call.data("param_value")?;
        let kind = call.property()?.kind();
        if let ValueKind::Handle(_) | ValueKind::List(ValueKind::Handle(_)) = kind {
            let asked = call.given().next()?.handle.id;
            self.named_by.extend(driver::words(answer).into_iter().map(|address| (address, asked)));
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
        Function::CreateKernel => call.text("kernel_name").map(Rc::from),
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
        ObjectKind::Buffer => call.word("size"),
        ObjectKind::Image => {
            Some(Shape::asked_by(call)?.pixels().saturating_mul(pixel_bytes(call)?))
        }
        ObjectKind::Pipe => Some(call.word("pipe_packet_size")? * call.word("pipe_max_packets")?),
        _ => None,
    };
    size().unwrap_or(0)
}
