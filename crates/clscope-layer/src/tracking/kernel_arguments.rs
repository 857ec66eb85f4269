//! What the program has set each kernel's arguments to, for every feature that needs to know.

use clscope_protocol::{CallResult, Handle};
use clscope_spec::cl;
use clscope_spec::function::{Function, ObjectKind, Param, Returns, Role};

use crate::call::args::{CloneKernel, SetKernelArg};
use crate::call::{Call, Kernel, Object};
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

impl State for Arguments {}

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

pub(crate) struct Tracker;

impl Feature for Tracker {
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
            None => return create(call, next),
        };
        let result = next.call(call);
        if result.code == cl::SUCCESS {
            objects::with(kernel, |Arguments(arguments): &mut Arguments| {
                if arguments.len() <= index as usize {
                    arguments.resize(index as usize + 1, Argument::Unset);
                }
                arguments[index as usize].assign(call);
            });
        }
        result
    }
}

fn create(call: &mut Call, next: Next) -> CallResult {
    let (result, kernels) = next.call_creating::<Kernel>(call);
    let arguments = match call.try_args() {
        Some(CloneKernel { source_kernel }) => objects::get(source_kernel),
        None => Some(Arguments::default()),
    };
    for (kernel, arguments) in kernels.into_iter().zip(arguments.iter().cycle()) {
        objects::insert(kernel, arguments.clone());
    }
    result
}
