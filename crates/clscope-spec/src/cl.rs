//! The constants of core OpenCL as plain numbers, without their prefix: `cl::MEM_READ_ONLY`.
//!
//! They are for code that handles a call's raw arguments. Error codes are `i32`, and the rest `u64`.

macro_rules! constants {
    ($($name:ident: $type:ty = $value:expr;)*) => {
        $(#[doc = concat!("`CL_", stringify!($name), "`")] pub const $name: $type = $value;)*
    };
}
include!("registry/generated/numbers.rs");

/// Of `cl_khr_icd`, which every loader has.
pub const PLATFORM_NOT_FOUND_KHR: i32 = -1001;
