//! Tells the supervisor a build's options before the build starts, since it may never return.

use clscope_protocol::CallResult;
use clscope_protocol::dump::{AnnounceBuilds, Building};
use clscope_spec::function::{Function, Param};

use crate::call::{Call, Object, Program, Text};
use crate::chain::{Feature, Next};
use crate::{channel, objects};

pub(super) struct Announcer;

impl Announcer {
    pub(super) fn new(_: AnnounceBuilds) -> Self {
        Self
    }
}

impl Feature for Announcer {
    fn wants(&self, function: Function) -> bool {
        matches!(function, Function::BuildProgram | Function::CompileProgram)
    }

    fn call(&self, call: &mut Call, next: Next) -> CallResult {
        if !channel::is_supervisors_call()
            && let Some(program) = objects::live(call.arg::<Program>(Param::program).address())
        {
            let options = call.arg::<Text>(Param::options).peek().unwrap_or_default().to_vec();
            next.send_and_wait(&Building { program, options });
        }
        next.call(call)
    }
}
