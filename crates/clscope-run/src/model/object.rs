//! One object of a process: where it came from, what it belongs to, and where it was released.

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use clscope_protocol::Id;
use clscope_spec::ErrorCode;
use clscope_spec::function::Function;

use crate::symbols::Stack;

/// A call, as later messages refer back to it.
#[derive(Clone)]
pub(crate) struct CallOrigin {
    pub(crate) function: Function,
    pub(crate) code: ErrorCode,
    pub(crate) stack: Stack,
}

/// A command, by its rank on its queue.
#[derive(Clone, Copy)]
pub(super) struct CommandId {
    pub(super) queue: Id,
    pub(super) rank: u64,
}

pub(crate) struct Object {
    pub(crate) id: Id,
    pub(crate) address: u64,
    /// The references that the program holds. Platforms and root devices stay at one.
    pub(crate) references: u64,
    /// How many of those it has tried to release, and `--fail` has not let it.
    pub(crate) withheld: u64,
    pub(crate) made: CallOrigin,
    /// The call that took the last reference.
    pub(crate) released: Option<CallOrigin>,
    /// The driver is known to have destroyed it.
    pub(crate) is_destroyed: bool,
    /// A query has returned it or a callback will get it, so it may be used without a reference.
    pub(crate) is_borrowed: bool,
    pub(crate) context: Option<Id>,
    /// A kernel's program, an event's queue, or the memory that a sub-buffer or image lies over.
    pub(crate) parent: Option<Id>,
    /// The objects that it owns, and that are [needed](Object::is_needed).
    pub(crate) children: BTreeSet<Id>,
    /// The address of a queue's device.
    pub(crate) device: Option<u64>,
    /// The device memory that it has for itself.
    pub(crate) bytes: u64,
    /// It is memory that was made with `CL_MEM_READ_ONLY`.
    pub(crate) is_read_only: bool,
    /// The size of an image's pixel.
    pub(crate) pixel_bytes: Option<u64>,
    /// A kernel's name.
    pub(crate) name: Option<Rc<str>>,
    /// How often a program has been built.
    pub(crate) builds: u32,
    /// A program's latest build, if that failed.
    pub(crate) failed_build: Option<CallOrigin>,
    /// Each pointer that mapping has returned, with how many times it has yet to be unmapped.
    pub(crate) mappings: BTreeMap<u64, usize>,
    /// An event's own command.
    pub(super) command: Option<CommandId>,
    /// The latest command on each queue that needs it.
    pub(super) uses: Vec<CommandId>,
}

impl Object {
    pub(super) fn new(id: Id, address: u64, made: CallOrigin) -> Self {
        Self {
            id,
            address,
            references: 0,
            withheld: 0,
            made,
            released: None,
            is_destroyed: false,
            is_borrowed: false,
            context: None,
            parent: None,
            children: BTreeSet::new(),
            device: None,
            bytes: 0,
            is_read_only: false,
            pixel_bytes: None,
            name: None,
            builds: 0,
            failed_build: None,
            mappings: BTreeMap::new(),
            command: None,
            uses: Vec::new(),
        }
    }

    pub(crate) fn is_live_memory(&self) -> bool {
        self.references > 0 && self.id.kind().is_memory()
    }

    /// The object that cannot be destroyed before this one is.
    pub(super) fn owner(&self) -> Option<Id> {
        self.parent.or(self.context)
    }

    /// Whether the program holds it, or holds something that was made from it.
    pub(crate) fn is_needed(&self) -> bool {
        self.references > 0 || !self.children.is_empty()
    }

    /// Whether a call that does not wait has ever put it in a command.
    pub(crate) fn was_enqueued(&self) -> bool {
        !self.uses.is_empty()
    }
}
