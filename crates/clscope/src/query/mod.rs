//! Asking an object for a property: by typed key, by row, or by name.

mod answer;
mod fetch;

use std::ffi::c_void;

pub use answer::Answer;
pub(crate) use answer::{answer, property_named};
use clscope_spec::value::{Decode, Malformed};
pub(crate) use fetch::list;

use crate::ffi::Handle;
use crate::{Error, ErrorCode, ErrorKind, Key, Link, Property, Result};

/// The arguments that every `clGet*Info` function ends with.
#[derive(Clone, Copy)]
pub struct Request {
    pub(crate) code: u32,
    pub(crate) capacity: usize,
    pub(crate) value: *mut c_void,
    pub(crate) size: *mut usize,
}

impl Request {
    /// Answers with `bytes` as a driver would, and gives the status.
    ///
    /// # Safety
    ///
    /// As for [`Source::ask`].
    pub(crate) unsafe fn answer(self, bytes: &[u8]) -> i32 {
        if !self.value.is_null() {
            if self.capacity < bytes.len() {
                return ErrorCode::INVALID_VALUE.raw();
            }
            // SAFETY: `value` has room for `capacity` bytes.
            unsafe { self.value.copy_from_nonoverlapping(bytes.as_ptr().cast(), bytes.len()) };
        }
        // SAFETY: `size` is null or writable.
        if let Some(size) = unsafe { self.size.as_mut() } {
            *size = bytes.len();
        }
        0
    }
}

/// Something that answers the properties of an `O`.
#[diagnostic::on_unimplemented(message = "a `{Self}` has no properties of a `{O}`")]
pub trait Source<O> {
    /// Makes the `clGet*Info` call, and gives its status.
    ///
    /// # Safety
    ///
    /// `value` is null or has room for `capacity` bytes. `size` is null or writable.
    unsafe fn ask(&self, request: Request) -> Result<i32>;

    /// Whether its version or one of its extensions has the property.
    fn has(&self, _property: &Property) -> bool {
        true
    }
}

/// Makes `$type` a [`Source`] through `$get_info`, whose first arguments follow the `|this|`. It
/// must be a function that the object's platform has.
macro_rules! source {
    ($type:ty, $object:ty, $get_info:ident, |$this:ident| $($argument:expr),+) => {
        impl $crate::query::Source<$object> for $type {
            #[inline]
            #[track_caller]
            unsafe fn ask(&self, request: $crate::query::Request) -> $crate::Result<i32> {
                let get_info = $crate::ffi::entry_point!($get_info)?;
                let $crate::query::Request { code, capacity, value, size } = request;
                let $this = self;
                // SAFETY: the object is live, and the caller vouches for the request.
                Ok(unsafe { get_info($($argument,)+ code, capacity, value, size) })
            }
        }
    };
}
pub(crate) use source;

/// What the handles behind a [`Link`] become.
pub trait Follow {
    type Target;

    /// Gives `None` where there should be a handle and there is none.
    ///
    /// # Safety
    ///
    /// The handles are live objects of this kind, or null.
    unsafe fn follow(handles: &[Handle]) -> Result<Option<Self::Target>>;
}

impl<T: Follow> Follow for Option<T> {
    type Target = Option<T::Target>;

    #[track_caller]
    unsafe fn follow(handles: &[Handle]) -> Result<Option<Self::Target>> {
        // SAFETY: passed on from the caller.
        unsafe { T::follow(handles) }.map(Some)
    }
}

impl<T: Follow> Follow for Vec<T> {
    type Target = Vec<T::Target>;

    #[track_caller]
    unsafe fn follow(handles: &[Handle]) -> Result<Option<Self::Target>> {
        let mut targets = Vec::with_capacity(handles.len());
        for handle in handles {
            // SAFETY: passed on from the caller.
            targets.extend(unsafe { T::follow(&[*handle]) }?);
        }
        Ok(Some(targets))
    }
}

/// A key from [`info`](crate::info) that a handle of type `H` answers.
///
/// ```
/// use clscope::{Device, Query, info};
///
/// fn of_each<Q: Query<Device>>(key: Q) -> clscope::Result<Vec<Q::Value>> {
///     clscope::devices()?.iter().map(|device| device.get(key)).collect()
/// }
/// let units: Vec<u32> = of_each(info::device::MaxComputeUnits)?;
/// # Ok::<(), clscope::Error>(())
/// ```
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a property of a `{H}`",
    note = "each module of `clscope::info` holds the keys of one kind of object"
)]
pub trait Query<H>: Read<H, <Self as Query<H>>::Value> + Copy + Into<&'static Property> {
    /// The type of the answer.
    type Value;
}

