//! Makes padded buffers and their sub-buffers, and answers the queries that would show the padding.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, OnceLock};

use clscope_protocol::CallResult;
use clscope_protocol::guard::Obstacle;
use clscope_spec::cl;
use clscope_spec::function::{Function, ObjectKind, Returns};

use super::alias;
use super::allocation::BufferArgs;
use super::padding::PADDING;
use super::view::{Padded, Parent, View, report_unguarded};
use super::workarounds::Workarounds;
use crate::call::args::{CreateSubBuffer, GetMemObjectInfo};
use crate::call::memory_flags::{HOST_ACCESS, KERNEL_ACCESS};
use crate::call::{Call, ClResult, Mem, Object};
use crate::chain::Next;
use crate::objects;
use crate::tracking::{Held, HiddenReference};

pub(super) fn gives_memory(function: Function) -> bool {
    matches!(
        function.returns(),
        Returns::Allocation | Returns::Handle(ObjectKind::Buffer | ObjectKind::Memory)
    )
}

pub(super) fn create(call: &mut Call, next: Next) -> CallResult {
    let obstacle = match BufferArgs::of(call).map(|arguments| pad(&arguments, next)) {
        Some(Ok(inner)) => return Ok(inner.address()).into(),
        Some(Err(obstacle)) => obstacle,
        None if call.function.returns() == Returns::Allocation => Obstacle::Pointer,
        None => Obstacle::Special,
    };
    let result = next.call(call);
    if !result.is_failure_of(call.function) {
        report_unguarded(obstacle, call.function);
    }
    result
}

fn pad(arguments: &BufferArgs, next: Next) -> Result<Mem, Obstacle> {
    let &BufferArgs { context, flags, size, .. } = arguments;
    let devices = next.devices(context).unwrap_or_default();
    let outer = arguments.make_outer(&devices, next)?;
    let access = flags & (KERNEL_ACCESS | HOST_ACCESS);
    let (inner, is_counted) = next
        .query(context, cl::CONTEXT_REFERENCE_COUNT)
        .rises_during(|| sub_buffer(outer.handle(), access, [PADDING, size], next));
    let inner = inner.map_err(|_| Obstacle::Refused)?;
    let padded = Arc::new(Padded {
        inner,
        size,
        context,
        workarounds: Workarounds::of(&devices, next).unwrap_or_default(),
        address: OnceLock::new(),
        sub_buffers: 0.into(),
        outer_alias: OnceLock::new(),
        is_checked: true.into(),
        _context_reference: is_counted.then(|| HiddenReference::new(context)),
        outer,
    });
    let host_access = flags & HOST_ACCESS;
    let view = View { handle: inner, padded, origin: 0, size, host_access, is_isolated: false };
    objects::insert(inner, Arc::new(view));
    Ok(inner)
}

fn sub_buffer(buffer: Mem, flags: u64, region: [u64; 2], next: Next) -> ClResult<Mem> {
    let (buffer_create_type, buffer_create_info) =
        (cl::BUFFER_CREATE_TYPE_REGION, (&region).into());
    next.invoke(CreateSubBuffer { buffer, flags, buffer_create_type, buffer_create_info })
}

/// A sub-buffer cannot have one of its own, so this makes it of the outer buffer.
pub(super) fn create_sub_buffer(call: &mut Call, next: Next) -> Option<CallResult> {
    let CreateSubBuffer { buffer, flags, buffer_create_type, buffer_create_info } = call.args();
    let whole = View::of(buffer).filter(|view| view.is_whole())?;
    let padded = Arc::clone(&whole.padded);
    let region = buffer_create_info.peek();
    let (Some([origin, size]), Some(host_access), cl::BUFFER_CREATE_TYPE_REGION) =
        (region, inherit_host_access(whole.host_access, flags), buffer_create_type)
    else {
        return Some(CallResult::status(cl::INVALID_VALUE));
    };
    if origin.saturating_add(size) > padded.size {
        return Some(CallResult::status(cl::INVALID_VALUE));
    }
    let outer = padded.outer.handle();
    let (handle, is_counted) = next
        .query(outer, cl::MEM_REFERENCE_COUNT)
        .rises_during(|| sub_buffer(outer, flags | host_access, [PADDING + origin, size], next));
    if let Ok(handle) = handle {
        let is_isolated = !next.devices(padded.context).is_ok_and(|all| all.len() == 1);
        if is_isolated {
            report_unguarded(Obstacle::SeveralDevices, call.function);
        }
        set_parent(handle, buffer, is_counted, next);
        add_outer_alias(&padded, next);
        let view = View { handle, padded, origin, size, host_access, is_isolated };
        objects::insert(handle, Arc::new(view));
    }
    Some(handle.map(Mem::address).into())
}

