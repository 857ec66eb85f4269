//! What the program has set each kernel's arguments to, for every feature that needs to know.

use clscope_protocol::{CallResult, Handle, Interest};
use clscope_spec::cl;
use clscope_spec::function::{Function, ObjectKind, Param, Returns, Role};

use crate::call::args::{CloneKernel, SetKernelArg};
use crate::call::{Call, Kernel, List, Object};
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

    /// Takes the value of a `clSetKernelArg`, reusing its memory where it can.
    #[inline(always)]
    fn assign(&mut self, arg_value: List<u8>) {
        if let Some(address) = arg_value.value() {
            let referent = |entry: &Entry| Referent {
                handle: Handle { address, id: entry.id() },
                generation: entry.generation(),
            };
            *self = Self::Word(address, objects::find(address).map(referent));
        } else if arg_value.is_null() {
            *self = Self::Null(arg_value.len());
        } else if let Self::Bytes(bytes) = self {
            match (bytes.as_mut_slice(), arg_value.as_slice()) {
                // The commonest size, without a call of `memcpy`.
                (old @ [_, _, _, _], new @ [_, _, _, _]) => old.copy_from_slice(new),
                (_, new) => new.clone_into(bytes),
            }
        } else {
            *self = Self::Bytes(arg_value.as_slice().to_vec());
        }
    }
}

/// A kernel's arguments, up to the last that has been set.
#[derive(Clone, Default)]
pub(crate) struct Arguments {
    pub(crate) values: Vec<Argument>,
    /// Those that no feature has asked or told the supervisor about, each with its shape.
    unremarkable: Vec<Option<Shape>>,
}

/// All that the default checks look at in a value.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Shape {
    Null(u64),
    /// Any value of this size, but for the two below.
    Value(u64),
    ZeroWord,
    /// A handle to which the program holds a reference.
    Object(ObjectKind),
}

impl Shape {
    #[inline(always)]
    fn of(value: List<u8>) -> Self {
        match value.value() {
            Some(0) => Self::ZeroWord,
            Some(word) => objects::live(word).map_or(Self::Value(8), |id| Self::Object(id.kind())),
            None if value.is_null() => Self::Null(value.len()),
            None => Self::Value(value.len()),
        }
    }
}

impl State for Arguments {}

/// Runs `work` on a kernel's arguments, as [`objects::with`] does. Returns none for a kernel whose
/// making was not seen.
#[inline]
pub(crate) fn with<T>(kernel: Kernel, work: impl FnOnce(&[Argument]) -> T) -> Option<T> {
    objects::with(kernel, |arguments: &mut Arguments| work(&arguments.values))
}

/// Whether a function gives kernels.
pub(crate) fn creates_kernels(function: Function) -> bool {
    function.returns() == Returns::Handle(ObjectKind::Kernel)
        || function
            .parameters()
            .iter()
            .any(|it| matches!(it.role, Role::NewHandles(ObjectKind::Kernel, _)))
}

impl Arguments {
    fn set(&mut self, index: usize, call: &Call) {
        if self.values.len() <= index {
            self.values.resize(index + 1, Argument::Unset);
            self.unremarkable.resize(index + 1, None);
        }
        let value = call.try_args().map(|SetKernelArg { arg_value, .. }| arg_value);
        let is_unremarkable =
            !call.report.was_asked_about && call.report.interest == Interest::Counted;
        self.unremarkable[index] = value.filter(|_| is_unremarkable).map(Shape::of);
        match (value, call.function.position(Param::arg_value)) {
            (Some(value), _) => self.values[index].assign(value),
            (None, at) => {
                self.values[index] =
                    Argument::Pointer(call.function, at.map_or(0, |at| call.words()[at]))
            }
        }
    }
}