impl<H: Source<O>, O, T: Decode> Query<H> for Key<O, T> {
    type Value = T;
}

impl<H: Source<O>, O, T: Follow> Query<H> for Link<O, T> {
    type Value = T::Target;
}

/// No other crate can name this, so none can implement [`Query`].
pub trait Read<H, T> {
    fn read(self, source: &H) -> Result<T>;
}

impl<H: Source<O>, O, T: Decode> Read<H, T> for Key<O, T> {
    #[inline]
    #[track_caller]
    fn read(self, source: &H) -> Result<T> {
        // A scalar takes one call and no allocation. Whatever goes wrong is asked again in full.
        if let Some(size @ ..=8) = const { T::KIND.size() }
            && let Some(bytes) = fetch::scalar(source, self.property().code(), size)
            && let Ok(value) = T::decode(&bytes[..size])
        {
            return Ok(value);
        }
        decode(source, self.property())
    }
}

impl<H: Source<O>, O, T: Follow> Read<H, T::Target> for Link<O, T> {
    #[track_caller]
    fn read(self, source: &H) -> Result<T::Target> {
        let handles: Vec<Handle> = decode(source, self.property())?;
        // SAFETY: the row says what these are handles of, and `source` keeps them alive.
        match unsafe { T::follow(&handles) }? {
            Some(target) => Ok(target),
            None => Err(bad_answer(self.property(), "the handle is null")),
        }
    }
}

/// The handle that a link leads to, or null. It is only good to compare: nothing retains it.
#[inline]
#[track_caller]
pub(crate) fn raw_link<O, T>(source: &impl Source<O>, link: Link<O, T>) -> Result<Handle> {
    const SIZE: usize = size_of::<Handle>();
    match fetch::scalar(source, link.property().code(), SIZE) {
        Some(bytes) => decoded(link.property(), Handle::decode(&bytes[..SIZE])),
        None => decode(source, link.property()),
    }
}

#[inline(never)]
#[track_caller]
fn decode<O, T: Decode>(source: &impl Source<O>, property: &Property) -> Result<T> {
    decoded(property, T::decode(&fetch::bytes(source, property)?))
}

#[track_caller]
fn decoded<T>(property: &Property, result: Result<T, Malformed>) -> Result<T> {
    match result {
        Ok(value) => Ok(value),
        Err(malformed) => Err(bad_answer(property, malformed)),
    }
}

#[cold]
#[track_caller]
fn bad_answer(property: &Property, fault: impl std::fmt::Display) -> Error {
    Error::new(ErrorKind::BadAnswer, format!("{property}: {fault}"))
        .in_call(property.object().function())
}

/// The methods `get`, `get_by_name` and `answer`, for a type that is a [`Source`] of each object.
macro_rules! queries {
    ($first:ty $(| $other:ty)*, $example:literal) => {
        #[doc = concat!("The value of a property, such as [`", $example, "`](crate::", $example, ").")]
        /// The key fixes its type.
        #[inline]
        #[track_caller]
        pub fn get<Q: $crate::Query<Self>>(&self, key: Q) -> $crate::Result<Q::Value> {
            key.read(self)
        }

        /// The answer for a property that is known only at run time, raw form included.
        #[track_caller]
        pub fn answer(
            &self,
            property: impl Into<&'static $crate::Property>,
        ) -> $crate::Result<$crate::Answer> {
            let property = property.into();
            $(if property.object() == <$other as clscope_spec::object::Marker>::OBJECT {
                return $crate::query::answer::<$other>(self, property);
            })*
            $crate::query::answer::<$first>(self, property)
        }

        /// The answer for the property with this name, in any form that
        /// [`Object::property`](crate::Object::property) takes.
        #[track_caller]
        pub fn get_by_name(&self, name: &str) -> $crate::Result<$crate::Answer> {
            let property = $crate::query::property_named::<$first>(name)
                $(.or_else(|error| $crate::query::property_named::<$other>(name).or(Err(error))))*;
            self.answer(property?)
        }
    };
}
pub(crate) use queries;
