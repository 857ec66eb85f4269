//! Kernels.

mod argument;
mod parameters;
mod range;
mod views;

use std::cell::Cell;
use std::fmt;
use std::marker::PhantomData;

pub use argument::{ArgId, Argument, LocalMemory, NullBuffer, Vector3};
use parameters::Parameter;
pub use range::NdRange;
pub use views::{Arg, SubGroups, WorkGroup};

use crate::handle::{Owned, counted, raw_access};
use crate::query::{queries, source};
use crate::{Program, Result, info, object};

/// A function of a program, with its arguments.
///
/// Setting an argument is the one thing in OpenCL that is not thread-safe. So a kernel has one
/// owner: it is `Send`, and neither `Sync` nor `Clone`. Each thread gets its own from
/// [`Program::kernel`].
///
/// ```
/// use clscope::{Buffer, Context, Program, Queue, flags::MemFlags};
///
/// const SOURCE: &str = "kernel void scale(global float *values, float factor) {
///     values[get_global_id(0)] *= factor;
/// }";
///
/// let device = clscope::devices()?.remove(0);
/// let context = Context::new(&device)?;
/// let queue = Queue::new(&context, &device)?;
/// let mut values = [1.0f32, 2.0, 3.0];
/// let buffer = Buffer::from_slice(&context, MemFlags::READ_WRITE, &values)?;
///
/// let mut kernel = Program::build(&context, SOURCE, "")?.kernel("scale")?;
/// kernel.set_arg(0, &buffer)?;
/// kernel.set_arg("factor", 2.0f32)?;
/// // SAFETY: there is one work-item for each element.
/// unsafe { queue.launch(&kernel, values.len(), &[]) }?;
///
/// queue.read(&buffer, 0, &mut values, &[])?;
/// assert_eq!(values, [2.0, 4.0, 6.0]);
/// # Ok::<(), clscope::Error>(())
/// ```
pub struct Kernel {
    handle: Owned<object::Kernel>,
    /// Empty until an argument is set.
    parameters: Vec<Parameter>,
    /// Whether other code may have set arguments.
    is_foreign: bool,
    not_sync: PhantomData<Cell<()>>,
}

counted!(Kernel, clRetainKernel, clReleaseKernel, parent: |kernel| {
    kernel.get(info::kernel::Program).ok()?.hold()
});
source!(Kernel, object::Kernel, clGetKernelInfo, |kernel| kernel.as_raw());

impl Kernel {
    queries!(object::Kernel, "info::kernel::NumArgs");

    /// The name of its function.
    #[track_caller]
    pub fn name(&self) -> Result<String> {
        self.get(info::kernel::FunctionName)
    }

    raw_access!("cl_kernel", handle, "No other thread uses the kernel while this handle does.");

    fn wrap(handle: Owned<object::Kernel>) -> Self {
        Self { handle, parameters: Vec::new(), is_foreign: true, not_sync: PhantomData }
    }

    /// # Safety
    ///
    /// The caller hands over the only reference to `raw`, a new kernel of `program`.
    pub(crate) unsafe fn new(raw: crate::ffi::Handle, program: &Program) -> Self {
        // SAFETY: passed on from the caller.
        Self { is_foreign: false, ..unsafe { Self::made(raw, program.hold()) } }
    }

    /// `fact`, after the kernel's name.
    pub(crate) fn about(&self, fact: impl fmt::Display) -> String {
        format!("kernel `{}`: {fact}", self.name().unwrap_or_default())
    }
}

impl fmt::Debug for Kernel {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Kernel").field(&self.name().unwrap_or_default()).finish()
    }
}
