//! Holds a kernel's arguments to the room that the emulated device has for them.

use clscope_protocol::CallResult;
use clscope_protocol::emulation::Rules;
use clscope_spec::cl;
use clscope_spec::function::Function;

use super::refusal::{Handler, Refusal, within};
use crate::call::args::{CloneKernel, GetKernelWorkGroupInfo};
use crate::call::{Call, Device, Kernel, Mem, Program};
use crate::chain::Next;
use crate::objects::{self, State};
use crate::tracking::kernel_arguments::{self, Argument};

const POINTER_SIZE: u64 = 8;

/// What is known of a kernel before any argument is set.
#[derive(Clone)]
struct Declared {
    /// What it declares inside its body.
    own_local_memory: u64,
    /// For each parameter, the property that limits how many like it there may be, or 0.
    counted_by: Vec<u64>,
}

impl State for Declared {}

/// What a kernel takes with its present arguments.
#[derive(Debug, PartialEq)]
struct Needs {
    local_memory: u64,
    parameter_bytes: u64,
    constant_buffers: Vec<Mem>,
}

pub(super) fn are_limited(rules: &Rules) -> bool {
    let is_limited = |property| rules.limit(property).is_some();
    is_limited(cl::DEVICE_LOCAL_MEM_SIZE)
        || is_limited(cl::DEVICE_MAX_PARAMETER_SIZE)
        || rules.needs_declarations()
}

pub(super) fn handler(rules: &Rules, function: Function) -> Option<Handler> {
    let handler: Handler = match function {
        Function::GetKernelWorkGroupInfo => work_group_info,
        _ if kernel_arguments::creates_kernels(function) => create,
        _ => return None,
    };
    are_limited(rules).then_some(handler)
}

/// Refuses a launch whose arguments need more than the device has.
pub(super) fn check(rules: &Rules, kernel: Kernel, next: Next) -> Result<(), Refusal> {
    let Some((declared, needs)) = needs(kernel) else { return Ok(()) };
    let within = |property, needed| within(rules, property, needed, cl::OUT_OF_RESOURCES);
    within(cl::DEVICE_LOCAL_MEM_SIZE, needs.local_memory)?;
    within(cl::DEVICE_MAX_PARAMETER_SIZE, needs.parameter_bytes)?;
    for &property in declared.counted_by.iter().filter(|&&property| property != 0) {
        within(
            property,
            declared.counted_by.iter().filter(|&&other| other == property).count() as u64,
        )?;
    }
    needs.constant_buffers.into_iter().try_for_each(|buffer| {
        within(
            cl::DEVICE_MAX_CONSTANT_BUFFER_SIZE,
            next.query(buffer, cl::MEM_SIZE).number().unwrap_or(0),
        )
    })
}

fn needs(kernel: Kernel) -> Option<(Declared, Needs)> {
    let declared: Declared = objects::get(kernel)?;
    let needs = kernel_arguments::with(kernel, |arguments| declared.needs(arguments))?;
    Some((declared, needs))
}

impl Declared {
    /// Before any argument is set, the driver's count of local memory is the kernel's own.
    fn new(rules: &Rules, kernel: Kernel, next: Next) -> Self {
        let program = next.query(kernel, cl::KERNEL_PROGRAM).value::<Program>();
        let devices = program.and_then(|it| next.query(it, cl::PROGRAM_DEVICES).list::<Device>());
        let local_memory =
            |device| next.query((kernel, device), cl::KERNEL_LOCAL_MEM_SIZE).number().ok();
        let count = next.query(kernel, cl::KERNEL_NUM_ARGS).number().unwrap_or(0);
        let is_asked = rules.needs_declarations();
        Self {
            own_local_memory: devices
                .unwrap_or_default()
                .into_iter()
                .find_map(local_memory)
                .unwrap_or(0),
            counted_by: (0..count)
                .map(|index| if is_asked { counted_by(kernel, index, next) } else { 0 })
                .collect(),
        }
    }

