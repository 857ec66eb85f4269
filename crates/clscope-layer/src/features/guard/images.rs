//! Images over a padded buffer.

use std::sync::atomic::Ordering::Relaxed;

use clscope_protocol::CallResult;
use clscope_protocol::guard::Obstacle;
use clscope_spec::cl;
use clscope_spec::function::Param;

use super::alias;
use super::buffers::{set_parent, with_count};
use super::view::{Parent, View, report_unguarded};
use crate::call::args::GetImageInfo;
use crate::call::{Call, ClResult, ImageDesc, In, Mem, Object, change};
use crate::chain::Next;
use crate::objects::{self, State};
use crate::tracking::HiddenReference;

/// The state of an image over an alias, whose reference to the context the driver shows.
struct AliasReference {
    _to_context: HiddenReference,
}

impl State for AliasReference {}

pub(super) fn create(call: &mut Call, next: Next) -> Option<CallResult> {
    let descriptor = call.arg::<In<ImageDesc>>(Param::image_desc).peek()?;
    let view = View::of(descriptor.mem_object)?;
    if view.is_whole()
        && let Ok(result) = over_alias(call, descriptor, &view, next)
    {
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

pub(super) fn describe(call: &mut Call, _: Next) -> Option<CallResult> {
    let GetImageInfo { image, param_name, .. } = call.args();
    let is_buffer_of_image = param_name == cl::IMAGE_BUFFER && View::of(image).is_none();
    Some(call.answer(&[Parent::of(image).filter(|_| is_buffer_of_image)?]))
}

/// Passes the call on with an alias for its buffer. Fails where there can be none.
fn over_alias(
    call: &mut Call,
    descriptor: ImageDesc,
    view: &View,
    next: Next,
) -> ClResult<CallResult> {
    let context = view.padded.context;
    let (alias, shows_in_context) =
        with_count(next.query(context, cl::CONTEXT_REFERENCE_COUNT), || alias::create(view, next));
    let alias = alias?;
    let descriptor = ImageDesc { mem_object: alias.handle(), ..descriptor };
    let (result, shows_in_buffer) =
        with_count(next.query(alias.handle(), cl::MEM_REFERENCE_COUNT), || {
            next.call_with(call, &[change(Param::image_desc, In::from(&descriptor))])
        });
    if let Ok(image) = result.result().map(Mem::from_address) {
        if shows_in_context {
            objects::insert(image, AliasReference { _to_context: HiddenReference::new(context) });
        }
        set_parent(image, view.handle, shows_in_buffer, next);
    }
    Ok(result)
}
