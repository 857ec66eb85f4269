//! The registered extensions.

use super::Provider;

/// A registered extension.
#[derive(Debug)]
pub struct Extension {
    /// Such as `cl_khr_fp64`.
    pub name: &'static str,
    /// The version of OpenCL that took it into the core.
    pub promoted: Option<Provider>,
}

macro_rules! extensions {
    (@promoted) => { None };
    (@promoted $version:tt) => { Some(Provider::parse(stringify!($version))) };
    ($($name:ident $(=> $version:tt)?;)*) => {
        &[$(Extension { name: stringify!($name), promoted: extensions!(@promoted $($version)?) }),*]
    };
}

/// Every registered extension, sorted by name.
pub static EXTENSIONS: &[Extension] = include!("generated/extensions.rs");
