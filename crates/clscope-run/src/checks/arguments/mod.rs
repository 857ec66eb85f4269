//! Checks what `clSetKernelArg` is given against what the kernel declares.
//!
//! Drivers withhold declarations unless the program was built with `-cl-kernel-arg-info`, and
//! never tell the size of a struct. Building a copy of the program tells both, but takes time.
//! So the source says which calls are suspect, and only for those is a copy built. No finding
//! rests on the source alone.

mod assignment;
mod label;
mod mismatch;

mod undeclared;
mod validation;

pub(super) use assignment::HANDLE_SIZE;
pub(crate) use label::label;
pub(super) use mismatch::{index_past_end, mismatch};
pub(super) use validation::{assignment, binding};
