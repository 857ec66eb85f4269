//! Tells `--dump` what records leave out of builds: their options before they start, since they may
//! never return, their headers' names, and the binaries that they start from.

use clscope_protocol::CallResult;
use clscope_protocol::dump::{AnnounceBuilds, Building, HeaderNames, LoadedBinaries};
use clscope_spec::cl;
use clscope_spec::function::{Function, Param};

use crate::call::args::{CompileProgram, CreateProgramWithBinary};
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
        use Function::{BuildProgram, CompileProgram, CreateProgramWithBinary};
        matches!(function, BuildProgram | CompileProgram | CreateProgramWithBinary)
    }

    fn call(&self, call: &mut Call, next: Next) -> CallResult {
        if channel::is_supervisors_call() {
            return next.call(call);
        }
        let program = call.get::<Program>(Param::program);
        if let Some(program) = program.and_then(|program| objects::live(program.address())) {
            let options = call.arg::<Text>(Param::options).peek().unwrap_or_default().to_vec();
            next.send_and_wait(&Building { program, options });
        }
        let result = next.call(call);
        if result.code == cl::SUCCESS {
            attach_inputs(call);
        }
        result
    }
}

fn attach_inputs(call: &mut Call) {
    if let Some(CompileProgram { header_include_names: names, .. }) = call.try_args() {
        call.attach(&HeaderNames(names.as_slice().iter().map(|it| it.bytes().to_vec()).collect()));
    } else if let Some(binaries) =
        call.try_args().and_then(|it: CreateProgramWithBinary| it.contents())
    {
        call.attach(&LoadedBinaries(binaries.into_iter().map(Vec::from).collect()));
    }
}
