//! Images over a padded buffer, or on some drivers over an alias or a mirror that stands in for it.

use std::sync::atomic::Ordering::Relaxed;

use clscope_protocol::CallResult;
use clscope_protocol::guard::Obstacle;
use clscope_spec::cl;
use clscope_spec::function::{Function, Param};

use super::alias;
use super::buffers::set_parent;
use super::mirror::{self, Mirrored};
use super::view::{Parent, View, report_unguarded};
use crate::call::memory_flags::HOST_MEMORY;
use crate::call::{Call, ImageDesc, In, Mem, Object, change};
use crate::chain::Next;
use crate::objects::{self, State};
use crate::tracking::HiddenReference;

/// The state of an image over a stand-in.
struct StandIn {
    /// The stand-in's reference to the context, if the driver shows it.
    _context_reference: Option<HiddenReference>,
}

impl State for StandIn {}

pub(super) fn create(call: &mut Call, next: Next) -> Option<CallResult> {
    let descriptor = call.arg::<In<ImageDesc>>(Param::image_desc).peek()?;
    let view = View::of(descriptor.mem_object)?;
    if let Some(result) = over_stand_in(call, descriptor, &view, next) {
        return Some(result);
    }
    let result = next.call(call);
    if let Ok(image) = result.result() {
        // NVIDIA's driver fails to read such an image after a launch that wrote the outer buffer.
        view.padded.is_checked.store(false, Relaxed);
        report_unguarded(Obstacle::UnderImage, call.function);
        set_parent(Mem::from_address(image), view.handle, false, next);
    }
    Some(result)
}

/// Answers the queries about an image that would show its stand-in.
pub(super) fn describe(call: &mut Call, next: Next) -> Option<CallResult> {
    let (image, name) = (Mem::from_address(call.subject()?), call.arg(Param::param_name));
    objects::with(image, |_: &mut StandIn| ())?;
    let (buffer, flags) =
        (Parent::of(image)?, |of: Mem| next.query(of, cl::MEM_FLAGS).number().ok());
    Some(match (call.function, name) {
        (Function::GetImageInfo, cl::IMAGE_BUFFER) => call.answer(&[buffer]),
        (Function::GetMemObjectInfo, cl::MEM_FLAGS) => {
            let inherited = flags(View::of(buffer)?.padded.outer.handle())? & HOST_MEMORY;
            call.answer(&[flags(image)? & !HOST_MEMORY | inherited])
        }
        _ => return None,
    })
}

/// Passes the call on with a stand-in for its buffer, if the driver needs one.
fn over_stand_in(
    call: &mut Call,
    descriptor: ImageDesc,
    view: &View,
    next: Next,
) -> Option<CallResult> {
    let (context, is_mirrored) = (view.padded.context, view.padded.workarounds.mirrors_images);
    let (stand_in, shows_in_context) =
        next.query(context, cl::CONTEXT_REFERENCE_COUNT).rises_during(|| {
            match (is_mirrored, view.is_whole()) {
                (true, _) => mirror::create(view, next).ok(),
                (false, true) => alias::create(view, next).ok(),
                // The driver refuses the program's own sub-buffer, with or without the guard.
                (false, false) => None,
            }
        });
    let stand_in = stand_in?;
    let descriptor = ImageDesc { mem_object: stand_in.handle(), ..descriptor };
    let (result, shows_in_buffer) = next
        .query(stand_in.handle(), cl::MEM_REFERENCE_COUNT)
        .rises_during(|| next.call_with(call, &[change(Param::image_desc, In::from(&descriptor))]));
    if let Ok(image) = result.result().map(Mem::from_address) {
        let _context_reference = shows_in_context.then(|| HiddenReference::new(context));
        objects::insert(image, StandIn { _context_reference });
        set_parent(image, view.handle, shows_in_buffer, next);
        if is_mirrored {
            let (original, mirror) = (view.handle, stand_in.handle());
            objects::insert(image, Mirrored { original, mirror, size: view.size });
        }
    }
    Some(result)
}
