//! The functions of the API, with what each of their parameters is.

mod classes;
mod object_kind;
mod signature;

use std::fmt;

use serde::de::Error as _;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

pub use self::object_kind::ObjectKind;
pub use self::signature::{Parameter, Returns, Role, Signature};

use self::object_kind::ObjectKind::{
    Accelerator, Buffer, CommandBuffer, Context, Device, Event, Image, Kernel, Memory, Pipe,
    Platform, Program, Queue, Sampler, Semaphore,
};
use crate::registry::providers;

macro_rules! functions {
    (
        parameters($($key:ident),* $(,)?);
        $(
            $name:ident $(as $variant:ident)? (
                $($parameter:ident: $c_type:literal = $role:ident $(($($detail:expr),*))?),* $(,)?
            ) -> $returns:literal = $result:ident $(($kind:expr))? [$($provider:tt),*];
        )*
    ) => {
        /// The name of a parameter, so that a misspelt one does not compile.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[allow(non_camel_case_types, missing_docs, reason = "the names are the registry's")]
        pub enum Param {
            $($key,)*
        }

        impl Param {
            /// As in the specification.
            pub fn name(self) -> &'static str {
                [$(stringify!($key)),*][self as usize]
            }
        }

        /// A function that a program on Linux may call, of the core or of an extension.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
        #[allow(non_camel_case_types, missing_docs, reason = "the names are the registry's")]
        pub enum Function {
            $($($variant,)?)*
        }

        impl Function {
            /// Every function, in the order of its number.
            pub const ALL: &[Self] = &[$($(Self::$variant,)?)*];
        }

        /// Those with a [`Function`] come first, in the same order.
        static SIGNATURES: &[Signature] = &[$(Signature {
            name: stringify!($name),
            parameters: &[$(Parameter {
                name: stringify!($parameter),
                key: Param::$parameter,
                c_type: $c_type,
                role: Role::$role $(($($detail),*))?,
            }),*],
            returns: $returns,
            result: Returns::$result $(($kind))?,
            providers: providers!($($provider),*),
        }),*];
    };
}
include!("../registry/generated/functions.rs");

/// Every function of the registry, those of other systems too. The core's come first.
pub fn signatures() -> impl Iterator<Item = &'static Signature> + Clone {
    SIGNATURES.iter()
}

/// The function with exactly this name.
pub fn signature(name: &str) -> Option<&'static Signature> {
    signatures().find(|signature| signature.name == name)
}

impl fmt::Display for Param {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

impl Function {
    /// How many functions there are.
    pub const COUNT: usize = Self::ALL.len();

    /// The functions of OpenCL 1.0 to 3.1.
    pub fn core() -> impl Iterator<Item = Self> {
        Self::ALL.iter().copied().filter(|function| function.signature().since().is_some())
    }

    /// The function with this number.
    pub fn from_number(number: u64) -> Option<Self> {
        Self::ALL.get(number as usize).copied()
    }

    /// The function with this name in C.
    pub fn from_name(name: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|function| function.name() == name)
    }

    /// Its declaration.
    #[inline]
    pub const fn signature(self) -> &'static Signature {
        &SIGNATURES[self as usize]
    }

    /// Its name in C.
    #[inline]
    pub const fn name(self) -> &'static str {
        self.signature().name
    }

    /// Its parameters, in order.
    #[inline]
    pub const fn parameters(self) -> &'static [Parameter] {
        self.signature().parameters
    }

    /// What it returns.
    #[inline]
    pub const fn returns(self) -> Returns {
        self.signature().result
    }

    /// The index of a parameter, if the function has it.
    #[inline]
    pub const fn position(self, key: Param) -> Option<usize> {
        let mut index = 0;
        while index < self.parameters().len() {
            if self.parameters()[index].key as usize == key as usize {
                return Some(index);
            }
            index += 1;
        }
        None
    }
}

/// Serializes an enum as its index in `ALL`.
macro_rules! serialize_by_number {
    ($($type:ty),*) => {$(
        impl Serialize for $type {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                (*self as usize).serialize(serializer)
            }
        }

        impl<'de> Deserialize<'de> for $type {
            fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                let found = Self::ALL.get(usize::deserialize(deserializer)?);
                found.copied().ok_or_else(|| D::Error::custom("the number is out of range"))
            }
        }
    )*};
}
serialize_by_number!(Function, ObjectKind);
