//! The calls that a replay needs and the library does not make, as it could not check them.
//!
//! A capture may hold arguments that crash the driver. That costs only this process.

use std::ffi::{CString, c_char, c_void};
use std::ptr::{null, null_mut};

use anyhow::{Context as _, Result, ensure};
use clscope::{Context, Kernel, Program, Queue, check};
use clscope_host::worker::loader_function;
use clscope_spec::cl;

use crate::records::Constant;

type Handle = *mut c_void;
type Bytes = *const c_void;

/// Calls a function of the loader's, given with the type of each argument. It needs `unsafe`.
macro_rules! call {
    ($name:ident($($argument:expr => $type:ty),*) -> $result:ty) => {
        loader_function::<unsafe extern "system" fn($($type),*) -> $result>(stringify!($name))
            .map(|function| function($($argument),*))
    };
    ($name:ident($($argument:expr => $type:ty),*)) => {
        call!($name($($argument => $type),*) -> i32)
            .and_then(|status| Ok(check(stringify!($name), status)?))
    };
}

fn set_argument(kernel: &Kernel, index: u32, size: usize, value: Bytes) -> Result<()> {
    // SAFETY: the value is null or has `size` bytes.
    let set = unsafe {
        call!(clSetKernelArg(kernel.as_raw() => Handle, index => u32, size => usize, value => Bytes))
    };
    set.map_err(|error| {
        let cause =
            error.downcast::<clscope::Error>().map_or_else(|it| it.to_string(), |it| it.message());
        anyhow::anyhow!("argument {index} cannot be set: {cause}")
    })
}

pub(super) fn set_value(kernel: &Kernel, index: u32, value: &[u8]) -> Result<()> {
    set_argument(kernel, index, value.len(), value.as_ptr().cast())
}

/// For local memory or a null buffer.
pub(super) fn set_size(kernel: &Kernel, index: u32, size: usize) -> Result<()> {
    set_argument(kernel, index, size, null())
}

pub(super) fn set_pointer(kernel: &Kernel, index: u32, address: u64) -> Result<()> {
    // SAFETY: the types are OpenCL's, and the driver only keeps the address.
    unsafe {
        call!(clSetKernelArgSVMPointer(kernel.as_raw() => Handle, index => u32, address as _ => Bytes))
    }
}

/// Tells the driver of all allocations that a kernel may reach.
pub(super) fn declare_svm(kernel: &Kernel, addresses: &[usize]) -> Result<()> {
    let (name, size, list) =
        (cl::KERNEL_EXEC_INFO_SVM_PTRS as u32, size_of_val(addresses), addresses.as_ptr().cast());
    // SAFETY: the list has `size` bytes.
    unsafe {
        call!(clSetKernelExecInfo(kernel.as_raw() => Handle, name => u32, size => usize, list => Bytes))
    }
}

pub(super) fn build_specialized(
    context: &Context,
    module: &[u8],
    constants: &[Constant],
    options: &str,
) -> Result<Program> {
    let (options, mut status) = (CString::new(options).context("its options hold a NUL")?, 0);
    // SAFETY: each pointer comes with its length or its NUL, and the program is made before it is used.
    unsafe {
        let raw = call!(clCreateProgramWithIL(
            context.as_raw() => Handle, module.as_ptr() => *const u8, module.len() => usize, &mut status => *mut i32
        ) -> Handle)?;
        check("clCreateProgramWithIL", status)?;
        let program = Program::from_raw(raw);
        for Constant { id, value } in constants {
            call!(clSetProgramSpecializationConstant(
                raw => Handle, *id => u32, value.len() => usize, value.as_ptr() => *const u8
            ))?;
        }
        call!(clBuildProgram(
            raw => Handle, 0 => u32, null() => Bytes, options.as_ptr() => *const c_char, null() => Bytes, null() => Bytes
        ))?;
        Ok(program)
    }
}

/// An allocation of coarse-grained shared virtual memory.
pub(super) struct Svm {
    context: Context,
    start: *mut c_void,
    size: usize,
}

impl Svm {
    pub(super) fn new(context: &Context, size: usize) -> Result<Self> {
        // SAFETY: the types are OpenCL's.
        let start = unsafe {
            call!(clSVMAlloc(context.as_raw() => Handle, cl::MEM_READ_WRITE => u64, size => usize, 0 => u32) -> Handle)
        }?;
        ensure!(!start.is_null(), "clSVMAlloc has refused {size} bytes");
        Ok(Self { context: context.clone(), start, size })
    }

    pub(super) fn address(&self) -> u64 {
        self.start as u64
    }

    pub(super) fn write(&self, queue: &Queue, bytes: &[u8]) -> Result<()> {
        // SAFETY: both have that many bytes.
        unsafe { copy(queue, self.start, bytes.as_ptr().cast(), self.size.min(bytes.len())) }
    }

    pub(super) fn read(&self, queue: &Queue, bytes: &mut [u8]) -> Result<()> {
        // SAFETY: both have that many bytes.
        unsafe { copy(queue, bytes.as_mut_ptr().cast(), self.start, self.size.min(bytes.len())) }
    }
}

impl Drop for Svm {
    fn drop(&mut self) {
        // SAFETY: it is this context's, and all commands that use it have been waited for.
        let _ = unsafe {
            call!(clSVMFree(self.context.as_raw() => Handle, self.start => Handle) -> ())
        };
    }
}

/// # Safety
///
/// There are `size` bytes at both addresses.
unsafe fn copy(queue: &Queue, to: *mut c_void, from: Bytes, size: usize) -> Result<()> {
    // SAFETY: the call blocks, so the memory need only last until it returns.
    unsafe {
        call!(clEnqueueSVMMemcpy(
            queue.as_raw() => Handle, 1 => u32, to => Handle, from => Bytes, size => usize,
            0 => u32, null() => Bytes, null_mut() => Handle
        ))
    }
}
