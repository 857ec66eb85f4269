//! Sets a kernel's arguments, each checked against its parameter first.

use std::ffi::c_void;
use std::ptr::null;

use clscope_spec::argument::{ACCESS_HELP, Declaration, Kind};
use clscope_spec::text::counted;

use super::argument::{Id, Passed};
use super::{ArgId, Argument, Kernel};
use crate::bugs::Bug;
use crate::context::same_context;
use crate::enums::MemType;
use crate::error::suggestion;
use crate::ffi::{Handle, call};
use crate::handle::Hold;
use crate::{Error, ErrorCode, Memory, Result, info, query};

const HANDLE_SIZE: usize = size_of::<Handle>();

/// Far more than any device has. Oclgrind allocates it at once, and PoCL's sum can overflow.
const MOST_LOCAL_MEMORY: usize = 1 << 30;

/// What is known of one parameter.
pub(super) struct Parameter {
    /// Absent where the driver withholds it.
    declaration: Option<Declaration>,
    /// The kind of the argument that it has. Another of that kind needs no second check.
    argument: Option<Kind>,
    /// OpenCL does not keep an argument alive.
    held: Option<Hold>,
}

impl Kernel {
    /// Sets the argument with this index or name. [`Argument`] lists what it can be.
    ///
    /// The kernel keeps a memory object, a sampler or a queue alive until it is replaced. An
    /// argument of the wrong size or kind is refused:
    ///
    /// ```
    /// # let context = clscope::Context::new(&clscope::devices()?[0])?;
    /// let program = clscope::Program::build(&context, "kernel void blur(int radius) {}", "")?;
    /// let error = program.kernel("blur")?.set_arg("radius", 2u64).unwrap_err();
    /// assert_eq!(
    ///     error.message(),
    ///     "kernel `blur`: argument 0, `int radius`, takes 4 bytes but was given 8"
    /// );
    /// # Ok::<(), clscope::Error>(())
    /// ```
    #[inline]
    #[track_caller]
    pub fn set_arg(&mut self, id: impl ArgId, argument: impl Argument) -> Result<()> {
        let index = match id.id() {
            Id::Index(index) if (index as usize) < self.parameters.len() => index,
            id => self.find(id)?,
        };
        match argument.passed() {
            Passed::Value(bytes, number) => {
                let kind = Kind::Value { size: Some(bytes.len()), number };
                // SAFETY: the value has this size, and `set` rules out that it is followed.
                unsafe { self.set(index, kind, bytes.len(), bytes.as_ptr().cast(), None) }
            }
            other => self.set_other(index, other),
        }
    }

    #[track_caller]
    fn set_other(&mut self, index: u32, passed: Passed<'_>) -> Result<()> {
        let (kind, context, raw, held) = match passed {
            Passed::Value(..) => unreachable!("`set_arg` sets values itself"),
            Passed::Local(size) if size > MOST_LOCAL_MEMORY => {
                let fact = format!("argument {index} asks for {size} bytes of local memory");
                return Err(Error::refused(ErrorCode::INVALID_ARG_SIZE, self.about(fact))
                    .with_help("stay within CL_DEVICE_LOCAL_MEM_SIZE"));
            }
            Passed::Local(size) => {
                // SAFETY: local memory is asked for with a size and no value.
                return unsafe { self.set(index, Kind::Local, size, null(), None) };
            }
            Passed::Null => {
                let null = (&raw const NULL_HANDLE).cast();
                // SAFETY: the value is a null handle.
                return unsafe { self.set(index, Kind::Buffer, HANDLE_SIZE, null, None) };
            }
            Passed::Buffer(memory) => {
                (Kind::Buffer, memory.raw_context()?, memory.as_raw(), memory.hold())
            }
            Passed::Memory(memory) => {
                let kind = match memory.get(info::memory::Type)? {
                    MemType::BUFFER => Kind::Buffer,
                    MemType::PIPE => Kind::Pipe,
                    image_type => {
                        self.require_access(index, memory)?;
                        Kind::Image(Some(image_type))
                    }
                };
                (kind, memory.raw_context()?, memory.as_raw(), memory.hold())
            }
            Passed::Sampler(sampler) => {
                let context = query::raw_link(sampler, info::sampler::Context)?;
                (Kind::Sampler, context, sampler.as_raw(), sampler.hold())
            }
            Passed::Queue(queue) => {
                (Kind::Queue, queue.raw_context()?, queue.as_raw(), queue.hold())
            }
        };
        let own_context = query::raw_link(self, info::kernel::Context)?;
        same_context("the argument", context, "the kernel", own_context)?;
        // SAFETY: the value is a live handle of the kernel's context.
        unsafe { self.set(index, kind, HANDLE_SIZE, (&raw const raw).cast(), Some(held)) }
    }

    /// # Safety
    ///
    /// `size` and `value` are what `clSetKernelArg` takes for an argument of this `kind`.
    #[inline]
    #[track_caller]
    unsafe fn set(
        &mut self,
        index: u32,
        kind: Kind,
        size: usize,
        value: *const c_void,
        held: Option<Hold>,
    ) -> Result<()> {
        if self.parameters[index as usize].argument != Some(kind) {
            self.check_kind(index, kind)?;
        }
        // SAFETY: the parameter takes this kind of argument, or the driver can tell that it does
        // not. `&mut self` keeps other threads away.
        if let Err(error) = unsafe { call!(clSetKernelArg(self.as_raw(), index, size, value)) } {
            return Err(self.explain_argument(error, index, kind));
        }
        let parameter = &mut self.parameters[index as usize];
        (parameter.argument, parameter.held) = (Some(kind), held);
        Ok(())
    }

