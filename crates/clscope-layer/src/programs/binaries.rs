//! A rewritten binary must never reach the program's cache, where a run without clscope would take
//! it for the original's. So the program gets the binary of a *twin*: its own source, built as it
//! asked. The supervisor remembers what that was made from, for the run that loads it.

use std::sync::atomic::Ordering::Relaxed;

use clscope_protocol::CallResult;
use clscope_protocol::programs::Remember;
use clscope_spec::cl;

use super::compile;
use super::state::{Build, History, Twin};
use crate::call::args::GetProgramInfo;
use crate::call::{Call, ClResult, Device, Object, Out, Program};
use crate::chain::Next;
use crate::objects;

/// Answers `CL_PROGRAM_BINARY_SIZES` or `CL_PROGRAM_BINARIES` for a rewritten program.
pub(super) fn answer(call: &Call, history: &History, next: Next) -> ClResult<CallResult> {
    let arguments: GetProgramInfo = call.args();
    let devices: Vec<Device> = next.query(arguments.program, cl::PROGRAM_DEVICES).list()?;
    let binary = |device| {
        let twin = twin(history.for_device(device)?, next);
        twin.iter().find(|(owner, _)| *owner == device).map(|(_, binary)| &binary[..])
    };
    let binaries = Vec::from_iter(devices.into_iter().map(|it| binary(it).unwrap_or_default()));
    Ok(match arguments.param_name {
        cl::PROGRAM_BINARY_SIZES => {
            call.answer(&Vec::from_iter(binaries.iter().map(|it| it.len())))
        }
        // SAFETY: the program has made room for the sizes that it was told, which are these.
        _ => CallResult::status(unsafe { arguments.store_binaries(&binaries) }),
    })
}

fn twin(build: &Build, next: Next) -> &[(Device, Vec<u8>)] {
    let Some(recipe) = build.recipe.as_ref().filter(|_| !build.has_failed) else { return &[] };
    let Twin { binaries, is_remembered } = &build.twin;
    let made = binaries.get_or_init(|| {
        let twin = compile::original(&build.site, recipe, next);
        twin.and_then(|twin| binaries_of(twin.handle(), next).ok()).unwrap_or_default()
    });
    // Under `--dump` the supervisor asks first, and cannot be told anything while it does.
    if !is_remembered.load(Relaxed) {
        let binaries = made.iter().map(|(_, binary)| binary.clone()).collect();
        let answer = next.ask(&Remember { binaries, recipe: recipe.clone() });
        is_remembered.store(answer.is_some(), Relaxed);
    }
    made
}

/// Has the supervisor remember the source of a program that was not rewritten, whose binaries have
/// just been handed out. A later run may want to rewrite or to capture it.
pub(super) fn remember_original(program: Program, next: Next) -> Option<()> {
    let history: History = objects::get(program)?;
    let all = binaries_of(program, next).ok()?;
    for build in history.builds.iter().filter(|it| !it.twin.is_remembered.load(Relaxed)) {
        let own = all.iter().filter(|(device, _)| build.site.devices.contains(&device.address()));
        let binaries = own.map(|(_, binary)| binary.clone()).collect();
        next.ask(&Remember { binaries, recipe: build.recipe.clone()? })?;
        build.twin.is_remembered.store(true, Relaxed);
    }
    Some(())
}

/// Each of a program's devices with its binary.
pub(crate) fn binaries_of(program: Program, next: Next) -> ClResult<Vec<(Device, Vec<u8>)>> {
    let devices = next.query(program, cl::PROGRAM_DEVICES).list()?;
    let sizes = next.query(program, cl::PROGRAM_BINARY_SIZES).list()?;
    let mut binaries = Vec::from_iter(sizes.into_iter().map(|size| vec![0u8; size]));
    let place =
        |binary: &mut Vec<u8>| if binary.is_empty() { 0 } else { binary.as_mut_ptr() as u64 };
    let mut places = Vec::from_iter(binaries.iter_mut().map(place));
    next.invoke(GetProgramInfo {
        program,
        param_name: cl::PROGRAM_BINARIES,
        param_value: bytemuck::cast_slice_mut(&mut places).into(),
        param_value_size_ret: Out::NULL,
    })?;
    Ok(devices.into_iter().zip(binaries).collect())
}
