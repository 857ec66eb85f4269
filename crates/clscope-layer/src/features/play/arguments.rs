//! Follows kernels' arguments, where the played device has less room for them than the real one.

use super::gate::Handler;
use super::{Refusal, within};
use crate::inside::call::{Call, Next};
use crate::inside::table::Table;
use crate::inside::{cl, memory};
use clscope_protocol::CallResult;
use clscope_protocol::emulation::Play;
use clscope_spec::function::Function;

const POINTER_SIZE: u64 = 8;

/// The limits that can be applied only to a kernel whose declarations are known.
const BY_DECLARATION: [u64; 6] = [
    cl::DEVICE_MAX_CONSTANT_BUFFER_SIZE,
    cl::DEVICE_MAX_CONSTANT_ARGS,
    cl::DEVICE_MAX_READ_IMAGE_ARGS,
    cl::DEVICE_MAX_WRITE_IMAGE_ARGS,
    cl::DEVICE_MAX_READ_WRITE_IMAGE_ARGS,
    cl::DEVICE_MAX_SAMPLERS,
];

static KERNELS: Table<Kernel> = Table::new();

#[derive(Clone)]
struct Kernel {
    /// What it declares inside its body.
    own_local_memory: u64,
    arguments: Vec<Argument>,
}

#[derive(Clone, Copy, Default)]
struct Argument {
    /// The property that limits how many arguments like it there may be, or 0.
    counted_by: u64,
    /// Its share of the parameters' bytes.
    size: u64,
    /// The size of its `local` memory, or of its `constant` buffer.
    extent: u64,
}

impl Argument {
    fn is_constant(&self) -> bool {
        self.counted_by == cl::DEVICE_MAX_CONSTANT_ARGS
    }
}

pub(super) fn needs_declarations(play: &Play) -> bool {
    BY_DECLARATION.iter().any(|&property| play.limit(property).is_some())
}

pub(super) fn are_followed(play: &Play) -> bool {
    let is_limited = |property| play.limit(property).is_some();
    is_limited(cl::DEVICE_LOCAL_MEM_SIZE)
        || is_limited(cl::DEVICE_MAX_PARAMETER_SIZE)
        || needs_declarations(play)
}

pub(super) fn handler(play: &Play, function: Function) -> Option<Handler> {
    let handler: Handler = match function {
        Function::CreateKernel | Function::CloneKernel => create,
        Function::CreateKernelsInProgram => create_all,
        Function::RetainKernel => retain,
        Function::ReleaseKernel => release,
        Function::SetKernelArg => set,
        Function::GetKernelWorkGroupInfo => work_group_info,
        _ => return None,
    };
    are_followed(play).then_some(handler)
}

/// Refuses a launch whose arguments need more than the device has.
pub(super) fn check(play: &Play, kernel: u64) -> Result<(), Refusal> {
    KERNELS.with(kernel, |kernel| kernel.check(play)).unwrap_or(Ok(()))
}

fn total(sizes: impl Iterator<Item = u64>) -> u64 {
    sizes.fold(0, u64::saturating_add)
}

impl Kernel {
    /// Before any argument is set, the driver's count of local memory is the kernel's own.
    unsafe fn new(play: &Play, handle: u64, next: Next) -> Self {
        // SAFETY: as the caller promises.
        unsafe {
            let number = |name| next.number(Function::GetKernelInfo, &[handle, name]).unwrap_or(0);
            let program = [number(cl::KERNEL_PROGRAM), cl::PROGRAM_DEVICES];
            let devices = next.words(Function::GetProgramInfo, &program).unwrap_or_default();
            let local_memory = |device| {
                let subject = [handle, device, cl::KERNEL_LOCAL_MEM_SIZE];
                next.number(Function::GetKernelWorkGroupInfo, &subject).ok()
            };
            let is_asked = needs_declarations(play);
            let argument = |index| Argument {
                counted_by: if is_asked { counted_by(handle, index, next) } else { 0 },
                size: POINTER_SIZE,
                extent: 0,
            };
            Self {
                own_local_memory: devices.into_iter().find_map(local_memory).unwrap_or(0),
                arguments: (0..number(cl::KERNEL_NUM_ARGS)).map(argument).collect(),
            }
        }
    }

    fn check(&self, play: &Play) -> Result<(), Refusal> {
        let within = |property, needed| within(play, property, needed, cl::OUT_OF_RESOURCES);
        within(cl::DEVICE_LOCAL_MEM_SIZE, self.local_memory())?;
        within(cl::DEVICE_MAX_PARAMETER_SIZE, total(self.arguments.iter().map(|one| one.size)))?;
        for argument in self.arguments.iter().filter(|argument| argument.counted_by != 0) {
            let alike = self.arguments.iter().filter(|one| one.counted_by == argument.counted_by);
            within(argument.counted_by, alike.count() as u64)?;
            if argument.is_constant() {
                within(cl::DEVICE_MAX_CONSTANT_BUFFER_SIZE, argument.extent)?;
            }
        }
        Ok(())
    }

