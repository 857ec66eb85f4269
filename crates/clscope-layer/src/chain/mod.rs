//! The features that a call passes through on its way to the driver.

mod conversation;
mod owned;
mod query;

use std::num::NonZeroUsize;

use clscope_protocol::{CallResult, Interest, Settings};
use clscope_spec::function::{Function, ObjectKind};

pub(crate) use self::owned::{Counted, Owned};
pub(crate) use self::query::{Image, Profiling};

use crate::call::{Arguments, Call, Change, ClResult, MOST_ARGUMENTS, Object, Output, Target};
use crate::driver::Driver;
use crate::sys::thread_sanitizer;

/// Something that watches or changes calls. It takes the features after it for the driver.
pub(crate) trait Feature: Send + Sync {
    /// Whether calls of `function` come here. Others cost nothing.
    fn wants(&self, function: Function) -> bool;

    /// Answers the call, usually by way of `next`.
    fn call(&self, call: &mut Call, next: Next) -> CallResult;

    /// Whether it puts state on objects of this kind, whose lifetimes must then be followed. All
    /// memory objects are asked about as `Memory`.
    fn keeps_state_on(&self, _: ObjectKind) -> bool {
        false
    }

    /// Whether it need not see a `clSetKernelArg` whose value has the size and the kind of the last
    /// one for that argument, where that one drew no remark.
    fn ignores_repeated_arguments(&self) -> bool {
        false
    }

    /// Whether all that it does with a call that is not recorded in full is to time it.
    fn only_times(&self) -> bool {
        false
    }

    /// Whether it reads what the program has set a kernel's arguments to.
    fn needs_kernel_arguments(&self) -> bool {
        false
    }

    /// Whether it reads a kernel's arguments as the driver has them, after all features' changes.
    fn needs_driver_arguments(&self) -> bool {
        false
    }

    /// Whether it reads `Call::launch_number`.
    fn needs_launch_numbers(&self) -> bool {
        false
    }

    /// Whether it looks up allocations of shared virtual memory.
    fn needs_svm_allocations(&self) -> bool {
        false
    }

    /// Whether it holds references that the program must not see in an object's count.
    fn hides_references(&self) -> bool {
        false
    }
}

/// Features in the order in which a call meets them.
pub(crate) type Features = Vec<Box<dyn Feature>>;

pub(crate) struct Chain {
    pub(crate) settings: Settings,
    pub(crate) driver: Driver,
    features: Features,
    /// How many of them only watch.
    watching: u32,
    routes: Vec<Route>,
}

/// What happens to the calls of one function.
pub(crate) struct Route {
    pub(crate) interest: Interest,
    /// Each call's stack is taken before the driver has it, so a crash or a hang has one too.
    pub(crate) takes_stack: bool,
    /// The loader's function, if there is nothing to do but to count and call it.
    pub(crate) shortcut: Option<NonZeroUsize>,
    /// The same, if that holds for a repeated kernel argument.
    pub(crate) shortcut_for_repeats: Option<NonZeroUsize>,
    /// The same, if the call is also to be timed, and perhaps to leave a record without parts.
    pub(crate) shortcut_when_timed: Option<NonZeroUsize>,
    /// One bit for each feature that wants the function.
    features: u32,
}

impl Chain {
    /// The `watching` features see only the program's calls, and only while it is followed. The
    /// `changing` ones come after them, and also see the supervisor's.
    pub(crate) fn new(
        settings: Settings,
        driver: Driver,
        watching: Features,
        changing: Features,
    ) -> Self {
        let count = watching.len() as u32;
        let features: Features = watching.into_iter().chain(changing).collect();
        assert!(features.len() < u32::BITS as usize);
        let route = |&function: &Function| {
            let wanting =
                features.iter().enumerate().filter(|(_, feature)| feature.wants(function));
            let ignores_repeats =
                wanting.clone().all(|(_, feature)| feature.ignores_repeated_arguments());
            let only_times = wanting.clone().all(|(_, feature)| feature.only_times());
            let features = wanting.map(|(position, _)| 1 << position).sum();
            let interest = settings.interest(function);
            let address = NonZeroUsize::new(driver.address(function, Target::Loader));
            let address = address.filter(|_| !thread_sanitizer::is_present());
            let direct = address.filter(|_| interest == Interest::Counted);
            let is_timed = settings.times_calls && only_times && interest <= Interest::Stamped;
            Route {
                interest,
                takes_stack: settings.takes_stack(function),
                shortcut: direct.filter(|_| features == 0),
                shortcut_for_repeats: direct.filter(|_| ignores_repeats),
                shortcut_when_timed: address.filter(|_| is_timed),
                features,
            }
        };
        let routes = Function::ALL.iter().map(route).collect();
        Self { settings, driver, features, watching: count, routes }
    }

