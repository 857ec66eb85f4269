//! Builds what the supervisor's passes make of each program, and hides that from the program.
//!
//! The program keeps the handle that it made, with its own source. A *replacement* stands behind
//! that handle: it is built, is asked about its build, and gives the kernels. A link of
//! replacements needs none, since the driver's result is a rewritten program already.
//!
//! A feature that has a pass goes above this in the chain. It reads the pass's notes with [`notes`]
//! and [`RewrittenKernel`], which also sets hidden arguments and builds variations of a kernel.

mod binaries;
mod build;
mod compile;
mod kernel;
mod link;
mod queries;
mod rewrite;
mod site;
mod state;

use clscope_protocol::programs::{Code, Recall, Recipe, Rewriting};
use clscope_protocol::{CallResult, Message};
use clscope_spec::function::{Function, ObjectKind, Param, Returns};

pub(crate) use self::binaries::binaries_of;
pub(crate) use self::kernel::RewrittenKernel;

use self::site::Hint;
use self::state::{History, Origin};
use crate::call::args::CreateProgramWithBinary;
use crate::call::{Call, Device, List, Object, Program};
use crate::chain::{Feature, Next};
use crate::objects;
use crate::tracking::kernel_arguments::creates_kernels;

pub(crate) struct Rewriter {
    hints: &'static [Hint],
}

type Handler = fn(&[Hint], &mut Call, Next) -> CallResult;

impl Rewriter {
    pub(crate) fn new(_: Rewriting, hints: &'static [Hint]) -> Self {
        Self { hints }
    }
}

fn handler(function: Function) -> Option<Handler> {
    use Function as F;
    Some(match function {
        F::BuildProgram | F::CompileProgram => build::build,
        F::LinkProgram => link::link,
        F::GetProgramInfo => |_, call, next| queries::program_info(call, next),
        F::GetProgramBuildInfo => |_, call, next| queries::build_info(call, next),
        F::GetKernelInfo => |_, call, next| queries::kernel_info(call, next),
        F::GetKernelArgInfo => |_, call, next| queries::argument_info(call, next),
        F::RetainProgram | F::ReleaseProgram | F::SetProgramReleaseCallback => return None,
        _ if function.sets_argument() => |_, call, next| kernel::set_argument(call, next),
        _ if creates_kernels(function) => |_, call, next| kernel::create(call, next),
        _ if function.returns() == Returns::Handle(ObjectKind::Program) => {
            |_, call, next| create(call, next)
        }
        // Such as reading a host pipe, which needs the program that has been built.
        _ if function.position(Param::program).is_some() => {
            |_, call, next| queries::redirect(call, next)
        }
        _ => return None,
    })
}

impl Feature for Rewriter {
    fn wants(&self, function: Function) -> bool {
        handler(function).is_some()
    }

    fn keeps_state_on(&self, kind: ObjectKind) -> bool {
        matches!(kind, ObjectKind::Program | ObjectKind::Kernel)
    }

    /// An argument that has been set once is not a hidden one.
    fn ignores_repeated_arguments(&self) -> bool {
        true
    }

    fn call(&self, call: &mut Call, next: Next) -> CallResult {
        match call.function {
            // The commonest call by far skips the search for its handler.
            Function::SetKernelArg => kernel::set_argument(call, next),
            function => {
                handler(function).expect("only wanted calls come here")(self.hints, call, next)
            }
        }
    }
}

/// The notes of this type that passes have left on a program's latest build.
pub(crate) fn notes<M: Message>(program: Program) -> Vec<M> {
    History::latest(program).map_or_else(Vec::new, |build| build.annotations.notes().collect())
}

/// How a program was made for a device, unless some part of it has no source.
pub(crate) fn recipe(program: Program, device: Device) -> Option<Recipe> {
    let history: History = objects::get(program)?;
    // A sub-device has its parent's build.
    history.for_device(device).or(history.builds.first().map(AsRef::as_ref))?.recipe.clone()
}

/// `clCreateProgramWithSource` and its kin.
fn create(call: &mut Call, next: Next) -> CallResult {
    let result = next.call(call);
    let Ok(program) = result.result().map(Program::from_address) else { return result };
    let unbuilt = |origin| History { origin, builds: Vec::new() };
    let fixed = |code| History::of(rewrite::without_source(code, call, next));
    let history = match call.function {
        Function::CreateProgramWithSource => unbuilt(Origin::Source),
        Function::CreateProgramWithBinary => {
            let binaries = call.args::<CreateProgramWithBinary>().contents().unwrap_or_default();
            match next.ask(&Recall(binaries.into_iter().map(Vec::from).collect())).flatten() {
                Some(recipe) => unbuilt(Origin::Recalled(recipe.into())),
                None => fixed(Code::Binary),
            }
        }
        _ => match call.get::<List<u8>>(Param::il) {
            Some(module) => fixed(Code::Il(module.as_slice().to_vec())),
            None => fixed(Code::BuiltIn),
        },
    };
    objects::insert(program, history);
    result
}
