//! Stops a doubtful call before it reaches the driver. What is doubtful is decided here, cheaply;
//! whether it is wrong is for the supervisor, which knows each object's history.

use super::call::Call;
use super::capture::Given;
use super::handles;
use super::kernels::Assignment;
use super::observe::Observation;
use clscope_protocol::Binding;
use clscope_protocol::checks::{ValidationRequest, Verdict};
use clscope_spec::function::Function;

/// The code with which to refuse a call.
pub(super) struct Refusal(pub(super) i32);

/// # Safety
/// The arguments must be valid for the command, but for the handles.
#[inline]
pub(super) unsafe fn check(observation: &mut Observation, call: &Call) -> Result<(), Refusal> {
    // SAFETY: as the caller promises.
    unsafe {
        given_handles(observation, call)?;
        argument(observation, call)?;
        bindings(observation, call)
    }
}

#[inline]
unsafe fn given_handles(observation: &mut Observation, call: &Call) -> Result<(), Refusal> {
    for (index, parameter) in call.function.parameters().iter().enumerate() {
        let Some((given, kind)) = Given::of(call, index, parameter.role) else { continue };
        // SAFETY: the driver is about to read the same array.
        for (position, address) in unsafe { given.addresses() }.enumerate() {
            // Loaders and drivers reject NULL themselves, where it is not allowed.
            if address == 0 || handles::live(address).is_some_and(|id| kind.admits(id.kind())) {
                continue;
            }
            let doubt = ValidationRequest::Handle { parameter: index, position };
            // SAFETY: as `check`'s caller promises.
            if unsafe { ask(observation, call, doubt) }? == Verdict::Adopt {
                handles::adopt(kind, address);
            }
        }
    }
    Ok(())
}

#[inline]
unsafe fn argument(observation: &mut Observation, call: &Call) -> Result<(), Refusal> {
    let assignment =
        observation.assignment.as_mut().filter(|_| call.function == Function::SetKernelArg);
    if assignment.is_none_or(Assignment::is_admitted) {
        return Ok(());
    }
    // SAFETY: as `check`'s caller promises.
    let verdict = unsafe { ask(observation, call, ValidationRequest::Argument) }?;
    if let (Verdict::Expect { rule }, Some(assignment)) = (verdict, &mut observation.assignment) {
        assignment.expect(rule);
    }
    Ok(())
}

/// A kernel holds no reference to its arguments, so they may be gone by the time of the launch.
#[inline]
unsafe fn bindings(observation: &mut Observation, call: &Call) -> Result<(), Refusal> {
    for index in 0..observation.bindings.as_ref().map_or(0, Vec::len) {
        let binding = observation.bindings.as_ref().map(|bindings| bindings[index]);
        if let Some(Binding::Object(handle)) = binding
            && handles::live(handle.address) != handle.id
        {
            // SAFETY: as `check`'s caller promises.
            unsafe { ask(observation, call, ValidationRequest::Binding { index }) }?;
        }
    }
    Ok(())
}

#[cold]
unsafe fn ask(
    observation: &mut Observation,
    call: &Call,
    doubt: ValidationRequest,
) -> Result<Verdict, Refusal> {
    // SAFETY: as `check`'s caller promises.
    match unsafe { observation.doubt(call, doubt) } {
        Verdict::Refuse { code } => Err(Refusal(code)),
        verdict => Ok(verdict),
    }
}