    #[inline(always)]
    pub(crate) fn route(&self, function: Function) -> &Route {
        &self.routes[function as usize]
    }

    /// The whole chain.
    #[inline(always)]
    pub(crate) fn first(&'static self) -> Next {
        Next { chain: self, position: 0 }
    }

    /// The chain without the features that only watch.
    pub(crate) fn unwatched(&'static self) -> Next {
        Next { chain: self, position: self.watching }
    }
}

/// The rest of the chain: the features from some position on, then the driver.
#[derive(Clone, Copy)]
pub(crate) struct Next {
    chain: &'static Chain,
    position: u32,
}

impl Next {
    pub(crate) fn settings(self) -> &'static Settings {
        &self.chain.settings
    }

    /// Passes a call on.
    #[inline(always)]
    pub(crate) fn call(self, call: &mut Call) -> CallResult {
        let wanting = self.chain.route(call.function).features >> self.position;
        if wanting == 0 {
            return self.chain.driver.call(call);
        }
        let position = self.position + wanting.trailing_zeros();
        self.chain.features[position as usize].call(call, Self { position: position + 1, ..self })
    }

    /// Passes a call on with other arguments.
    pub(crate) fn call_as<'a>(self, call: &mut Call, arguments: impl Arguments<'a>) -> CallResult {
        call.with_args(arguments, |call| self.call(call))
    }

    /// Passes a call on with other values for some arguments, whatever its function.
    #[track_caller]
    pub(crate) fn call_with(self, call: &mut Call, changes: &[Change]) -> CallResult {
        call.with_changes(changes, |call| self.call(call))
    }

    /// Passes on a call that makes objects, and also returns the handles that it has given.
    pub(crate) fn call_creating<H: Object>(self, call: &mut Call) -> (CallResult, Vec<H>) {
        call.with_count(|call| {
            let (result, mut made) = (self.call(call), Vec::new());
            call.for_each_received(result, |_, kind, handles| {
                if H::KIND.admits(kind) {
                    made.extend(handles.map(H::from_address));
                }
            });
            (result, made)
        })
    }

    /// Makes a call of our own, which is neither counted nor recorded.
    pub(crate) fn invoke<'a, A: Arguments<'a>>(self, arguments: A) -> ClResult<A::Output> {
        self.invoke_for_result(arguments).result().map(Output::from_word)
    }

    /// Like [`Next::invoke`], where a call that fails may still give a handle.
    pub(crate) fn invoke_for_result<'a, A: Arguments<'a>>(self, arguments: A) -> CallResult {
        let mut words = [0; MOST_ARGUMENTS];
        let words = &mut words[..A::FUNCTION.parameters().len()];
        arguments.write(words);
        // SAFETY: typed arguments are valid for their lifetime, which outlasts the call.
        unsafe { self.invoke_words(A::FUNCTION, Target::Any, words) }
    }

    /// # Safety
    /// The words must be valid arguments of the function.
    unsafe fn invoke_words(
        self,
        function: Function,
        target: Target,
        words: &mut [u64],
    ) -> CallResult {
        let unwatched = Self { position: self.position.max(self.chain.watching), ..self };
        // SAFETY: the words are valid until this returns.
        unwatched.call(&mut unsafe { Call::new(function, target, words) })
    }

    /// The chain without any feature, which leads to the driver as it is. Objects that are made,
    /// retained or released this way are not in the store.
    pub(crate) fn driver(self) -> Self {
        Self { position: self.chain.features.len() as u32, ..self }
    }
}
