//! Migrations to the host, on a driver that would crash on one of a padded buffer.
//!
//! A migration only prepares for later commands, which fetch the bytes by themselves without it. So
//! a buffer of one byte goes in the padded one's place, and the call keeps its checks and its event.

use clscope_protocol::CallResult;
use clscope_spec::cl;
use clscope_spec::function::Param;

use super::view::View;
use crate::call::args::{CreateBuffer, EnqueueMigrateMemObjects};
use crate::call::{Call, HostPtr, List, change};
use crate::chain::Next;

pub(super) fn enqueue(call: &mut Call, next: Next) -> Option<CallResult> {
    let EnqueueMigrateMemObjects { mem_objects, flags, .. } = call.args();
    if flags & cl::MIGRATE_MEM_OBJECT_HOST == 0 {
        return None;
    }
    let (mut buffers, mut substitutes) = (mem_objects.get()?.to_vec(), Vec::new());
    for buffer in &mut buffers {
        let view = View::of(*buffer).filter(|it| it.padded.workarounds.skips_host_migrations);
        let Some(context) = view.map(|view| view.padded.context) else { continue };
        match next.invoke(CreateBuffer { context, flags: 0, size: 1, host_ptr: HostPtr::NULL }) {
            Ok(substitute) => *buffer = substitute,
            Err(_) => return Some(CallResult::status(cl::MEM_OBJECT_ALLOCATION_FAILURE)),
        }
        substitutes.push(next.own(*buffer));
    }
    let changes = [change(Param::mem_objects, List::from(&buffers[..]))];
    (!substitutes.is_empty()).then(|| next.call_with(call, &changes))
}