    fn needs(&self, arguments: &[Argument]) -> Needs {
        let mut needs = Needs {
            local_memory: self.own_local_memory,
            parameter_bytes: 0,
            constant_buffers: Vec::new(),
        };
        for (index, &property) in self.counted_by.iter().enumerate() {
            let argument = arguments.get(index).unwrap_or(&Argument::Unset);
            needs.parameter_bytes += if let Argument::Bytes(bytes) = argument {
                bytes.len() as u64
            } else {
                POINTER_SIZE
            };
            match argument {
                // With a pointer's size it is as likely to be a NULL buffer.
                &Argument::Null(size) if size != POINTER_SIZE => {
                    needs.local_memory = needs.local_memory.saturating_add(size);
                }
                _ if property == cl::DEVICE_MAX_CONSTANT_ARGS => {
                    needs.constant_buffers.extend(argument.handle::<Mem>())
                }
                _ => {}
            }
        }
        needs
    }
}

fn counted_by(kernel: Kernel, index: u64, next: Next) -> u64 {
    let query = |name| next.query((kernel, index), name);
    let type_name = query(cl::KERNEL_ARG_TYPE_NAME).text().unwrap_or_default();
    match (
        query(cl::KERNEL_ARG_ADDRESS_QUALIFIER).number(),
        query(cl::KERNEL_ARG_ACCESS_QUALIFIER).number(),
    ) {
        _ if type_name == "sampler_t" => cl::DEVICE_MAX_SAMPLERS,
        (Ok(cl::KERNEL_ARG_ADDRESS_CONSTANT), _) => cl::DEVICE_MAX_CONSTANT_ARGS,
        _ if !type_name.starts_with("image") => 0,
        (_, Ok(cl::KERNEL_ARG_ACCESS_READ_ONLY)) => cl::DEVICE_MAX_READ_IMAGE_ARGS,
        (_, Ok(cl::KERNEL_ARG_ACCESS_WRITE_ONLY)) => cl::DEVICE_MAX_WRITE_IMAGE_ARGS,
        (_, Ok(cl::KERNEL_ARG_ACCESS_READ_WRITE)) => cl::DEVICE_MAX_READ_WRITE_IMAGE_ARGS,
        _ => 0,
    }
}

fn create(rules: &Rules, call: &mut Call, next: Next) -> Result<CallResult, Refusal> {
    let (result, kernels) = next.call_creating::<Kernel>(call);
    for kernel in kernels {
        let copied =
            call.try_args().and_then(|CloneKernel { source_kernel }| objects::get(source_kernel));
        objects::insert(kernel, copied.unwrap_or_else(|| Declared::new(rules, kernel, next)));
    }
    Ok(result)
}

/// Some drivers leave the `local` arguments out, and a program must be told what it is held to.
fn work_group_info(_: &Rules, call: &mut Call, next: Next) -> Result<CallResult, Refusal> {
    let GetKernelWorkGroupInfo { kernel, device, param_name, .. } = call.args();
    if param_name == cl::KERNEL_LOCAL_MEM_SIZE
        && let Some((_, needs)) = needs(kernel)
        && let Ok(reported) = next.query((kernel, device), param_name).number()
    {
        return Ok(call.answer(&[reported.max(needs.local_memory)]));
    }
    Ok(next.call(call))
}

#[cfg(test)]
mod tests {
    use super::{Argument, Declared, Needs};

    #[test]
    fn local_arguments_add_to_the_kernel_s_own_and_take_a_pointer_each() {
        let declared = Declared { own_local_memory: 100, counted_by: vec![0; 4] };
        let arguments = [Argument::Null(1024), Argument::Null(8), Argument::Bytes(vec![0; 64])];
        let expected =
            Needs { local_memory: 1124, parameter_bytes: 88, constant_buffers: Vec::new() };
        assert_eq!(declared.needs(&arguments), expected);
    }
}