/// Fast path for the commonest call of all, which gives an argument a value of the same shape as
/// its last. Returns whether it is one, and `set` has succeeded with it.
#[inline(always)]
pub(crate) fn repeat(arguments: SetKernelArg, set: impl FnOnce() -> bool) -> bool {
    let SetKernelArg { kernel, arg_index, arg_value } = arguments;
    let Some(entry) = objects::find(kernel.address()).filter(|entry| entry.references() > 0) else {
        return false;
    };
    // The lock is held across the driver's call, which has no callback, so as to take it only once.
    let mut slots = entry.slots();
    let Some(Arguments { values, unremarkable }) = slots.get_mut() else { return false };
    let is_done =
        unremarkable.get(arg_index as usize) == Some(&Some(Shape::of(arg_value))) && set();
    if is_done {
        values[arg_index as usize].assign(arg_value);
    }
    is_done
}

pub(crate) struct Tracker;

impl Feature for Tracker {
    fn wants(&self, function: Function) -> bool {
        function.sets_argument() || creates_kernels(function)
    }

    fn keeps_state_on(&self, kind: ObjectKind) -> bool {
        kind == ObjectKind::Kernel
    }

    fn ignores_repeated_arguments(&self) -> bool {
        true
    }

    fn call(&self, call: &mut Call, next: Next) -> CallResult {
        if !call.function.sets_argument() {
            return create(call, next);
        }
        let (kernel, index): (Kernel, u64) = (call.arg(Param::kernel), call.arg(Param::arg_index));
        let result = next.call(call);
        if result.code == cl::SUCCESS {
            objects::with(kernel, |arguments: &mut Arguments| arguments.set(index as usize, call));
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

#[cfg(test)]
mod tests {
    use clscope_spec::function::ObjectKind;

    use super::{Argument, Arguments, Call, Kernel, Object, SetKernelArg, objects, repeat, with};
    use crate::call::MOST_ARGUMENTS;

    fn arguments(kernel: Kernel, value: &[u8]) -> SetKernelArg<'_> {
        SetKernelArg { kernel, arg_index: 1, arg_value: value.into() }
    }

    fn kernel_with(address: u64, value: &[u8], was_asked_about: bool) -> Kernel {
        let (kernel, mut room, mut state) =
            (Kernel::from_address(address), [0; MOST_ARGUMENTS], Arguments::default());
        let mut call = Call::own(arguments(kernel, value), &mut room);
        call.report.was_asked_about = was_asked_about;
        state.set(1, &call);
        objects::create(ObjectKind::Kernel, address);
        objects::insert(kernel, state);
        kernel
    }

    #[test]
    fn a_value_of_the_same_size_takes_the_fast_path_and_is_kept_if_the_driver_takes_it() {
        let kernel = kernel_with(0x90, &[1; 4], false);
        assert!(repeat(arguments(kernel, &[2; 4]), || true));
        assert!(!repeat(arguments(kernel, &[3; 4]), || false));
        assert!(!repeat(arguments(kernel, &[4; 2]), || unreachable!()));
        assert_eq!(
            with(kernel, <[_]>::to_vec).unwrap(),
            [Argument::Unset, Argument::Bytes(vec![2; 4])]
        );
    }

    #[test]
    fn a_released_object_or_one_of_another_kind_is_not_a_repeat() {
        let [buffer, other, sampler] = [0xa0u64, 0xb0, 0xc0];
        objects::create(ObjectKind::Buffer, buffer);
        objects::create(ObjectKind::Buffer, other);
        objects::create(ObjectKind::Sampler, sampler);
        let kernel = kernel_with(0xd0, &buffer.to_ne_bytes(), false);
        let repeats = |address: u64| repeat(arguments(kernel, &address.to_ne_bytes()), || true);
        objects::find(buffer).unwrap().release();
        assert_eq!([other, buffer, sampler, 0].map(repeats), [true, false, false, false]);
    }

    #[test]
    fn a_value_that_the_supervisor_was_asked_about_is_asked_about_again() {
        assert!(!repeat(arguments(kernel_with(0xe0, &[1; 4], true), &[1; 4]), || true));
    }
}
