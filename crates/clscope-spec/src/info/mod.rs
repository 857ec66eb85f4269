//! Every property, a module for each kind of object.
//!
//! Each constant is a key that fixes the object to ask and the Rust type of the answer.

#![expect(non_upper_case_globals, reason = "keys read best like the variants of an enum")]

/// Defines a key for each row, and the table of them all. A row is
///
/// ```text
/// Key: Type = CONSTANT, "Label", [providers], extras;
/// ```
///
/// - `Key => object` in the place of `Key: Type` says that the value is a handle.
/// - `CONSTANT(0x4008)` gives the number of a property that the registry lacks.
/// - The extras are the methods of `property::Extras`, such as `unit(Bytes)`.
///
/// `CONSTANT` is the key in snapshots, so it never changes: a newer name is an `alias`.
macro_rules! rows {
    (@code $constant:ident) => { $crate::registry::properties::$constant };
    (@code $constant:ident $number:literal) => { $number };
    (
        of $object:ident;
        $($section:ident {$(
            $key:ident $(: $value:ty)? $(=> $link:ty)? = $constant:ident $(($number:literal))?,
            $label:literal, [$($provider:tt),+] $(, $extra:ident($($argument:expr)?))*;
        )*})*
    ) => {
        $($(
            #[doc = concat!(
                $label, ". `", stringify!($constant), "`, from `", stringify!($($provider),+), "`."
            )]
            pub const $key:
                $($crate::Key<$crate::object::$object, $value>)?
                $($crate::Link<$crate::object::$object, $link>)?
            = <$($crate::Key<_, $value>)? $($crate::Link<_, $link>)?>::new(&$crate::Property {
                object: $crate::Object::$object,
                name: stringify!($constant),
                code: rows!(@code $constant $($number)?),
                kind:
                    $(<$value as $crate::value::Decode>::KIND)?
                    $(<$link as $crate::value::Linked>::KIND)?,
                label: $label,
                section: $crate::Section::$section,
                providers: $crate::registry::providers!($($provider),+),
                extras: $crate::property::Extras::NONE $(.$extra($($argument)?))*,
            });
        )*)*

        pub(crate) static ROWS: &[&$crate::Property] = &[$($($key.property(),)*)*];
    };
}

pub mod device;
mod objects;
pub mod platform;
#[cfg(test)]
mod tests;

pub use objects::{
    arg, build, context, event, gl_texture, image, kernel, loader, memory, pipe, profiling,
    program, queue, sampler, sub_group, work_group,
};
