//! `--guard`: puts padding around each buffer, and looks at it after each kernel that had the buffer.

mod buffers;
mod images;
mod launch;
mod order;
mod padding;

use std::collections::{BTreeMap, HashMap};
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Mutex, Weak};

use self::buffers::{Buffers, View};
use self::launch::Launch;
use super::watchlist::{self, Watched};
use crate::inside::call::{Call, Feature, Next};
use crate::inside::memory::{self, PAGE};
use crate::inside::{cl, lock};
use clscope_protocol::CallResult;
use clscope_spec::function::Function;

/// The guarded buffers among a kernel's arguments, by index. A kernel does not keep them alive.
type Arguments = BTreeMap<u32, Weak<View>>;

#[derive(Default)]
pub(super) struct Guard {
    buffers: Buffers,
    /// By the kernel's address. An entry goes when the driver gives that to another kernel.
    arguments: Mutex<HashMap<u64, Arguments>>,
}

fn creates_kernels(function: Function) -> bool {
    matches!(
        function,
        Function::CreateKernel | Function::CreateKernelsInProgram | Function::CloneKernel
    )
}

impl Feature for Guard {
    fn wants(&self, function: Function) -> bool {
        function.is_launch()
            || function.sets_argument()
            || creates_kernels(function)
            || Buffers::wants(function)
            || watchlist::wants(function)
    }

    unsafe fn call(&self, call: &mut Call, next: Next) -> CallResult {
        // SAFETY: as the caller promises.
        unsafe {
            if call.function.is_launch() {
                return launch::enqueue(call, self.views(call.arguments[1]), next);
            }
            if let Some(outcome) = self.buffers.answer(call, next) {
                return outcome;
            }
            let outcome = Launch::list().pass(call, next);
            if outcome.code == cl::SUCCESS {
                self.follow_kernels(call, outcome);
                self.buffers.follow(call);
            }
            outcome
        }
    }
}

impl Guard {
    fn views(&self, kernel: u64) -> Vec<(u32, Arc<View>)> {
        let arguments = lock(&self.arguments);
        let bound = arguments.get(&kernel).into_iter().flatten();
        let live = bound.filter_map(|(&index, view)| Some((index, view.upgrade()?)));
        live.filter(|(_, view)| view.is_checked.load(Relaxed)).collect()
    }

    /// # Safety
    /// The call must have succeeded.
    unsafe fn follow_kernels(&self, call: &Call, outcome: CallResult) {
        // SAFETY: the driver has read or written the same memory.
        let read = |address: u64| unsafe { memory::read::<u64>(address) };
        match call.function {
            Function::CreateKernel => drop(lock(&self.arguments).remove(&outcome.value)),
            Function::CloneKernel => {
                let mut arguments = lock(&self.arguments);
                let copy = arguments.get(&call.arguments[0]).cloned().unwrap_or_default();
                arguments.insert(outcome.value, copy);
            }
            Function::CreateKernelsInProgram => {
                let [_, _, array @ (1..), count @ (1..)] = call.leading() else { return };
                // SAFETY: the driver has stored the count, which the observer always asks for.
                for position in 0..u64::from(unsafe { memory::read::<u32>(count) }) {
                    lock(&self.arguments).remove(&read(array + 8 * position));
                }
            }
            Function::SetKernelArg => {
                let [kernel, index, size, value] = call.leading();
                let is_handle = size == 8 && value >= PAGE as u64;
                let view = is_handle.then(|| self.buffers.view(read(value))).flatten();
                self.bind(kernel, index as u32, view);
            }
            function if function.sets_argument() => {
                self.bind(call.arguments[0], call.arguments[1] as u32, None)
            }
            _ => {}
        }
    }

    fn bind(&self, kernel: u64, index: u32, view: Option<Arc<View>>) {
        let mut arguments = lock(&self.arguments);
        let bound = arguments.entry(kernel).or_default();
        match view {
            Some(view) => bound.insert(index, Arc::downgrade(&view)),
            None => bound.remove(&index),
        };
    }
}
