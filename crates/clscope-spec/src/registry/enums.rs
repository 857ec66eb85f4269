//! Enumerations. Each is open: a value that has no name is kept, and prints as its number.

use super::Set;
use super::set::open_type;
use crate::value::{Decode, Enum, Kind, Malformed, Value};

macro_rules! enums {
    ($($(#[$doc:meta])* $name:ident($raw:ty) = $c_type:ident $prefix:literal $members:tt)*) => {
        $(
            open_type! { $(#[$doc])* $name($raw) = $c_type $prefix, Values $members }

            impl $name {
                /// The name in C, if this value has one.
                pub fn name(self) -> Option<&'static str> {
                    Self::SET.name_of(self.0 as i64)
                }
            }

            impl From<$name> for Value {
                fn from(value: $name) -> Self {
                    Self::Enum(Enum::new($name::SET, value.0 as i64))
                }
            }

            impl Decode for $name {
                const KIND: Kind = Kind::Enum(Self::SET, &<$raw>::KIND);

                #[inline]
                fn decode(bytes: &[u8]) -> Result<Self, Malformed> {
                    <$raw>::decode(bytes).map(Self)
                }
            }
        )*

        pub(super) const SETS: &[&Set] = &[$($name::SET),*];
    };
}

include!("generated/enums.rs");
