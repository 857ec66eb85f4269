//! What the guard keeps on memory objects.

use std::sync::atomic::{AtomicBool, AtomicU32};
use std::sync::{Arc, OnceLock};

use clscope_protocol::guard::{Obstacle, Unguarded};
use clscope_spec::function::Function;

use super::workarounds::Workarounds;
use crate::call::{ClResult, Context, Mem};
use crate::chain::Owned;
use crate::channel;
use crate::objects::{self, State};
use crate::tracking::{Held, HiddenReference};

/// A buffer as the program asked for it, inside the larger one that the driver has made.
pub(super) struct Padded {
    /// The program's handle, a sub-buffer of `outer`.
    pub(super) inner: Mem,
    pub(super) size: u64,
    pub(super) context: Context,
    pub(super) workarounds: Workarounds,
    /// Where `outer` lies, once an alias has needed that.
    pub(super) address: OnceLock<ClResult<u64>>,
    /// How many sub-buffers the program has made of it.
    pub(super) sub_buffers: AtomicU32,
    /// An alias of `outer` with its reference to the context, once those are many.
    pub(super) outer_alias: OnceLock<(Option<HiddenReference>, Owned<Mem>)>,
    /// Whether launches still check the padding.
    pub(super) is_checked: AtomicBool,
    /// The second buffer's reference to the context, if the driver shows it.
    pub(super) _context_reference: Option<HiddenReference>,
    /// Ours, with the padding. The host may always read and write it.
    pub(super) outer: Owned<Mem>,
}

impl Padded {
    /// The buffer through which transfers reach all the memory, with the padding.
    pub(super) fn for_transfers(&self) -> Mem {
        self.outer_alias.get().map_or(&self.outer, |(_, alias)| alias).handle()
    }
}

/// The state of a padded buffer, or of a sub-buffer that the program has made of one.
pub(super) struct View {
    /// The program's handle.
    pub(super) handle: Mem,
    pub(super) padded: Arc<Padded>,
    /// Where it starts in the program's buffer.
    pub(super) origin: u64,
    pub(super) size: u64,
    /// Its `CL_MEM_HOST_*` flags.
    pub(super) host_access: u64,
    /// Another device may be using the rest of the buffer, so the outer one must be left alone.
    pub(super) is_isolated: bool,
}

impl State for View {}

impl View {
    pub(super) fn of(handle: Mem) -> Option<Arc<Self>> {
        objects::get(handle)
    }

    pub(super) fn is_whole(&self) -> bool {
        self.handle == self.padded.inner
    }
}

/// The state of a sub-buffer or an image that the program has made of a [`View`]. It keeps that
/// alive, as the driver would have.
pub(super) struct Parent(pub(super) Held<Mem>);

impl State for Parent {}

impl Parent {
    pub(super) fn of(handle: Mem) -> Option<Mem> {
        objects::with(handle, |Self(parent): &mut Self| parent.handle())
    }
}

pub(super) fn report_unguarded(obstacle: Obstacle, function: Function) {
    if !channel::is_supervisors_call() {
        channel::send(&Unguarded { obstacle, function, stack: channel::stack() });
    }
}