    /// Gives the argument as it now is.
    fn update(&mut self, index: u64, size: u64, extent: u64) -> Option<Argument> {
        let argument = self.arguments.get_mut(index as usize)?;
        (argument.size, argument.extent) = (size, extent);
        Some(*argument)
    }

    fn local_memory(&self) -> u64 {
        let locals = self.arguments.iter().filter(|argument| !argument.is_constant());
        total(locals.map(|argument| argument.extent).chain([self.own_local_memory]))
    }
}

unsafe fn counted_by(kernel: u64, index: u64, next: Next) -> u64 {
    // SAFETY: as the caller promises.
    unsafe {
        let number = |name| next.number(Function::GetKernelArgInfo, &[kernel, index, name]);
        let type_name =
            next.bytes(Function::GetKernelArgInfo, &[kernel, index, cl::KERNEL_ARG_TYPE_NAME]);
        let is_a = |name: &[u8]| type_name.as_ref().is_ok_and(|text| text.starts_with(name));
        match (number(cl::KERNEL_ARG_ADDRESS_QUALIFIER), number(cl::KERNEL_ARG_ACCESS_QUALIFIER)) {
            _ if is_a(b"sampler_t\0") => cl::DEVICE_MAX_SAMPLERS,
            (Ok(cl::KERNEL_ARG_ADDRESS_CONSTANT), _) => cl::DEVICE_MAX_CONSTANT_ARGS,
            _ if !is_a(b"image") => 0,
            (_, Ok(cl::KERNEL_ARG_ACCESS_READ_ONLY)) => cl::DEVICE_MAX_READ_IMAGE_ARGS,
            (_, Ok(cl::KERNEL_ARG_ACCESS_WRITE_ONLY)) => cl::DEVICE_MAX_WRITE_IMAGE_ARGS,
            (_, Ok(cl::KERNEL_ARG_ACCESS_READ_WRITE)) => cl::DEVICE_MAX_READ_WRITE_IMAGE_ARGS,
            _ => 0,
        }
    }
}

unsafe fn create(play: &Play, call: &mut Call, next: Next) -> CallResult {
    // SAFETY: as the caller promises, and the driver has made the kernel.
    unsafe {
        let outcome = next.call(call);
        if let Ok(handle) = outcome.result() {
            let original = KERNELS.get(call.arguments[0]);
            let kernel = original.unwrap_or_else(|| Kernel::new(play, handle, next));
            KERNELS.insert(handle, kernel);
        }
        outcome
    }
}

unsafe fn create_all(play: &Play, call: &mut Call, next: Next) -> CallResult {
    let [program, capacity, kernels] = call.leading();
    // SAFETY: as the caller promises, and the driver has stored one kernel for each that it counts.
    unsafe {
        let outcome = next.call(call);
        if outcome.code == cl::SUCCESS && kernels != 0 {
            let mut count = 0u32;
            next.own_call(call.function, &mut [program, 0, 0, &raw mut count as u64]);
            for handle in memory::list(capacity.min(count.into()), kernels).unwrap_or_default() {
                KERNELS.insert(handle, Kernel::new(play, handle, next));
            }
        }
        outcome
    }
}

unsafe fn retain(_: &Play, call: &mut Call, next: Next) -> CallResult {
    KERNELS.retain(call.arguments[0]);
    // SAFETY: as the caller promises.
    unsafe { next.call(call) }
}

unsafe fn release(_: &Play, call: &mut Call, next: Next) -> CallResult {
    KERNELS.release(call.arguments[0]);
    // SAFETY: as the caller promises.
    unsafe { next.call(call) }
}

unsafe fn set(_: &Play, call: &mut Call, next: Next) -> CallResult {
    let [handle, index, size, value] = call.leading();
    // SAFETY: as the caller promises.
    let outcome = unsafe { next.call(call) };
    if outcome.code != cl::SUCCESS {
        return outcome;
    }
    let update = |size, extent| KERNELS.with(handle, |kernel| kernel.update(index, size, extent));
    let argument = match (value, size) {
        // With a pointer's size it is as likely to be a NULL buffer.
        (0, POINTER_SIZE) | (1.., _) => update(size, 0),
        (0, _) => update(POINTER_SIZE, size),
    };
    if value != 0 && size == POINTER_SIZE && argument.flatten().is_some_and(|it| it.is_constant()) {
        // SAFETY: the driver has taken the value for a buffer.
        let length = unsafe {
            next.number(Function::GetMemObjectInfo, &[memory::read(value), cl::MEM_SIZE])
        };
        update(size, length.unwrap_or(0));
    }
    outcome
}

/// Some drivers leave the `local` arguments out, and a program must be told what it is held to.
unsafe fn work_group_info(_: &Play, call: &mut Call, next: Next) -> CallResult {
    let [handle, device, name] = call.leading();
    // SAFETY: as the caller promises.
    unsafe {
        if name == cl::KERNEL_LOCAL_MEM_SIZE
            && let Some(counted) = KERNELS.with(handle, |kernel| kernel.local_memory())
            && let Ok(reported) = next.number(call.function, &[handle, device, name])
        {
            return call.answer(&reported.max(counted).to_ne_bytes());
        }
        next.call(call)
    }
}
