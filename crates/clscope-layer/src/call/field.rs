//! How each typed argument maps to the words of a call.

use std::marker::PhantomData;

use clscope_spec::function::{ObjectKind, Param};

use super::handles::Object;
use super::pointers::{Callback, HostPtr, In, List, Out, OutList, Properties, Text};

/// Tells the types of arguments apart at run time. A `usize` is the size of an item.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Shape {
    Unsigned,
    Signed,
    Handle(ObjectKind),
    In(usize),
    Out(usize),
    List(usize),
    OutList(usize),
    Text,
    Properties,
    HostPtr,
    Callback,
}

/// The type of an argument, whose memory lasts for `'a`.
pub(crate) trait Field<'a>: Copy {
    const SHAPE: Shape;

    /// # Safety
    /// A pointer must be NULL, or valid for `'a` with this length.
    unsafe fn decode(word: u64, length: u64) -> Self;

    /// Its word, and its length if it is an array.
    fn encode(self) -> (u64, u64);
}

macro_rules! fields {
    ($([$($generics:tt)*] $type:ty = $shape:expr, $decode:expr, $encode:expr;)*) => {$(
        impl<'a, $($generics)*> Field<'a> for $type {
            const SHAPE: Shape = $shape;

            #[inline(always)]
            unsafe fn decode(word: u64, length: u64) -> Self {
                let decode: fn(u64, u64) -> Self = $decode;
                decode(word, length)
            }

            #[inline(always)]
            fn encode(self) -> (u64, u64) {
                let encode: fn(Self) -> (u64, u64) = $encode;
                encode(self)
            }
        }
    )*};
}

fields! {
    [] u64 = Shape::Unsigned, |word, _| word, |it| (it, 0);
    [] i32 = Shape::Signed, |word, _| word as i32, |it| (it as u64, 0);
    [H: Object] H = Shape::Handle(H::KIND), |word, _| H::from_address(word), |it| (it.address(), 0);
    [T] In<'a, T> = Shape::In(size_of::<T>()), |word, _| In(word, PhantomData), |it| (it.0, 0);
    [T] Out<'a, T> = Shape::Out(size_of::<T>()), |word, _| Out(word, PhantomData), |it| (it.0, 0);
    [T] List<'a, T> = Shape::List(size_of::<T>()),
        |word, length| List(word, length, PhantomData), |it| (it.0, it.1);
    [T] OutList<'a, T> = Shape::OutList(size_of::<T>()),
        |word, length| OutList(word, length, PhantomData), |it| (it.0, it.1);
    [] Text<'a> = Shape::Text, |word, _| Text(word, PhantomData), |it| (it.0, 0);
    [] Properties<'a> = Shape::Properties, |word, _| Properties(word, PhantomData), |it| (it.0, 0);
    [] HostPtr<'a> = Shape::HostPtr, |word, _| HostPtr(word, PhantomData), |it| (it.0, 0);
    [] Callback = Shape::Callback, |word, _| Callback(word), |it| (it.0, 0);
}

/// Where an argument lies among a call's words.
#[derive(Clone, Copy)]
pub(crate) struct Place {
    pub(super) key: Param,
    pub(super) shape: Shape,
    pub(super) word: usize,
    /// Several arrays may share one length.
    pub(super) length: Option<usize>,
}

impl Place {
    /// # Safety
    /// The words must be valid arguments for `'a`, and `T` of this place's shape.
    #[inline(always)]
    pub(super) unsafe fn read<'a, T: Field<'a>>(&self, words: &[u64]) -> T {
        // SAFETY: the pointer is a valid argument, and this is its length.
        unsafe { T::decode(words[self.word], self.length.map_or(0, |at| words[at])) }
    }
}

/// Puts encoded arguments in their places. A length that arrays share is the longest.
///
/// # Panics
/// If an array is shorter than that, since the driver would read past its end.
#[inline(always)]
pub(super) fn write(places: &[Place], values: &[(u64, u64)], words: &mut [u64]) {
    let arrays =
        || places.iter().zip(values).filter_map(|(place, value)| Some((place.length?, value)));
    arrays().for_each(|(at, _)| words[at] = 0);
    arrays().for_each(|(at, &(_, length))| words[at] = words[at].max(length));
    assert!(
        arrays().all(|(at, &(word, length))| word == 0 || length == words[at]),
        "lengths differ"
    );
    places.iter().zip(values).for_each(|(place, &(word, _))| words[place.word] = word);
}
