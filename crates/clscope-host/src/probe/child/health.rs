//! Whether a device makes a context and runs a small kernel.

use std::io;
use std::mem::ManuallyDrop;

use clscope::flags::MemFlags;
use clscope::{Buffer, Context, Device, Program, Queue, Value, info};
use clscope_snapshot::Fault;

use super::Prober;
use crate::probe::event::{Event, KernelCheck};

const ITEMS: u32 = 16;
const SOURCE: &str =
    "__kernel void square(__global uint *out) { uint i = get_global_id(0); out[i] = i * i + 1; }";

impl Prober {
    pub(super) fn check_health(&mut self, device: &Device) -> io::Result<()> {
        let lacks_compiler = self.is_known(|known| {
            known.device.answers.value(info::device::CompilerAvailable) == Some(&Value::Bool(false))
        });
        let result = self.in_context(device, |child, context| {
            if lacks_compiler {
                Ok(Ok(KernelCheck::NoCompiler))
            } else {
                child.try_kernel(context, device)
            }
        })?;
        self.send(Event::Kernel(
            result.unwrap_or_else(|fault| KernelCheck::Failed(fault.to_string())),
        ))
    }

    fn try_kernel(
        &mut self,
        context: &Context,
        device: &Device,
    ) -> io::Result<Result<KernelCheck, Fault>> {
        let in_words = |error: clscope::Error| Fault::Other(error.message());
        let build = || Program::build(context, SOURCE, "").map_err(in_words);
        let program = match self.attempt("clBuildProgram", build)? {
            // Releasing it would be one more call that can crash, and the process ends soon.
            Ok(program) => ManuallyDrop::new(program),
            Err(fault) => return Ok(Err(fault)),
        };
        self.attempt("clEnqueueNDRangeKernel", || run(&program, context, device).map_err(in_words))
    }
}

fn run(program: &Program, context: &Context, device: &Device) -> clscope::Result<KernelCheck> {
    let mut results = [0u32; ITEMS as usize];
    let queue = Queue::new(context, device)?;
    let buffer = Buffer::from_slice(context, MemFlags::READ_WRITE, &results)?;
    let mut kernel = program.kernel("square")?;
    kernel.set_arg(0, &buffer)?;
    // SAFETY: each work-item writes its own element of the buffer, and all is of one context.
    let launch = unsafe { queue.launch(&kernel, results.len(), &[]) }?;
    queue.read(&buffer, 0, &mut results, &[&launch])?;

    let expected = (0..ITEMS).map(|item| item * item + 1);
    Ok(match expected.zip(results).find(|(expected, got)| expected != got) {
        Some((expected, got)) => KernelCheck::Failed(format!("it computes {got} for {expected}")),
        None => KernelCheck::Passed,
    })
}