/// PoCL 7 visits every sub-buffer for each command on their parent, and none for one on an alias.
fn add_outer_alias(padded: &Padded, next: Next) {
    const MANY: u32 = 32;
    if padded.workarounds.uses_aliases && padded.sub_buffers.fetch_add(1, Relaxed) == MANY {
        let count = next.query(padded.context, cl::CONTEXT_REFERENCE_COUNT);
        if let (Ok(alias), is_counted) = count.rises_during(|| alias::of_outer(padded, next)) {
            let hidden = is_counted.then(|| HiddenReference::new(padded.context));
            let _ = padded.outer_alias.set((hidden, alias));
        }
    }
}

/// `is_shown` says whether the parent's count should show the new reference.
pub(super) fn set_parent(child: Mem, parent: Mem, is_shown: bool, next: Next) {
    let held =
        if is_shown { next.retain(parent).map(Held::from) } else { Held::retain(parent, next) };
    if let Ok(held) = held {
        objects::insert(child, Parent(held));
    }
}

/// The `CL_MEM_HOST_*` flags of a sub-buffer, or none if it asks for more than its buffer has.
fn inherit_host_access(inherited: u64, flags: u64) -> Option<u64> {
    match (inherited, flags & HOST_ACCESS) {
        (_, 0) => Some(inherited),
        (0, asked) | (_, asked @ cl::MEM_HOST_NO_ACCESS) => Some(asked),
        (_, asked) => (asked == inherited).then_some(asked),
    }
}

pub(super) fn describe(call: &mut Call, next: Next) -> Option<CallResult> {
    let GetMemObjectInfo { memobj, param_name, .. } = call.args();
    match (param_name, Parent::of(memobj)) {
        (cl::MEM_ASSOCIATED_MEMOBJECT, Some(parent)) => return Some(call.answer(&[parent])),
        // No padded buffer uses the program's memory.
        (cl::MEM_HOST_PTR, Some(_)) => return Some(call.answer(&[0u64])),
        _ => {}
    }
    let view = View::of(memobj)?;
    let of_outer = next.query(view.padded.outer.handle(), param_name);
    Some(match param_name {
        cl::MEM_OFFSET => call.answer(&[view.origin]),
        _ if !view.is_whole() => return None,
        cl::MEM_ASSOCIATED_MEMOBJECT => call.answer(&[Mem::default()]),
        cl::MEM_HOST_PTR => call.answer(&[0u64]),
        cl::MEM_FLAGS => call.answer(&[of_outer.number().ok()? | view.host_access]),
        // PoCL 3 counts a sub-buffer's mappings as its buffer's.
        cl::MEM_MAP_COUNT => {
            let own = next.query(memobj, param_name).value::<u32>().ok()?;
            call.answer(&[own.max(of_outer.value().ok()?)])
        }
        cl::MEM_PROPERTIES => call.answer(&of_outer.list::<u8>().ok()?),
        _ => return None,
    })
}

#[cfg(test)]
mod tests {
    use clscope_spec::cl::{MEM_HOST_NO_ACCESS, MEM_HOST_READ_ONLY, MEM_HOST_WRITE_ONLY};

    use super::inherit_host_access;

    #[test]
    fn a_sub_buffer_may_only_narrow_the_host_s_access() {
        let (read, write, none) = (MEM_HOST_READ_ONLY, MEM_HOST_WRITE_ONLY, MEM_HOST_NO_ACCESS);
        let of_readable = [0, read, write, none].map(|asked| inherit_host_access(read, asked));
        assert_eq!(of_readable, [Some(read), Some(read), None, Some(none)]);
        assert_eq!(inherit_host_access(0, write), Some(write));
        assert_eq!(inherit_host_access(none, read), None);
    }
}
