//! The loader's functions, and the one way to call them.

use std::ffi::{CString, c_char, c_void};

use libloading::Library;

use crate::{Error, ErrorCode, ErrorKind, Result};

/// Any OpenCL object, as C sees it.
pub(crate) type Handle = *mut c_void;

macro_rules! entry_points {
    ($(fn $name:ident($($parameter:ident: $type:ty),* $(,)?) -> $result:ty;)*) => {
        /// Every function that a loader may export. An older one lacks some.
        #[expect(non_snake_case, dead_code, reason = "it mirrors the whole of the C API")]
        pub(crate) struct EntryPoints {
            $(pub(crate) $name: Option<unsafe extern "system" fn($($parameter: $type),*) -> $result>,)*
        }

        impl EntryPoints {
            /// # Safety
            ///
            /// `library` implements OpenCL, and stays open for as long as the result is used.
            pub(crate) unsafe fn find(library: &Library) -> Self {
                Self {$(
                    // SAFETY: the type is the registry's for the function of this name.
                    $name: unsafe { library.get(concat!(stringify!($name), "\0").as_bytes()) }
                        .ok()
                        .map(|symbol| *symbol),
                )*}
            }
        }
    };
}

include!("generated.rs");

/// The function of this name, or the error that says why there is none.
macro_rules! entry_point {
    ($name:ident) => {
        match $crate::Loader::open() {
            Ok(loader) => match loader.entry_points.$name {
                Some(function) => Ok(function),
                None => Err(loader.lacks(stringify!($name))),
            },
            Err(error) => Err(error),
        }
    };
}
pub(crate) use entry_point;

/// Whether the loader has this function. It may be older than the platform, as Wine's is.
macro_rules! loader_has {
    ($name:ident) => {
        $crate::Loader::open().is_ok_and(|loader| loader.entry_points.$name.is_some())
    };
}
pub(crate) use loader_has;

/// Calls a function that returns a status. It needs an `unsafe` block.
macro_rules! call {
    ($name:ident($($argument:expr),* $(,)?)) => {
        match $crate::ffi::entry_point!($name) {
            Ok(function) => $crate::ffi::succeeded(stringify!($name), function($($argument),*)),
            Err(error) => Err(error),
        }
    };
}
pub(crate) use call;

/// Calls a function that returns a pointer, with its last argument, the place for the status,
/// left out. It needs an `unsafe` block.
macro_rules! create {
    ($name:ident($($argument:expr),* $(,)?)) => {
        match $crate::ffi::entry_point!($name) {
            Ok(function) => {
                let mut status = 0;
                let created = function($($argument,)* &mut status);
                $crate::ffi::created(stringify!($name), created, status)
            }
            Err(error) => Err(error),
        }
    };
}
pub(crate) use create;

#[inline]
#[track_caller]
pub(crate) fn succeeded(call: &'static str, status: i32) -> Result<()> {
    if status == 0 { Ok(()) } else { Err(Error::failed(call, status, "")) }
}

#[inline]
#[track_caller]
pub(crate) fn created(call: &'static str, pointer: Handle, status: i32) -> Result<Handle> {
    succeeded(call, status)?;
    if pointer.is_null() {
        let message = format!("{call} succeeded and gave a null pointer");
        return Err(Error::new(ErrorKind::BadAnswer, message).in_call(call));
    }
    Ok(pointer)
}

/// A list as C takes it: its length, and a pointer that is null when it is empty.
#[inline]
pub(crate) fn counted_list<T>(items: &[T]) -> (u32, *const T) {
    match items {
        [] => (0, std::ptr::null()),
        _ => (u32::try_from(items.len()).unwrap_or(u32::MAX), items.as_ptr()),
    }
}

/// `text` for C. `what` names it in the error, should it hold a NUL.
#[track_caller]
pub(crate) fn c_string(what: &str, text: impl Into<Vec<u8>>) -> Result<CString> {
    match CString::new(text) {
        Ok(text) => Ok(text),
        Err(error) => {
            let message = format!("{what} has a NUL at byte {}", error.nul_position());
            Err(Error::refused(ErrorCode::INVALID_VALUE, message))
        }
    }
}
