//! Tells the supervisor which sync points a command buffer has given out.

use clscope_protocol::CallResult;
use clscope_protocol::checks::{Checks, SyncPoint};
use clscope_spec::cl;
use clscope_spec::function::{Function, Param};

use crate::call::{Call, Out};
use crate::chain::{Feature, Next};

pub(crate) struct SyncPoints;

impl SyncPoints {
    pub(crate) fn new(_: Checks) -> Self {
        Self
    }
}

impl Feature for SyncPoints {
    fn wants(&self, function: Function) -> bool {
        function.records_command()
    }

    fn call(&self, call: &mut Call, next: Next) -> CallResult {
        let result = next.call(call);
        if result.code == cl::SUCCESS
            && let Some(point) = call.get::<Out<u32>>(Param::sync_point).and_then(Out::get)
        {
            call.attach(&SyncPoint(point));
        }
        result
    }
}
