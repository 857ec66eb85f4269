//! The sets that have no Rust type of their own, and the look-up of any set.

use super::set::set;
use super::{Set, enums, flags};
use crate::ErrorCode;

macro_rules! errors {
    ($($short:ident = $name:ident = $value:expr, [$($provider:tt),*];)*) => {
        impl ErrorCode {
            $(
                #[doc = concat!("`", stringify!($name), "`, ", stringify!($value))]
                pub const $short: Self = Self::from_raw($value);
            )*
        }

        /// Every status code, `CL_SUCCESS` included.
        pub static ERRORS: Set = set!("error code", "", Values, $($name = $value, [$($provider),*];)*);
    };
}

macro_rules! sets {
    ($($set:ident: $shape:ident { $($members:tt)* })*) => {
        pub(super) static SETS: &[Set] = &[
            $($crate::registry::set::set!(stringify!($set), "", $shape, $($members)*)),*
        ];
    };
}

macro_rules! properties {
    ($($set:ident: $shape:ident { $($name:ident = $value:expr, $providers:tt;)* })*) => {
        $($(
            #[doc = concat!("A `", stringify!($set), "`.")]
            pub const $name: u32 = $value;
        )*)*

        sets! { $($set: $shape { $($name = $value, $providers;)* })* }
    };
}

include!("generated/errors.rs");

/// The number of each property, under its name in C.
#[expect(non_upper_case_globals, reason = "some names in C have a lower-case x")]
pub mod properties {
    use super::Set;

    include!("generated/properties.rs");
}

mod others {
    use super::Set;

    include!("generated/others.rs");
}

/// Every set. Each constant of the registry is in exactly one.
pub fn sets() -> impl Iterator<Item = &'static Set> {
    let typed = enums::SETS.iter().chain(flags::SETS).copied();
    [&ERRORS].into_iter().chain(properties::SETS).chain(typed).chain(others::SETS)
}

/// The constants of a C type, such as `cl_context_properties`.
pub fn set(c_type: &str) -> Option<&'static Set> {
    sets().find(|set| set.name == c_type)
}
