//! A bug on request, so that tests can see a panic of ours survived. Only debug builds have it.

use std::env;

use crate::call::Call;
use crate::chain::{Feature, Next};
use crate::channel::Thread;
use clscope_protocol::CallResult;
use clscope_spec::function::Function;

/// Panics in `clRetainContext`, for as long as calls are followed.
pub(super) struct Bug {
    is_after_the_call: bool,
}

impl Bug {
    pub(super) fn requested() -> Option<Self> {
        let when = env::var_os("CLSCOPE_TEST_PANIC")?;
        Some(Self { is_after_the_call: when == "after" })
    }
}

impl Feature for Bug {
    fn wants(&self, function: Function) -> bool {
        function == Function::RetainContext
    }

    fn call(&self, call: &mut Call, next: Next) -> CallResult {
        let is_followed = Thread::current().is_some();
        assert!(!is_followed || self.is_after_the_call, "before the call");
        let result = next.call(call);
        assert!(!is_followed, "after the call");
        result
    }
}
