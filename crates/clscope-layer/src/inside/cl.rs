//! The constants of core OpenCL, without their prefix: `cl::INVALID_VALUE`, `cl::MEM_READ_ONLY`.

#![allow(dead_code, reason = "it mirrors the whole of the C API")]

macro_rules! constants {
    ($($name:ident: $type:ty = $value:expr;)*) => {
        $(pub(super) const $name: $type = $value;)*
    };
}
include!("../generated/constants.rs");

/// Of `cl_khr_icd`, which every loader has.
pub(super) const PLATFORM_NOT_FOUND_KHR: i32 = -1001;
