//! Native kernels, on drivers where they need an alias for each padded buffer.

use clscope_protocol::CallResult;
use clscope_spec::function::Param;

use super::alias;
use super::view::View;
use crate::call::args::EnqueueNativeKernel;
use crate::call::{Call, List, change};
use crate::chain::Next;

/// The driver keeps each alias for as long as the command needs it.
pub(super) fn enqueue(call: &mut Call, next: Next) -> Option<CallResult> {
    let mut buffers = call.args::<EnqueueNativeKernel>().mem_list.get()?.to_vec();
    let mut aliases = Vec::new();
    for buffer in &mut buffers {
        if let Some(alias) = View::of(*buffer).and_then(|view| alias::create(&view, next).ok()) {
            *buffer = alias.handle();
            aliases.push(alias);
        }
    }
    Some(next.call_with(call, &[change(Param::mem_list, List::from(&buffers[..]))]))
}
