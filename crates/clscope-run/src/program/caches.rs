//! The caches in which bindings keep kernels' binaries, and which hide the source from us.

use std::env;

/// The variables that turn off those of pyopencl and OpenCV.
const SWITCHES: [(&str, &str); 2] =
    [("PYOPENCL_NO_CACHE", "1"), ("OPENCV_OPENCL_CACHE_ENABLE", "0")];

/// Those of them that the user has not set.
pub(super) fn turned_off() -> impl Iterator<Item = (&'static str, &'static str)> {
    SWITCHES.into_iter().filter(|(name, _)| env::var_os(name).is_none())
}
