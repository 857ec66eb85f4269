//! Programs of our own.

use std::ffi::CString;

use crate::inside::call::Next;
use crate::inside::cl;
use crate::inside::query::Coded;
use clscope_protocol::images::{BuildSite, File};
use clscope_spec::function::Function;

/// A reference of ours to a program.
pub(super) struct OwnProgram {
    pub(super) handle: u64,
    next: Next,
}

impl Drop for OwnProgram {
    fn drop(&mut self) {
        // SAFETY: we hold a reference.
        unsafe { self.next.own_call(Function::ReleaseProgram, &mut [self.handle]) };
    }
}

impl OwnProgram {
    pub(super) unsafe fn retain(handle: u64, next: Next) -> Self {
        // SAFETY: as the caller promises.
        unsafe { next.own_call(Function::RetainProgram, &mut [handle]) };
        Self { handle, next }
    }

    pub(super) unsafe fn create(context: u64, text: &[u8], next: Next) -> Coded<Self> {
        let text = [text, b"\0"].concat();
        let strings = [text.as_ptr()];
        let mut arguments = [context, 1, strings.as_ptr() as u64, 0, 0];
        // SAFETY: as the caller promises, and the string ends in a NUL.
        let outcome = unsafe { next.own_call(Function::CreateProgramWithSource, &mut arguments) };
        Ok(Self { handle: outcome.result()?, next })
    }

    /// Gives the error code.
    pub(super) unsafe fn build(&self, site: &BuildSite, options: &str) -> i32 {
        let (options, [count, devices]) = (c_string(options), counted(&site.devices));
        let mut arguments = [self.handle, count, devices, options.as_ptr() as u64, 0, 0];
        // SAFETY: as the caller promises.
        unsafe { self.next.own_call(Function::BuildProgram, &mut arguments) }.code
    }

    /// Gives the error code.
    pub(super) unsafe fn compile(&self, site: &BuildSite, options: &str, headers: &[File]) -> i32 {
        // SAFETY: as the caller promises.
        let create = |file: &File| unsafe { Self::create(site.context, &file.text, self.next) };
        let Ok(programs) = headers.iter().map(create).collect::<Coded<Vec<_>>>() else {
            return cl::OUT_OF_HOST_MEMORY;
        };
        let handles: Vec<_> = programs.iter().map(|program| program.handle).collect();
        let names: Vec<_> = headers.iter().map(|file| c_string(&file.name)).collect();
        let pointers: Vec<_> = names.iter().map(|name| name.as_ptr() as u64).collect();
        let options = c_string(options);
        let mut arguments = [
            &[self.handle][..],
            &counted(&site.devices),
            &[options.as_ptr() as u64],
            &counted(&handles),
            &[counted(&pointers)[1], 0, 0],
        ]
        .concat();
        // SAFETY: as the caller promises.
        unsafe { self.next.own_call(Function::CompileProgram, &mut arguments) }.code
    }

    /// A link that fails may still give a program, to hold its log.
    pub(super) unsafe fn link(
        site: &BuildSite,
        options: &str,
        inputs: &[u64],
        next: Next,
    ) -> (Option<Self>, i32) {
        let options = c_string(options);
        let (devices, inputs) = (counted(&site.devices), counted(inputs));
        let mut arguments =
            [&[site.context][..], &devices, &[options.as_ptr() as u64], &inputs, &[0; 3]].concat();
        // SAFETY: as the caller promises.
        let outcome = unsafe { next.own_call(Function::LinkProgram, &mut arguments) };
        ((outcome.value != 0).then(|| Self { handle: outcome.value, next }), outcome.code)
    }
}

/// A count and a pointer, as OpenCL takes a list.
fn counted(items: &[u64]) -> [u64; 2] {
    [items.len() as u64, if items.is_empty() { 0 } else { items.as_ptr() as u64 }]
}

pub(super) fn c_string(text: &str) -> CString {
    CString::new(text).unwrap_or_default()
}
