//! Sets of named constants, and the naming of numbers that belong to one.

use super::Provider;

/// A named number.
#[derive(Debug)]
pub struct Constant {
    /// As in C, such as `CL_RGBA`.
    pub name: &'static str,
    /// The number, or the bit.
    pub value: i64,
    /// Empty for a number that is only reserved.
    pub providers: &'static [Provider],
}

/// How the members of a set combine.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shape {
    /// A value is one member.
    Values,
    /// A value is any number of members, joined with `|`.
    Bits,
}

/// The constants of one C type.
#[derive(Debug)]
pub struct Set {
    /// The C type, such as `cl_channel_order`.
    pub name: &'static str,
    /// What most members have in common after `CL_`, such as `FP_`.
    pub prefix: &'static str,
    /// How the members combine.
    pub shape: Shape,
    /// In the registry's order.
    pub members: &'static [Constant],
}

impl Set {
    /// The member with exactly this name.
    pub fn member(&self, name: &str) -> Option<&'static Constant> {
        self.members.iter().find(|member| member.name == name)
    }

    /// Every name of a number.
    pub fn names_of(&self, value: i64) -> impl Iterator<Item = &'static str> + use<> {
        self.members.iter().filter(move |member| member.value == value).map(|member| member.name)
    }

    /// The first name of a number.
    pub fn name_of(&self, value: i64) -> Option<&'static str> {
        self.names_of(value).next()
    }

    /// A member's name without what all have in common: `GPU` for `CL_DEVICE_TYPE_GPU`.
    pub fn shorten<'a>(&self, name: &'a str) -> &'a str {
        let name = name.strip_prefix("CL_").unwrap_or(name);
        name.strip_prefix(self.prefix).unwrap_or(name)
    }
}

impl PartialEq for Set {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name
    }
}

impl Eq for Set {}

/// The [`Set`] for a generated block of `CL_NAME = value, [providers];` lines.
macro_rules! set {
    ($name:expr, $prefix:literal, $shape:ident, $($member:ident = $value:expr, [$($provider:tt),*];)*) => {
        $crate::registry::Set {
            name: $name,
            prefix: $prefix,
            shape: $crate::registry::Shape::$shape,
            members: &[$($crate::registry::Constant {
                name: stringify!($member),
                value: $value,
                providers: $crate::registry::providers!($($provider),*),
            }),*],
        }
    };
}
pub(super) use set;

/// What enums and bit sets have in common: a number that may or may not have a name.
macro_rules! open_type {
    (
        $(#[$doc:meta])* $name:ident($raw:ty) = $c_type:ident $prefix:literal, $shape:ident {
            $($short:ident = $member:ident = $value:expr, [$($provider:tt),*];)*
        }
    ) => {
        $(#[$doc])*
        #[doc = concat!("\n\nAny `", stringify!($c_type), "`, whether it has a name or not.")]
        #[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[repr(transparent)]
        pub struct $name($raw);

        impl $name {
            $(
                #[doc = concat!("`", stringify!($member), "`")]
                pub const $short: Self = Self($value);
            )*

            #[doc(hidden)]
            pub const SET: &'static $crate::registry::Set = &$crate::registry::set::set!(
                stringify!($c_type), $prefix, $shape, $($member = $value, [$($provider),*];)*
            );

            /// The value with this number.
            pub const fn from_raw(raw: $raw) -> Self {
                Self(raw)
            }

            /// The number, as C has it.
            pub const fn raw(self) -> $raw {
                self.0
            }
        }

        impl std::fmt::Display for $name {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                std::fmt::Display::fmt(&$crate::Value::from(*self), f)
            }
        }

        impl std::fmt::Debug for $name {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                std::fmt::Display::fmt(self, f)
            }
        }

        impl serde::Serialize for $name {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                $crate::Value::from(*self).serialize(serializer)
            }
        }
    };
}
pub(super) use open_type;
