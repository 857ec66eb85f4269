//! Properties whose object and value type the compiler knows.

use std::fmt;
use std::marker::PhantomData;

use super::Property;

macro_rules! key {
    ($(#[$doc:meta])* $name:ident) => {
        $(#[$doc])*
        pub struct $name<O, T>(&'static Property, PhantomData<fn(O) -> T>);

        impl<O, T> $name<O, T> {
            /// Only a row can make one, so the types always agree with the property.
            pub(crate) const fn new(property: &'static Property) -> Self {
                Self(property, PhantomData)
            }

            /// The property's name, label and providers.
            pub const fn property(self) -> &'static Property {
                self.0
            }
        }

        impl<O, T> Clone for $name<O, T> {
            fn clone(&self) -> Self {
                *self
            }
        }

        impl<O, T> Copy for $name<O, T> {}

        impl<O, T> From<$name<O, T>> for &'static Property {
            fn from(key: $name<O, T>) -> Self {
                key.0
            }
        }

        impl<O, T> fmt::Debug for $name<O, T> {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str(self.0.name)
            }
        }
    };
}

key! {
    /// A property of an `O` whose value is a `T`.
    Key
}

key! {
    /// A property of an `O` that leads to other objects: one `T`, an `Option` or a `Vec` of them.
    Link
}
