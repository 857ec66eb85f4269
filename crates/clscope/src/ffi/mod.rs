//! The loader's functions, and the one way to call them.

use std::ffi::{c_char, c_void};

use libloading::Library;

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
