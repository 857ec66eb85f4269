//! Bit sets. Each is open: bits that have no name are kept, and print as a number.

use std::ops::{BitAnd, BitOr, BitOrAssign};

use super::Set;
use super::set::open_type;
use crate::value::{Decode, Flags, Kind, Malformed, Value};

macro_rules! flags {
    ($($(#[$doc:meta])* $name:ident($raw:ty) = $c_type:ident $prefix:literal $members:tt)*) => {
        $(
            open_type! { $(#[$doc])* #[derive(Default)] $name($raw) = $c_type $prefix, Bits $members }

            impl $name {
                /// No bits.
                pub const fn empty() -> Self {
                    Self(0)
                }

                /// Whether no bit is set.
                pub const fn is_empty(self) -> bool {
                    self.0 == 0
                }

                /// Whether all bits of `other` are set.
                pub const fn contains(self, other: Self) -> bool {
                    self.0 & other.0 == other.0
                }

                /// Whether any bit of `other` is set.
                pub const fn intersects(self, other: Self) -> bool {
                    self.0 & other.0 != 0
                }

                /// These bits less those of `other`.
                #[must_use]
                pub const fn without(self, other: Self) -> Self {
                    Self(self.0 & !other.0)
                }
            }

            impl BitOr for $name {
                type Output = Self;

                fn bitor(self, other: Self) -> Self {
                    Self(self.0 | other.0)
                }
            }

            impl BitOrAssign for $name {
                fn bitor_assign(&mut self, other: Self) {
                    self.0 |= other.0;
                }
            }

            impl BitAnd for $name {
                type Output = Self;

                fn bitand(self, other: Self) -> Self {
                    Self(self.0 & other.0)
                }
            }

            impl From<$name> for Value {
                fn from(value: $name) -> Self {
                    Self::Flags(Flags::new($name::SET, value.0))
                }
            }

            impl Decode for $name {
                const KIND: Kind = Kind::Flags(Self::SET);

                #[inline]
                fn decode(bytes: &[u8]) -> Result<Self, Malformed> {
                    <$raw>::decode(bytes).map(Self)
                }
            }
        )*

        pub(super) const SETS: &[&Set] = &[$($name::SET),*];
    };
}

include!("generated/flags.rs");
