//! What a function takes and returns.

use super::{ObjectKind, Param};
use crate::{Provider, Version};

/// A function as the registry declares it.
#[derive(Debug)]
pub struct Signature {
    /// Such as `clCreateBuffer`.
    pub name: &'static str,
    /// In the order of the call.
    pub parameters: &'static [Parameter],
    /// The C type of the result.
    pub returns: &'static str,
    /// What that result stands for.
    pub result: Returns,
    /// The version and the extensions that have it.
    pub providers: &'static [Provider],
}

impl Signature {
    /// The version of OpenCL that added it, unless only extensions have it.
    pub fn since(&self) -> Option<Version> {
        self.providers.iter().find_map(|provider| match provider {
            Provider::Core(version) => Some(*version),
            Provider::Extension(_) => None,
        })
    }
}

/// A parameter of a function.
#[derive(Debug)]
pub struct Parameter {
    /// As in the specification.
    pub name: &'static str,
    /// The same name, for code to refer to it by.
    pub key: Param,
    /// Such as `const size_t*`.
    pub c_type: &'static str,
    /// How to read it.
    pub role: Role,
}

/// How to read a parameter. A `usize` is the index of the parameter that gives the length.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// A number, an enum or a bit set.
    Number,
    /// A pointer that is not followed.
    Pointer,
    /// One handle.
    Handle(ObjectKind),
    /// An array of handles.
    Handles(ObjectKind, usize),
    /// Where the driver stores handles. The next parameter receives how many it has.
    NewHandles(ObjectKind, usize),
    /// Where the driver stores the command's event.
    NewEvent,
    /// A C string.
    Text,
    /// An array of bytes.
    Bytes(usize),
    /// An array of `size_t`.
    Sizes(usize),
    /// An array of pointers, which are not followed.
    Pointers(usize),
    /// Three of `size_t`: an origin or a region.
    Triple,
    /// Pairs of a name and a value, up to a name of 0.
    Properties,
    /// A `cl_buffer_region`.
    Region,
    /// A `cl_image_format`.
    Format,
    /// A `cl_image_desc`.
    Descriptor,
    /// A query's `param_value`, which lies between its capacity and `param_value_size_ret`.
    Answer,
    /// Where the driver stores a `cl_uint`.
    CountOut,
    /// Where the driver stores a `size_t`.
    SizeOut,
    /// `errcode_ret`, which is always last.
    ErrorCode,
}

/// What a function returns.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Returns {
    /// An error code.
    Status,
    /// A new object.
    Handle(ObjectKind),
    /// New memory, or NULL for failure.
    Allocation,
    /// Any other pointer.
    Address,
    /// `void`.
    Nothing,
}
