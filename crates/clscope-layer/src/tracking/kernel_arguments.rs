//! What the program has set each kernel's arguments to, for every feature that needs to know.

use std::marker::PhantomData;

use clscope_protocol::{CallResult, Interest};
use clscope_spec::cl;
use clscope_spec::function::{Function, ObjectKind, Param, Returns, Role};

pub(crate) use super::argument::Argument;
use crate::call::args::{CloneKernel, SetKernelArg};
use crate::call::{Call, Kernel, List, Object};
use crate::chain::{Feature, Next};
use crate::objects::{self, Entry, State};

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

/// The same as the driver has them: with the hidden ones, and with whatever features have changed.
#[derive(Clone, Default)]
pub(crate) struct DriverArguments(Vec<Argument>);

impl State for Arguments {}
impl State for DriverArguments {}

/// The state in which a tracker keeps what it sees from its place in the chain.
pub(crate) trait Tracked: State + Sync + Clone + Default {
    /// Whether [`repeat`] keeps it up to date.
    const HAS_FAST_PATH: bool;

    /// Takes the value of a call that has set the argument with this index.
    fn set(&mut self, index: usize, call: &Call);
}

impl Tracked for Arguments {
    const HAS_FAST_PATH: bool = true;

    fn set(&mut self, index: usize, call: &Call) {
        store(&mut self.values, index, call);
        self.unremarkable.resize(self.values.len(), None);
        let is_unremarkable =
            !call.report.was_asked_about && call.report.interest == Interest::Counted;
        let arguments = call.try_args::<SetKernelArg>().filter(|_| is_unremarkable);
        self.unremarkable[index] = arguments.map(|it| Shape::of(it.arg_value));
    }
}

impl Tracked for DriverArguments {
    const HAS_FAST_PATH: bool = false;

    fn set(&mut self, index: usize, call: &Call) {
        store(&mut self.0, index, call);
    }
}

fn store(values: &mut Vec<Argument>, index: usize, call: &Call) {
    values.resize(values.len().max(index + 1), Argument::Unset);
    match (call.try_args(), call.function.position(Param::arg_value)) {
        (Some(SetKernelArg { arg_value, .. }), _) => values[index].assign(arg_value),
        (None, at) => {
            values[index] = Argument::Pointer(call.function, at.map_or(0, |at| call.words()[at]))
        }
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
    objects::with(kernel, |arguments: &mut Arguments| work(&arguments.values))
}

/// The arguments that may be handles, as [`Argument::handle`] has them, each with its index.
pub(crate) fn handles<H: Object>(kernel: Kernel) -> Vec<(u32, H)> {
    let indexed = |(index, argument): (u32, &Argument)| Some((index, argument.handle()?));
    with(kernel, |all| (0..).zip(all).filter_map(indexed).collect()).unwrap_or_default()
}

/// Whether a function gives kernels.
pub(crate) fn creates_kernels(function: Function) -> bool {
    function.returns() == Returns::Handle(ObjectKind::Kernel)
        || function
            .parameters()
            .iter()
            .any(|it| matches!(it.role, Role::NewHandles(ObjectKind::Kernel, _)))
}

/// Fast path for the commonest call of all, which gives an argument a value of the same shape as
/// its last. Returns whether it is one, and `set` has succeeded with it.
#[inline(always)]
pub(crate) fn repeat(arguments: SetKernelArg, set: impl FnOnce() -> bool) -> bool {
    let SetKernelArg { kernel, arg_index, arg_value } = arguments;
    // Without the checks a kernel may have no id, and then nobody counts the program's references.
    let is_held = |entry: &&Entry| entry.references() > 0 || entry.id().is_none();
    let Some(entry) = objects::find(kernel.address()).filter(is_held) else {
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

#[derive(Default)]
pub(crate) struct Tracker<T>(PhantomData<T>);

impl<T: Tracked> Feature for Tracker<T> {
    fn wants(&self, function: Function) -> bool {
        function.sets_argument() || creates_kernels(function)
    }

    fn keeps_state_on(&self, kind: ObjectKind) -> bool {
        kind == ObjectKind::Kernel
    }

    fn ignores_repeated_arguments(&self) -> bool {
        T::HAS_FAST_PATH
    }

    fn call(&self, call: &mut Call, next: Next) -> CallResult {
        if !call.function.sets_argument() {
            return create::<T>(call, next);
        }
        let (kernel, index): (Kernel, u64) = (call.arg(Param::kernel), call.arg(Param::arg_index));
        let result = next.call(call);
        if result.code == cl::SUCCESS {
            objects::with(kernel, |arguments: &mut T| arguments.set(index as usize, call));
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

#[cfg(test)]
mod tests {
    use clscope_spec::function::ObjectKind;

    use super::{
        Argument, Arguments, Call, Kernel, Object, SetKernelArg, Tracked, objects, repeat, with,
    };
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
    fn a_kernel_leaves_the_fast_path_once_the_program_has_released_it() {
        let kernel = kernel_with(0xf0, &[1; 4], false);
        let repeats = || repeat(arguments(kernel, &[2; 4]), || true);
        assert!(repeats(), "its references are not counted");
        objects::create(ObjectKind::Kernel, kernel.address());
        assert!(repeats());
        objects::find(kernel.address()).unwrap().release();
        assert!(!repeats());
    }

    #[test]
    fn a_value_that_the_supervisor_was_asked_about_is_asked_about_again() {
        assert!(!repeat(arguments(kernel_with(0xe0, &[1; 4], true), &[1; 4]), || true));
    }
}
