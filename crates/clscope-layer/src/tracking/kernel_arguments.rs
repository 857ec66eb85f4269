//! What the program has set each kernel's arguments to, for every feature that needs to know.

use std::marker::PhantomData;

use clscope_protocol::{CallResult, Handle};
use clscope_spec::cl;
use clscope_spec::function::{Function, ObjectKind, Param, Returns, Role};

use crate::call::args::{CloneKernel, SetKernelArg, SetKernelArgSVMPointer};
use crate::call::{Call, ClResult, HostPtr, Kernel, List, Object};
use crate::chain::{Feature, Next};
use crate::objects::{self, Entry, State};

/// One argument, as the program gave it in the last call that succeeded.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) enum Argument {
    #[default]
    Unset,
    /// A value of a handle's size. If some object has had that address, it may be that object.
    Word(u64, Option<Referent>),
    /// A value of any other size.
    Bytes(Vec<u8>),
    /// A size with NULL for a value: `local` memory, or no buffer.
    Null(u64),
    /// The address that `clSetKernelArgSVMPointer` or one of its kin gave.
    Pointer(Function, u64),
}

/// The object that had an address when an argument was set. A kernel does not keep it alive.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Referent {
    pub(crate) handle: Handle,
    generation: u64,
}

impl Argument {
    /// The argument as a handle, unless the driver has since given its address to another object.
    /// Only an object's state in the store can tell that it is of this kind, and alive.
    pub(crate) fn handle<H: Object>(&self) -> Option<H> {
        let &Self::Word(address, Some(referent)) = self else { return None };
        (objects::find(address)?.generation() == referent.generation)
            .then(|| H::from_address(address))
    }

    /// Gives the same value to another kernel.
    pub(crate) fn set(&self, kernel: Kernel, arg_index: u64, next: Next) -> ClResult<()> {
        let arg_value = match self {
            Self::Word(word, _) => bytemuck::bytes_of(word).into(),
            Self::Bytes(bytes) => bytes[..].into(),
            &Self::Null(size) => List::null(size),
            &Self::Pointer(Function::SetKernelArgSVMPointer, address) => {
                // SAFETY: the driver has taken the same pointer for the kernel that this is from.
                let arg_value = unsafe { HostPtr::new(address) };
                return next.invoke(SetKernelArgSVMPointer { kernel, arg_index, arg_value });
            }
            // It is not known which driver's function has set a vendor's kind of pointer.
            Self::Pointer(..) | Self::Unset => return Err(cl::INVALID_KERNEL_ARGS),
        };
        next.invoke(SetKernelArg { kernel, arg_index, arg_value })
    }

    /// Takes the value of a call that sets an argument, reusing its memory where it can.
    #[inline]
    fn assign(&mut self, call: &Call) {
        let Some(SetKernelArg { arg_value, .. }) = call.try_args() else {
            let position = call.function.position(Param::arg_value).expect("it sets an argument");
            return *self = Self::Pointer(call.function, call.words()[position]);
        };
        if let Some(address) = arg_value.value() {
            let referent = |entry: &Entry| Referent {
                handle: Handle { address, id: entry.id() },
                generation: entry.generation(),
            };
            *self = Self::Word(address, objects::find(address).map(referent));
        } else if arg_value.is_null() {
            *self = Self::Null(arg_value.len());
        } else if let Self::Bytes(bytes) = self {
            arg_value.as_slice().clone_into(bytes);
        } else {
            *self = Self::Bytes(arg_value.as_slice().to_vec());
        }
    }
}

/// A kernel's arguments, up to the last that has been set.
#[derive(Clone, Default)]
pub(crate) struct Arguments(pub(crate) Vec<Argument>);

/// The same as the driver has them: with the hidden ones, and with whatever features have changed.
#[derive(Clone, Default)]
pub(crate) struct DriverArguments(Vec<Argument>);

impl State for Arguments {}
impl State for DriverArguments {}

/// The state in which a tracker keeps what it sees from its place in the chain.
pub(crate) trait Tracked: State + Sync + Clone + Default {
    fn list(&mut self) -> &mut Vec<Argument>;
}

impl Tracked for Arguments {
    fn list(&mut self) -> &mut Vec<Argument> {
        &mut self.0
    }
}

impl Tracked for DriverArguments {
    fn list(&mut self) -> &mut Vec<Argument> {
        &mut self.0
    }
}

/// A copy of a kernel's arguments as the driver has them.
pub(crate) fn in_driver(kernel: Kernel) -> Option<Vec<Argument>> {
    objects::get(kernel).map(|DriverArguments(arguments)| arguments)
}

/// Runs `work` on a kernel's arguments, as [`objects::with`] does. Returns none for a kernel whose
/// making was not seen.
#[inline]
pub(crate) fn with<T>(kernel: Kernel, work: impl FnOnce(&[Argument]) -> T) -> Option<T> {
    objects::with(kernel, |arguments: &mut Arguments| work(&arguments.0))
}

/// Whether a function gives kernels.
pub(crate) fn creates_kernels(function: Function) -> bool {
    function.returns() == Returns::Handle(ObjectKind::Kernel)
        || function
            .parameters()
            .iter()
            .any(|it| matches!(it.role, Role::NewHandles(ObjectKind::Kernel, _)))
}

#[derive(Default)]
pub(crate) struct Tracker<T>(PhantomData<T>);

impl<T: Tracked> Feature for Tracker<T> {
    fn wants(&self, function: Function) -> bool {
        function.sets_argument() || creates_kernels(function)
    }

    fn keeps_state_on(&self, kind: ObjectKind) -> bool {
        kind == ObjectKind::Kernel
    }

    fn call(&self, call: &mut Call, next: Next) -> CallResult {
        let (kernel, index) = match call.try_args() {
            Some(SetKernelArg { kernel, arg_index, .. }) => (kernel, arg_index),
            None if call.function.sets_argument() => {
                (call.arg(Param::kernel), call.arg(Param::arg_index))
            }
            None => return create::<T>(call, next),
        };
        let result = next.call(call);
        if result.code == cl::SUCCESS {
            objects::with(kernel, |tracked: &mut T| {
                let arguments = tracked.list();
                if arguments.len() <= index as usize {
                    arguments.resize(index as usize + 1, Argument::Unset);
                }
                arguments[index as usize].assign(call);
            });
        }
        result
    }
}

fn create<T: Tracked>(call: &mut Call, next: Next) -> CallResult {
    let (result, kernels) = next.call_creating::<Kernel>(call);
    let arguments = match call.try_args() {
        Some(CloneKernel { source_kernel }) => objects::get(source_kernel),
        None => Some(T::default()),
    };
    for (kernel, arguments) in kernels.into_iter().zip(arguments.iter().cycle()) {
        objects::insert(kernel, arguments.clone());
    }
    result
}
