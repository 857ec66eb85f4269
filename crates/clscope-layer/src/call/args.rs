//! A struct for the arguments of each function, generated from the registry.
//!
//! Its fields have the names of the specification. An array's length is part of its field, and
//! `errcode_ret` is left out.

#![allow(non_camel_case_types, reason = "the names are the registry's")]
#![allow(dead_code, reason = "it mirrors the whole API")]

use std::marker::PhantomData;

use clscope_spec::cl;
use clscope_spec::function::{Function, Param};

use super::field::{self, Field, Place};
use super::handles::{
    Accelerator, CommandBuffer, Context, Device, Event, Kernel, Mem, Object, Platform, Program,
    Queue, Sampler, Semaphore,
};
use super::image::{ImageDesc, ImageFormat};
use super::pointers::{Callback, HostPtr, In, List, Out, OutList, Properties, Text};

/// The arguments of one function, whose memory lasts for `'a`.
pub(crate) trait Arguments<'a>: Copy {
    const FUNCTION: Function;
    const PLACES: &'static [Place];

    /// What the function returns if it succeeds.
    type Output: Output;

    /// # Safety
    /// The words must be valid arguments of the function for `'a`.
    unsafe fn read(words: &[u64]) -> Self;

    fn write(self, words: &mut [u64]);
}

/// A handle, an address or nothing.
pub(crate) trait Output {
    fn from_word(word: u64) -> Self;
}

impl Output for () {
    fn from_word(_: u64) {}
}

impl Output for u64 {
    fn from_word(word: u64) -> Self {
        word
    }
}

impl<H: Object> Output for H {
    fn from_word(word: u64) -> Self {
        H::from_address(word)
    }
}

macro_rules! arguments {
    (@length $function:ident) => { None };
    (@length $function:ident $length:ident) => { Function::$function.position(Param::$length) };
    ($(
        $function:ident $(<$lifetime:lifetime>)? (
            $($field:ident: $type:ty $([$length:ident])?),* $(,)?
        ) -> $output:ty;
    )*) => {
        $(
            #[derive(Clone, Copy)]
            pub(crate) struct $function $(<$lifetime>)? {
                $(pub(crate) $field: $type,)*
            }

            impl<'a> Arguments<'a> for $function $(<$lifetime>)? {
                const FUNCTION: Function = Function::$function;
                const PLACES: &'static [Place] = &[$(Place {
                    key: Param::$field,
                    shape: <$type as Field<'a>>::SHAPE,
                    word: Function::$function.position(Param::$field).unwrap(),
                    length: arguments!(@length $function $($length)?),
                }),*];

                type Output = $output;

                #[inline(always)]
                #[allow(unused_variables, reason = "a function may have no parameter")]
                unsafe fn read(words: &[u64]) -> Self {
                    let [$($field),*] = Self::PLACES else { unreachable!() };
                    // SAFETY: the words are valid, and each place has its field's shape.
                    Self { $($field: unsafe { $field.read(words) },)* }
                }

                #[inline(always)]
                fn write(self, words: &mut [u64]) {
                    field::write(Self::PLACES, &[$(self.$field.encode()),*], words);
                }
            }
        )*

        /// Where each argument of a function lies.
        #[inline]
        pub(super) fn places(function: Function) -> &'static [Place] {
            static PLACES: [&[Place]; Function::COUNT] = [$(<$function as Arguments>::PLACES),*];
            PLACES[function as usize]
        }
    };
}
include!("../generated/arguments.rs");

impl<'a> CreateProgramWithSource<'a> {
    /// The strings, each up to its length or its NUL. None if there is none, or one is NULL.
    pub(crate) fn texts(&self) -> Option<Vec<&'a [u8]>> {
        let text = |(index, string): (usize, &HostPtr<'a>)| {
            let bytes = match self.lengths.as_slice().get(index) {
                // SAFETY: that is the string's length.
                Some(&length @ 1..) => unsafe { string.bytes(length) },
                _ => Text(string.0, string.1).bytes(),
            };
            (!string.is_null()).then(|| bytes.split(|&byte| byte == 0).next())?
        };
        self.strings.get().filter(|all| !all.is_empty())?.iter().enumerate().map(text).collect()
    }
}

impl<'a> CreateProgramWithBinary<'a> {
    /// Each device's binary. None if there is none, or one is NULL or empty.
    pub(crate) fn contents(&self) -> Option<Vec<&'a [u8]>> {
        let lengths = self.lengths.get().filter(|all| !all.is_empty())?;
        // SAFETY: each binary has the length at its index.
        let content = |(binary, &length): (&HostPtr<'a>, _)| unsafe { binary.bytes(length) };
        let contents: Vec<_> = self.binaries.get()?.iter().zip(lengths).map(content).collect();
        contents.iter().all(|bytes| !bytes.is_empty()).then_some(contents)
    }
}

impl GetEventInfo<'_> {
    /// Whether a call that has succeeded has told the program that the event's command has ended.
    pub(crate) fn shows_end(self) -> bool {
        self.param_name == cl::EVENT_COMMAND_EXECUTION_STATUS
            && self.param_value.value::<i32>().is_some_and(|status| status <= 0)
    }
}

impl GetProgramInfo<'_> {
    /// Answers `CL_PROGRAM_BINARIES`, whose value is the program's own array of where each device's
    /// binary goes. Returns the error code.
    ///
    /// # Safety
    /// Each place that is not NULL must have room for the binary at its index.
    pub(crate) unsafe fn store_binaries(self, binaries: &[&[u8]]) -> i32 {
        let (room, count) = (self.param_value, binaries.len() as u64);
        if !room.is_null() && room.len() < 8 * count {
            return cl::INVALID_VALUE;
        }
        for (place, binary) in OutList::<u64>(room.0, count, PhantomData).get(count).zip(binaries) {
            OutList(place, binary.len() as u64, PhantomData).set(binary);
        }
        self.param_value_size_ret.set(8 * count);
        cl::SUCCESS
    }
}

#[cfg(test)]
mod tests {
    use clscope_spec::function::{Function, Role};

    use super::{Arguments, EnqueueNDRangeKernel, List, Out, places};

    fn launch<'a>(global: &'a [u64], local: &'a [u64]) -> [u64; 9] {
        let mut words = [7; 9];
        let arguments = EnqueueNDRangeKernel {
            command_queue: Default::default(),
            kernel: Default::default(),
            global_work_offset: List::NULL,
            global_work_size: global.into(),
            local_work_size: local.into(),
            event_wait_list: List::NULL,
            event: Out::NULL,
        };
        arguments.write(&mut words);
        words
    }

    #[test]
    fn arrays_that_share_a_length_give_it_once() {
        let global = [64, 32];
        assert_eq!(launch(&global, &[]), [0, 0, 2, 0, global.as_ptr() as u64, 0, 0, 0, 0]);
    }

    #[test]
    #[should_panic = "lengths differ"]
    fn an_array_that_is_shorter_than_its_shared_length_never_reaches_the_driver() {
        launch(&[64, 32], &[8]);
    }

    #[test]
    fn every_parameter_but_the_error_code_is_a_field_or_a_length() {
        for &function in Function::ALL {
            for (index, parameter) in function.parameters().iter().enumerate() {
                let mut all = places(function).iter();
                let is_covered =
                    all.any(|place| place.word == index || place.length == Some(index));
                assert_eq!(is_covered, parameter.role != Role::ErrorCode, "{function:?} {index}");
            }
        }
    }
}
