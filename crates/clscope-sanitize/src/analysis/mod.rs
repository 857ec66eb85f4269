//! What is learned of a program before it is changed.

mod built_ins;
mod calls;
mod uniformity;

pub(crate) use built_ins::{Atomic, BuiltIn, VectorAccess};
pub(crate) use calls::{CallGraph, Callee, Form, callee, has_object};
pub(crate) use uniformity::has_uniform_barriers;
