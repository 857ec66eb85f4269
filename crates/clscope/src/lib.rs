//! Typed OpenCL queries and errors that name their cause.

pub use clscope_spec::{ErrorCode, ImageFormat, Version, enums, flags, info};
