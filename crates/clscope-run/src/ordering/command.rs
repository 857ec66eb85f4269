//! A command as findings name it, and one of its accesses to memory.

use std::cell::Cell;
use std::fmt;
use std::rc::Rc;
use std::time::Instant;

use clscope_protocol::{Id, Region};
use clscope_report::{Related, Severity};
use clscope_sanitize::{Effect, ParameterEffect};
use clscope_spec::function::Function;

use super::happens_before::{Command, HappensBefore};
use super::kernels::Kernel;
use crate::symbols::{Stack, Symbols};

/// The pending commands of a process, and their order.
pub(super) type Commands = HappensBefore<Rc<Enqueued>>;

/// The call that has enqueued a command.
pub(super) struct Enqueued {
    pub(super) command: Command,
    pub(super) function: Function,
    pub(super) stack: Stack,
    pub(super) queue: Id,
    pub(super) event: Option<Id>,
    pub(super) kernel: Option<Kernel>,
    /// A launch's global offset.
    pub(super) offset: [u64; 3],
    pub(super) progress: Cell<Launch>,
}

/// What the driver has really done with a launch, and since when.
#[derive(Clone, Copy)]
pub(super) enum Launch {
    Unfollowed,
    /// Only the steps of a wait tell, by this number.
    Held(u64),
    Unfinished(Instant),
    Ended(Instant),
}

impl Enqueued {
    /// Its place, under a label.
    pub(super) fn related(&self, label: String, symbols: &Symbols) -> Related {
        related(label, &self.stack, symbols)
    }
}

pub(super) fn related(label: String, stack: &Stack, symbols: &Symbols) -> Related {
    Related { label, location: symbols.locate(stack), ..Related::default() }
}

/// A note for each place, which is how printers come to show it.
pub(super) fn place_notes(places: &[Related]) -> Vec<String> {
    let note = |it: &Related| Some(format!("{} at {}", it.label, it.location.as_ref()?));
    places.iter().filter_map(note).collect()
}

/// As in ``kernel `blur` `` or `clEnqueueReadBuffer`.
impl fmt::Display for Enqueued {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.kernel {
            Some(kernel) => write!(f, "kernel `{}`", kernel.name),
            None => f.write_str(self.function.name()),
        }
    }
}

/// The memory in which an access lies. No byte is in two.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Space {
    /// A buffer or an image that lies over no other. Regions count from its start.
    Object(Id),
    /// The shared virtual or unified memory that starts at this address. Regions are addresses.
    Allocation(u64),
    /// The rest of the program's memory.
    Host,
}

/// How a command comes to touch memory.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Mode {
    Read,
    Write,
    /// As a kernel's argument, which may touch any part of the region. `allowed` is what the memory's
    /// flags leave it to do.
    Argument {
        index: u32,
        allowed: Effect,
    },
}

#[derive(Clone)]
pub(super) struct Access {
    pub(super) by: Rc<Enqueued>,
    pub(super) space: Space,
    /// The object that the call has named.
    pub(super) object: Option<Id>,
    pub(super) region: Region,
    pub(super) mode: Mode,
}

impl Access {
    /// Whether that is certain without a look at a kernel's source.
    pub(super) fn only_reads(&self) -> bool {
        match self.mode {
            Mode::Argument { allowed: Effect::Reads, .. } | Mode::Read => true,
            Mode::Write => false,
            Mode::Argument { .. } => {
                self.by.kernel.as_ref().is_some_and(Kernel::is_analysed) && !self.may_write()
            }
        }
    }

    pub(super) fn may_write(&self) -> bool {
        matches!(self.effect(), Effect::Writes | Effect::Unknown)
    }

    /// Whether a kernel's source proves that it leaves this argument as it is.
    pub(super) fn is_left_unwritten(&self) -> bool {
        let is_candidate =
            matches!(self.mode, Mode::Argument { allowed, .. } if allowed != Effect::Writes);
        is_candidate
            && self.parameter().flatten().is_some_and(|it| {
                !it.is_guessed && matches!(it.effect, Effect::None | Effect::Reads)
            })
    }

