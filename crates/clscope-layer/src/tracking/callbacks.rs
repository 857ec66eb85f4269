//! Lets a feature run code around the program's event callbacks.

use std::mem;

use clscope_protocol::CallResult;
use clscope_spec::cl;
use clscope_spec::function::Param;

use crate::call::args::SetEventCallback;
use crate::call::{Call, Callback, HostPtr, change};
use crate::chain::Next;
use crate::sys::thread_sanitizer;

type Notify = unsafe extern "C-unwind" fn(event: u64, status: i32, user_data: u64);

struct Original<F> {
    notify: Notify,
    user_data: u64,
    around: F,
}

/// Passes on a `clSetEventCallback`. When the driver calls back, `around` gets the program's
/// callback to call.
pub(crate) fn wrap<F>(call: &mut Call, next: Next, around: F) -> CallResult
where
    F: FnOnce(&dyn Fn()) + Send + 'static,
{
    let SetEventCallback { pfn_notify, user_data, .. } = call.args();
    if pfn_notify.is_null() {
        return next.call(call);
    }
    // SAFETY: it is not NULL, and that is the parameter's type.
    let notify = unsafe { mem::transmute::<u64, Notify>(pfn_notify.address()) };
    let original =
        Box::into_raw(Box::new(Original { notify, user_data: user_data.address(), around }));
    // SAFETY: `relay` has the parameter's type, and its data lasts until it is called.
    let (ours, data) = unsafe { (Callback::new(relay::<F> as _), HostPtr::new(original as u64)) };
    let result =
        next.call_with(call, &[change(Param::pfn_notify, ours), change(Param::user_data, data)]);
    if result.code != cl::SUCCESS {
        // SAFETY: the driver has not kept it.
        drop(unsafe { Box::from_raw(original) });
    }
    result
}

unsafe extern "C-unwind" fn relay<F: FnOnce(&dyn Fn())>(
    event: u64,
    status: i32,
    original: *mut Original<F>,
) {
    let hidden = thread_sanitizer::hide();
    // SAFETY: `wrap` has made the box, and a driver calls each callback once.
    let Original { notify, user_data, around } = *unsafe { Box::from_raw(original) };
    drop(hidden);
    // SAFETY: these are the arguments that the driver would have given it.
    around(&|| unsafe { notify(event, status, user_data) });
}
