//! A call on its way to the driver, and the chain of features that it passes through.

use std::mem;

use super::cl;
use super::entry::{self, Target};
use super::setup::Setup;
use clscope_protocol::CallResult;
use clscope_spec::function::{Function, Returns};

/// A command with one word for each parameter. Whoever handles it ignores `errcode_ret`, and
/// puts the code in the [`CallResult`].
pub(super) struct Call<'a> {
    pub(super) function: Function,
    pub(super) arguments: &'a mut [u64],
    target: Target,
    made: Option<CallResult>,
    is_refused: bool,
}

impl<'a> Call<'a> {
    #[inline(always)]
    pub(super) fn new(function: Function, target: Target, arguments: &'a mut [u64]) -> Self {
        Self { function, arguments, target, made: None, is_refused: false }
    }

    /// The first `N` arguments, to be named by a pattern.
    #[inline(always)]
    pub(super) fn leading<const N: usize>(&self) -> [u64; N] {
        *self.arguments.first_chunk().expect("the command has so many parameters")
    }

    /// The argument for the parameter of this name, if the command has one.
    pub(super) fn argument(&self, name: &str) -> Option<u64> {
        Some(self.arguments[self.function.parameters().iter().position(|it| it.name == name)?])
    }

    /// What the driver answered, if the call has got that far.
    pub(super) fn made(&self) -> Option<CallResult> {
        self.made
    }

    /// Fails the call for a reason that a feature has reported, so that the checks seek no other.
    pub(super) fn refuse(&mut self, code: i32) -> CallResult {
        self.is_refused = true;
        CallResult::status(code)
    }

    pub(super) fn is_refused(&self) -> bool {
        self.is_refused
    }

    /// Calls the real function.
    ///
    /// # Safety
    /// The arguments must be valid for the command.
    #[inline(always)]
    pub(super) unsafe fn make(&mut self, setup: &Setup) -> CallResult {
        let function = setup.route(self.function).function(self.target);
        let outcome = if function == 0 {
            let code =
                if setup.has_loader() { cl::INVALID_OPERATION } else { cl::PLATFORM_NOT_FOUND_KHR };
            CallResult::status(code)
        } else if self.function.returns() == Returns::Status {
            // SAFETY: the function was found by the command's name, and the caller vouches.
            CallResult::status(
                unsafe { entry::invoke(self.function, function, self.arguments) } as i32
            )
        } else {
            // SAFETY: as above.
            unsafe { self.make_for_value(function) }
        };
        self.made = Some(outcome);
        outcome
    }

    /// Passes an `errcode_ret` of our own, since the program's may be NULL.
    unsafe fn make_for_value(&mut self, function: usize) -> CallResult {
        let mut code = 0;
        let index = self.function.has_error_code().then(|| self.arguments.len() - 1);
        let theirs = index.map(|index| (index, self.arguments[index]));
        if let Some(index) = index {
            self.arguments[index] = &raw mut code as u64;
        }
        // SAFETY: as `make`'s caller promises, and `code` outlives the call.
        let value = unsafe { entry::invoke(self.function, function, self.arguments) };
        if let Some((index, pointer)) = theirs {
            self.arguments[index] = pointer;
        }
        CallResult { value, code }
    }
}

/// Something that changes what calls do. The supervisor sees a call as the program made it, and
/// the outcome that the first feature returns.
pub(super) trait Feature: Send + Sync {
    /// Whether calls of `command` come here. Others cost nothing.
    fn wants(&self, function: Function) -> bool;

    /// Answers the call, usually by way of `next`.
    ///
    /// # Safety
    /// The arguments must be valid for the command.
    unsafe fn call(&self, call: &mut Call, next: Next) -> CallResult;
}

/// The rest of the chain: the features from some position on, then the driver.
#[derive(Clone, Copy)]
pub(super) struct Next {
    pub(super) setup: &'static Setup,
    position: u32,
}

impl Next {
    #[inline(always)]
    pub(super) fn first(setup: &'static Setup) -> Self {
        Self { setup, position: 0 }
    }

    /// The chain without its first feature.
    pub(super) fn skip(self) -> Self {
        Self { position: self.position + 1, ..self }
    }

    /// The chain without any feature, which leads to the driver as it is.
    pub(super) fn skip_all(self) -> Self {
        Self { position: self.setup.features.len() as u32, ..self }
    }

    /// Passes a call on.
    ///
    /// # Safety
    /// The arguments must be valid for the command.
    #[inline(always)]
    pub(super) unsafe fn call(self, call: &mut Call) -> CallResult {
        let wanting = self.setup.route(call.function).features >> self.position;
        if wanting == 0 {
            // SAFETY: as the caller promises.
            return unsafe { call.make(self.setup) };
        }
        let position = self.position + wanting.trailing_zeros();
        let next = Self { position: position + 1, ..self };
        // SAFETY: as the caller promises.
        unsafe { self.setup.features[position as usize].call(call, next) }
    }

    /// Passes a call on with other values for some arguments, and then puts the program's back.
    ///
    /// # Safety
    /// The changed arguments must be valid for the command.
    pub(super) unsafe fn call_with(self, call: &mut Call, changes: &[(usize, u64)]) -> CallResult {
        let theirs = call.arguments.to_vec();
        for &(index, value) in changes {
            call.arguments[index] = value;
        }
        // SAFETY: as the caller promises.
        let outcome = unsafe { self.call(call) };
        call.arguments.copy_from_slice(&theirs);
        outcome
    }

    /// Makes a call of our own, which is neither counted nor recorded.
    ///
    /// # Safety
    /// The arguments must be valid for the command.
    pub(super) unsafe fn own_call(self, function: Function, arguments: &mut [u64]) -> CallResult {
        // SAFETY: as the caller promises.
        unsafe { self.call(&mut Call::new(function, Target::Loader, arguments)) }
    }
}

/// Tells a program that its build is over, where the driver was not given the callback.
///
/// # Safety
/// `callback` must be NULL, or the `pfn_notify` of a build.
pub(super) unsafe fn notify(callback: u64, program: u64, user_data: u64) {
    type Callback = Option<unsafe extern "C" fn(u64, u64)>;
    // SAFETY: as the caller promises, and NULL is `None`.
    unsafe {
        if let Some(callback) = mem::transmute::<u64, Callback>(callback) {
            callback(program, user_data);
        }
    }
}