    #[cold]
    #[track_caller]
    fn check_kind(&mut self, index: u32, given: Kind) -> Result<()> {
        let declaration = self.parameters[index as usize].declaration.as_ref();
        if let Some(Err(mismatch)) = declaration.map(|declared| declared.judge(index, given)) {
            let error = Error::refused(mismatch.code, self.about(mismatch.message));
            return Err(error.with_help(mismatch.help));
        }
        match (declaration.map(Declaration::kind), given) {
            (Some(Kind::Value { size: Some(_), .. }), _) => Ok(()),
            // PoCL 3.1 aborts.
            (_, Kind::Value { size: Some(0), .. }) => {
                let fact = format!("argument {index} was given a value without bytes");
                Err(Error::refused(ErrorCode::INVALID_ARG_SIZE, self.about(fact)))
            }
            (_, Kind::Value { size: Some(HANDLE_SIZE), .. }) => {
                self.require_no_handle(index, given)
            }
            _ => Ok(()),
        }
    }

    /// PoCL lets a kernel read an image that was made only to be written, and other drivers do not.
    #[track_caller]
    fn require_access(&self, index: u32, image: &Memory) -> Result<()> {
        let flags = image.get(info::memory::Flags)?;
        let declaration = self.parameters[index as usize].declaration.as_ref();
        let Some(flag) = declaration.and_then(|declared| declared.forbidding_flag(flags)) else {
            return Ok(());
        };
        let fact = format!("{}, was given an image made with {flag}", self.parameter(index));
        Err(Error::refused(ErrorCode::INVALID_ARG_VALUE, self.about(fact)).with_help(ACCESS_HELP))
    }

    /// Drivers follow a value of a handle's size wherever they expect a handle. When a typedef or
    /// the driver hides the parameter's type, arguments that cannot be followed show what it is.
    #[track_caller]
    fn require_no_handle(&mut self, index: u32, given: Kind) -> Result<()> {
        self.parameters[index as usize].argument = None;
        let (kernel, zeros) = (self.as_raw(), (&raw const NULL_HANDLE).cast());
        // SAFETY: the value is a null handle, which an image, a pipe or a sampler cannot be.
        if let Err(error) = unsafe { call!(clSetKernelArg(kernel, index, HANDLE_SIZE, zeros)) } {
            return Err(self.explain_argument(error, index, given));
        }
        if self.parameters[index as usize].declaration.is_some()
            && !self.get(info::kernel::Context)?.has_bug(Bug::TakesSamplersForBuffers)?
        {
            return Ok(());
        }
        // SAFETY: there is no value, which only a pointer's argument may lack.
        if unsafe { call!(clSetKernelArg(kernel, index, HANDLE_SIZE, null())) }.is_err() {
            return Ok(());
        }
        let fact = format!("argument {index} takes a handle but was given {given}");
        Err(Error::refused(ErrorCode::INVALID_MEM_OBJECT, self.about(fact))
            .with_help("pass a buffer, a sampler, or a size of local memory"))
    }

    /// The index that `id` stands for.
    #[track_caller]
    fn find(&mut self, id: Id<'_>) -> Result<u32> {
        if self.parameters.is_empty() {
            let count = self.get(info::kernel::NumArgs)?;
            let declared = |index| self.arg(index).and_then(|arg| arg.declared()).ok();
            let parameter =
                |index| Parameter { declaration: declared(index), argument: None, held: None };
            self.parameters = (0..count).map(parameter).collect();
        }
        let count = self.parameters.len();
        let name = match id {
            Id::Index(index) if (index as usize) < count => return Ok(index),
            Id::Index(index) => return Err(self.no_such_index(index, count)),
            Id::Name(name) => name,
        };
        let names = || self.parameters.iter().map(|p| Some(p.declaration.as_ref()?.name.as_str()));
        if let Some(index) = names().position(|other| other == Some(name)) {
            return Ok(index as u32);
        }
        let names: Vec<_> = names().flatten().collect();
        let (fact, help) = if names.len() < count {
            (format!("the driver does not tell which argument is `{name}`"), "use its index".into())
        } else {
            (format!("there is no argument `{name}`"), suggestion(name, &names))
        };
        let error = Error::refused(ErrorCode::INVALID_ARG_INDEX, self.about(fact));
        Err(error.with_help(help))
    }

    #[track_caller]
    pub(super) fn no_such_index(&self, index: u32, count: usize) -> Error {
        let fact = format!("there is no argument {index}: it takes {}", counted(count, "argument"));
        Error::refused(ErrorCode::INVALID_ARG_INDEX, self.about(fact))
    }

    #[cold]
    fn explain_argument(&self, error: Error, index: u32, given: Kind) -> Error {
        let separator =
            if self.parameters[index as usize].declaration.is_some() { "," } else { "" };
        error.because(self.about(format!("{}{separator} was given {given}", self.parameter(index))))
    }

    /// Names the arguments that a launch found missing.
    pub(crate) fn explain_unset(&self, error: Error) -> Error {
        let count = self.get(info::kernel::NumArgs).unwrap_or(0);
        let is_unset =
            |index: &u32| self.parameters.get(*index as usize).is_none_or(|p| p.argument.is_none());
        let unset: Vec<_> =
            (0..count).filter(is_unset).map(|index| self.parameter(index)).collect();
        if self.is_foreign || unset.is_empty() {
            return error.because(self.about("an argument is not set"));
        }
        error.because(self.about(format!("nothing is set for {}", unset.join("; "))))
    }

    /// As ``argument 1, `int width` ``.
    fn parameter(&self, index: u32) -> String {
        match self.arg(index).and_then(|arg| arg.declaration()) {
            Ok(declaration) => format!("argument {index}, `{declaration}`"),
            Err(_) => format!("argument {index}"),
        }
    }
}

static NULL_HANDLE: usize = 0;
