//! The one property that can only be asked of a kernel.

use std::io;

use clscope::{Device, Error, Program, info};
use clscope_snapshot::Fault;

use super::Prober;
use crate::probe::event::Event;

/// Some compilers choose the multiple by what the kernel does, so this one does the usual.
const SOURCE: &str = "
kernel void add(global float *sum, global const float *left, global const float *right) {
    int i = get_global_id(0);
    sum[i] = left[i] + right[i];
}";

impl Prober {
    /// Asks for the preferred multiple of a work-group's size. `fault` describes an error.
    pub(super) fn kernel_multiple(
        &mut self,
        device: &Device,
        fault: fn(&Error) -> Fault,
    ) -> io::Result<()> {
        let property = info::work_group::PreferredSizeMultiple.property();
        let ask = || {
            let context = clscope::Context::new(device)?;
            let kernel = Program::build(&context, SOURCE, "")?.kernel("add")?;
            Ok(kernel.work_group(device)?.answer(property)?.raw().into())
        };
        let answer = self.attempt("clBuildProgram", || ask().map_err(|error| fault(&error)))?;
        self.send(Event::Answer(property.name().into(), answer))
    }
}