    pub(super) fn is_argument(&self) -> bool {
        matches!(self.mode, Mode::Argument { .. })
    }

    /// This may read a kernel's source.
    pub(super) fn effect(&self) -> Effect {
        match self.mode {
            Mode::Read => Effect::Reads,
            Mode::Write => Effect::Writes,
            Mode::Argument { allowed, .. } => match self.parameter() {
                None => allowed,
                Some(None) => Effect::None,
                Some(Some(ParameterEffect { effect: Effect::Unknown, .. })) => allowed,
                Some(Some(parameter)) => parameter.effect,
            },
        }
    }

    /// None if the kernel is not understood. The inner one is none for a number that looks like a handle.
    fn parameter(&self) -> Option<Option<&ParameterEffect>> {
        let Mode::Argument { index, .. } = self.mode else { return None };
        Some(self.by.kernel.as_ref()?.parameters()?.iter().find(|it| it.index == u64::from(index)))
    }

    /// Whether it would take part in each conflict that an earlier access would.
    pub(super) fn repeats(&self, earlier: &Self) -> bool {
        (self.mode, self.region) == (earlier.mode, earlier.region)
            && self.by.kernel == earlier.by.kernel
    }

    /// As in `buffer#2`.
    pub(super) fn memory(&self) -> String {
        match (self.object, self.space) {
            (Some(object), _) => object.to_string(),
            (None, Space::Host) => "host memory".to_owned(),
            (None, _) => "shared memory".to_owned(),
        }
    }

    /// As in ``kernel `blur` reads buffer#2 through `src` ``.
    pub(super) fn describe(&self) -> String {
        let verb = match (self.by.function, self.effect()) {
            (Function::EnqueueUnmapMemObject | Function::EnqueueSVMUnmap, _) => "unmaps",
            (_, Effect::Writes) => "writes",
            (_, Effect::Unknown) => "may write",
            _ => "reads",
        };
        let through = match (self.mode, self.parameter().flatten()) {
            (_, Some(parameter)) => format!(" through `{}`", parameter.name),
            (Mode::Argument { index, .. }, None) => format!(" through argument {index}"),
            _ => String::new(),
        };
        format!("{} {verb} {}{through}", self.by, self.memory())
    }
}

/// How certain it is that two accesses conflict, if nothing keeps them apart in time.
pub(super) struct Conflict {
    pub(super) severity: Severity,
    /// What is not known.
    pub(super) doubts: Vec<String>,
    /// The first byte that both may touch.
    pub(super) byte: u64,
}

impl Conflict {
    /// Returns none if they have no byte in common, or neither writes.
    pub(super) fn between(one: &Access, other: &Access) -> Option<Self> {
        let byte = one.region.first_shared(&other.region)?;
        let effects = [one, other].map(Access::effect);
        if effects.contains(&Effect::None) || effects == [Effect::Reads; 2] {
            return None;
        }
        let mut doubts = Vec::new();
        // A kernel that touches any of its argument meets a transfer of all of it.
        let is_met = |kernel: &Access, other: &Access| {
            !kernel.is_argument() || (!other.is_argument() && other.region.covers(&kernel.region))
        };
        let range = if is_met(one, other) && is_met(other, one) {
            Severity::Error
        } else {
            doubts.push(
                "which bytes a kernel touches is not known, so this is harmless if they keep to different ones"
                    .to_owned(),
            );
            // These are the usual ways to share out one buffer.
            let is_split = one.is_argument() != other.is_argument()
                || one.by.offset != other.by.offset
                || (one.object.is_none() && one.region != other.region);
            if is_split { Severity::Note } else { Severity::Warning }
        };
        let is_written = effects.contains(&Effect::Writes);
        if !is_written {
            let unknown = if effects[0] == Effect::Unknown { one } else { other };
            doubts.push(format!(
                "whether {} writes it is not known, so this is harmless if it only reads",
                unknown.by
            ));
        }
        let severity = match range {
            _ if is_written => range,
            Severity::Error => Severity::Warning,
            _ => Severity::Note,
        };
        Some(Self { severity, doubts, byte })
    }
}
