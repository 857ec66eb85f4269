//! What each program was made from. The supervisor hears of it when a kernel is first captured.

use clscope_protocol::CallResult;
use clscope_protocol::capture::{Code, NewKernel};
use clscope_protocol::programs::Site;
use clscope_spec::cl;
use clscope_spec::function::{Function, Param};
use foldhash::HashMap;

use crate::call::args::{CreateProgramWithBinary, SetProgramSpecializationConstant};
use crate::call::{Call, Context, Device, Kernel, List, Object, Program, Text};
use crate::chain::Next;
use crate::objects::{self, State};
use crate::programs::{self, RewrittenKernel};

/// What a program without source was given.
#[derive(Clone, Default)]
struct CompiledCode {
    module: Option<Vec<u8>>,
    constants: Vec<(u32, Vec<u8>)>,
    binaries: Vec<(Device, Vec<u8>)>,
    options: Vec<u8>,
}

/// The supervisor's answer for each of a program's kernels, since its latest build.
#[derive(Default)]
struct SavedKernels(HashMap<(String, Device), u64>);

// A kernel keeps its program alive.
impl State for CompiledCode {
    const OUTLIVES_RELEASE: bool = true;
}

impl State for SavedKernels {
    const OUTLIVES_RELEASE: bool = true;
}

/// Whether [`follow`] must see calls of `function`.
pub(super) fn follows(function: Function) -> bool {
    use Function::{BuildProgram, CreateProgramWithBinary, SetProgramSpecializationConstant};
    matches!(function, BuildProgram | CreateProgramWithBinary | SetProgramSpecializationConstant)
        || function.position(Param::il).is_some()
}

pub(super) fn follow(call: &mut Call, next: Next) -> CallResult {
    // A build's callback may launch a kernel already.
    if call.function == Function::BuildProgram {
        let program: Program = call.arg(Param::program);
        objects::remove::<SavedKernels>(program);
        let options = call.arg::<Text>(Param::options).peek().unwrap_or_default();
        objects::with(program, |given: &mut CompiledCode| given.options = options.to_vec());
    }
    let result = next.call(call);
    let Ok(made) = result.result().map(Program::from_address) else { return result };
    if let Some(SetProgramSpecializationConstant { program, spec_id, spec_value }) = call.try_args()
    {
        let constant = (spec_id as u32, spec_value.as_slice().to_vec());
        objects::with(program, |given: &mut CompiledCode| given.constants.push(constant));
    } else if let Some(module) = call.get::<List<u8>>(Param::il) {
        objects::insert(
            made,
            CompiledCode { module: Some(module.as_slice().into()), ..CompiledCode::default() },
        );
    } else if let Some(arguments) = call.try_args::<CreateProgramWithBinary>() {
        let binaries = arguments.contents().unwrap_or_default().into_iter().map(Vec::from);
        let binaries = arguments.device_list.as_slice().iter().copied().zip(binaries).collect();
        objects::insert(made, CompiledCode { binaries, ..CompiledCode::default() });
    }
    result
}

/// What the supervisor calls a kernel on a device. It saves the kernel the first time.
pub(super) fn saved_kernel(
    handle: Kernel,
    kernel: &RewrittenKernel,
    (context, device): (Context, Device),
    next: Next,
) -> Option<u64> {
    let (program, key) = (kernel.program(), (kernel.name().to_owned(), device));
    let known = objects::with(program, |saved: &mut SavedKernels| saved.0.get(&key).copied());
    known.flatten().or_else(|| {
        let (context, devices) = (context.address(), vec![device.address()]);
        let id = next.ask(&NewKernel {
            name: kernel.name().to_owned(),
            handle: handle.address(),
            site: Site { context, devices, hints: Vec::new() },
            code: code(program, device, next),
        })??;
        objects::with_default(program, |saved: &mut SavedKernels| saved.0.insert(key, id));
        Some(id)
    })
}

fn code(program: Program, device: Device, next: Next) -> Code {
    if let Some(recipe) = programs::recipe(program, device) {
        return Code::Source(recipe);
    }
    let CompiledCode { module, constants, mut binaries, options } =
        objects::get(program).unwrap_or_default();
    if let Some(module) = module {
        return Code::Il { module, options, constants };
    }
    let is_built_in = || next.query((program, device), cl::PROGRAM_BINARY_TYPE).number() == Ok(0);
    // What remains is a link of parts that have no source.
    if binaries.is_empty() && !is_built_in() {
        binaries = programs::binaries_of(program, next).unwrap_or_default();
    }
    let own = binaries.iter().position(|(owner, _)| *owner == device).unwrap_or(0);
    match binaries.into_iter().nth(own).filter(|(_, binary)| !binary.is_empty()) {
        Some((_, binary)) => Code::Binary { binary, options },
        None => Code::Unknown,
    }
}
