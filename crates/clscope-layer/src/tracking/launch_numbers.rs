//! Numbers the program's launches, as `--launches` and a capture's file name them.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use clscope_protocol::CallResult;
use clscope_spec::cl;
use clscope_spec::function::Function;

use crate::call::Call;
use crate::chain::{Feature, Next};
use crate::channel::Thread;

/// The latest number that has been given out.
#[derive(Default)]
pub(crate) struct LaunchCounter(AtomicU64);

impl LaunchCounter {
    /// Has `launch` made under the next number. One that fails gives it back, unless another thread
    /// has taken a later one.
    fn count(&self, launch: impl FnOnce(u64) -> CallResult) -> CallResult {
        let number = self.0.fetch_add(1, Relaxed) + 1;
        let result = launch(number);
        if result.code != cl::SUCCESS {
            let _ = self.0.compare_exchange(number, number - 1, Relaxed, Relaxed);
        }
        result
    }
}

impl Feature for LaunchCounter {
    fn wants(&self, function: Function) -> bool {
        function.is_launch()
    }

    fn call(&self, call: &mut Call, next: Next) -> CallResult {
        if Thread::unless_stopped().is_none() {
            return next.call(call);
        }
        self.count(|number| {
            call.launch_number = Some(number);
            next.call(call)
        })
    }
}

#[cfg(test)]
mod tests {
    use super::{CallResult, LaunchCounter, cl};

    #[test]
    fn no_two_launches_that_succeed_have_one_number() {
        let (counter, mut numbers) = (LaunchCounter::default(), Vec::new());
        let refused = CallResult::status(cl::INVALID_KERNEL_ARGS);
        let mut succeed = || {
            counter.count(|number| {
                numbers.push(number);
                CallResult::status(cl::SUCCESS)
            })
        };
        counter.count(|_| refused);
        succeed();
        counter.count(|_| {
            succeed();
            refused
        });
        succeed();
        assert_eq!(numbers, [1, 3, 4]);
    }
}
