//! What a type is made of.

use std::rc::Rc;

use clscope_spec::ImageType;
use clscope_spec::enums::ArgAccess;

use super::scalar::Scalar;

/// A type with its qualifiers. [`Types`](crate::Types) tells the rest. Typedefs are seen through.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Type {
    pub(super) index: u32,
    /// Those of an array are also its elements'.
    pub qualifiers: Qualifiers,
    /// What an attribute of a typedef has put in place of its own.
    pub(crate) alignment: Alignment,
    /// Which enum an integer is.
    pub(super) enumeration: Option<u32>,
}

/// What a type is, without its qualifiers.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum TypeKind {
    /// Only the device's compiler knows, as for the result of a vendor's built-in function.
    Unknown,
    /// `void`.
    Void,
    /// A number. An enum is the integer that holds it, but for its spelling.
    Scalar(Scalar),
    /// A vector with this many lanes.
    Vector(Scalar, u8),
    /// A pointer. What it points to always has an address space.
    Pointer(Type),
    /// An array, with its length if that is known.
    Array(Type, Option<u64>),
    /// A struct or a union.
    Record(RecordId),
    /// A function with this result. Its symbol has the parameters.
    Function(Type),
    /// A block of OpenCL C 2.0, with the type of its function.
    Block(Type),
    /// One of OpenCL C 2.0's, such as `atomic_int`.
    Atomic(Scalar),
    /// An image.
    Image(ImageType),
    /// `sampler_t`.
    Sampler,
    /// A pipe of these packets.
    Pipe(Type),
    /// Known only by its name, such as `event_t`, `queue_t` or a vendor's type.
    Opaque(Rc<str>),
}

/// Names a struct or a union among the [`Types`](crate::Types).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct RecordId(pub(super) usize);

/// What stands beside a type's name.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[expect(missing_docs, reason = "each field is the keyword of that name")]
pub struct Qualifiers {
    pub is_const: bool,
    pub is_volatile: bool,
    pub is_restrict: bool,
    /// Every variable and every lvalue has one.
    pub space: Option<AddressSpace>,
    /// Of an image or a pipe, if it is stated.
    pub access: Option<ArgAccess>,
}

/// Where an object lies.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[expect(missing_docs, reason = "these are OpenCL C's own names")]
pub enum AddressSpace {
    Private,
    Local,
    Global,
    Constant,
    /// Any of the first three.
    Generic,
}

/// How much room an object takes, in bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Layout {
    /// With its padding.
    pub size: u64,
    /// Its address is a multiple of this.
    pub alignment: u64,
}

/// What `aligned` or `#pragma pack` asks for. Of two that are asked for, the greater holds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Alignment {
    #[default]
    Unstated,
    Bytes(u32),
    /// It rests on the device.
    Unknown,
}

impl Alignment {
    pub(crate) fn of(value: Option<i128>) -> Self {
        let bytes = value.and_then(|value| u32::try_from(value).ok());
        bytes.filter(|bytes| bytes.is_power_of_two()).map_or(Self::Unknown, Self::Bytes)
    }

    /// The bytes, with `default` for none that are stated.
    pub(super) fn or(self, default: u64) -> Option<u64> {
        match self {
            Self::Unstated => Some(default),
            Self::Bytes(bytes) => Some(bytes.into()),
            Self::Unknown => None,
        }
    }
}

impl Type {
    /// The type of its value.
    #[must_use]
    pub fn unqualified(self) -> Self {
        let access = self.qualifiers.access;
        let qualifiers = Qualifiers { access, ..Qualifiers::default() };
        Self { qualifiers, alignment: Alignment::Unstated, ..self }
    }

    /// With `added` as well as its own. Its own address space and access come first.
    #[must_use]
    pub fn with(self, added: Qualifiers) -> Self {
        Self { qualifiers: self.qualifiers.and(added), ..self }
    }

    /// In `space`, unless it has an address space already.
    #[must_use]
    pub fn or_in(self, space: AddressSpace) -> Self {
        self.with(Qualifiers { space: Some(space), ..Qualifiers::default() })
    }
}

impl Qualifiers {
    pub(crate) fn and(self, other: Self) -> Self {
        Self {
            is_const: self.is_const || other.is_const,
            is_volatile: self.is_volatile || other.is_volatile,
            is_restrict: self.is_restrict || other.is_restrict,
            space: self.space.or(other.space),
            access: self.access.or(other.access),
        }
    }
}
