//! What is kept on each kernel.

use std::sync::atomic::AtomicBool;
use std::sync::{Arc, Mutex};

use clscope_protocol::CallResult;
use clscope_protocol::sanitize::{Descriptor, Interface, Sanitize, SanitizerNote, Status};

use crate::call::{Call, ClResult, Kernel, Mem};
use crate::chain::Next;
use crate::features::guard::Exempt;
use crate::objects::{self, State};
use crate::programs::RewrittenKernel;

pub(super) struct SanitizedKernel {
    pub(super) rewritten: Arc<RewrittenKernel>,
    pub(super) status: Status,
    /// Several threads may launch one kernel at once, so this is held from when its hidden
    /// arguments are set until it is enqueued.
    pub(super) launching: Mutex<()>,
    /// The supervisor has been told what is not checked in it.
    pub(super) has_told_gaps: AtomicBool,
}

impl State for SanitizedKernel {}

/// The values of a kernel's hidden arguments. By default they turn the checks off.
#[derive(Default)]
pub(super) struct HiddenArguments {
    pub(super) layout: [u64; 2],
    pub(super) arena: Mem,
    /// For each of the interface's parameters, its descriptor and its shadow.
    pub(super) parameters: Vec<(Descriptor, Mem)>,
}

/// Any call that gives kernels.
pub(super) fn create(settings: &Sanitize, call: &mut Call, next: Next) -> CallResult {
    let (result, kernels) = next.call_creating::<Kernel>(call);
    for kernel in kernels {
        let Some(rewritten) = RewrittenKernel::of(kernel) else { continue };
        let status = status(rewritten.name(), &rewritten.notes());
        if settings.replaces_guard && !matches!(status, Status::Unchecked(_)) {
            objects::insert(kernel, Exempt);
        }
        let state = SanitizedKernel {
            rewritten,
            status,
            launching: Mutex::default(),
            has_told_gaps: false.into(),
        };
        // A call that we do not know may yet launch it.
        let _ = state.set(kernel, &HiddenArguments::default());
        objects::insert(kernel, Arc::new(state));
    }
    result
}

/// What the notes of a program's parts say of one of its kernels.
fn status(name: &str, notes: &[SanitizerNote]) -> Status {
    let units = notes.iter().filter_map(|note| match note {
        SanitizerNote::Rewritten(unit) => Some(unit),
        _ => None,
    });
    for unit in units.clone() {
        let Some(kernel) = unit.kernels.iter().find(|kernel| kernel.name == name) else { continue };
        let mut status = kernel.status.clone();
        if let Status::Checked(interface) = &mut status
            && !unit.imports.is_empty()
        {
            let interface = Arc::make_mut(interface);
            units.flat_map(|it| &it.exports).for_each(|it| interface.gaps.extend(&it.gaps));
            interface.finds_races &= !interface.gaps.synchronises_unseen;
        }
        return status;
    }
    let other = notes.iter().find_map(|note| match note {
        SanitizerNote::Unchecked(reason) => Some(Status::Unchecked(reason.clone())),
        SanitizerNote::NotSelected => Some(Status::NotSelected),
        SanitizerNote::Rewritten(_) => None,
    });
    let reason = match notes {
        [] => "clscope could not be reached when its program was built",
        _ => "clscope cannot parse its declaration",
    };
    other.unwrap_or_else(|| Status::Unchecked(reason.to_owned()))
}

impl SanitizedKernel {
    pub(super) fn interface(&self) -> Option<&Interface> {
        let Status::Checked(interface) = &self.status else { return None };
        Some(interface)
    }

    /// Sets the hidden arguments of `kernel`, in the order that [`Interface`] gives.
    pub(super) fn set(&self, kernel: Kernel, hidden: &HiddenArguments) -> ClResult<()> {
        let Some(interface) = self.interface() else { return Ok(()) };
        let mut indexes = interface.arity..;
        let mut set = |value: &[u8]| {
            self.rewritten.set_hidden(kernel, indexes.next().unwrap_or_default(), value)
        };
        let given = |nth: usize| hidden.parameters.get(nth).copied().unwrap_or_default();
        set(bytemuck::bytes_of(&hidden.layout))?;
        (0..interface.parameters.len())
            .try_for_each(|nth| set(bytemuck::bytes_of(&given(nth).0.pack())))?;
        set(bytemuck::bytes_of(&hidden.arena))?;
        let mut shadowed = interface.parameters.iter().enumerate().filter(|(_, it)| it.has_shadow);
        shadowed.try_for_each(|(nth, _)| set(bytemuck::bytes_of(&given(nth).1)))
    }
}
