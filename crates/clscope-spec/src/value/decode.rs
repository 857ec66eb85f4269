//! From a driver's bytes to Rust's own types, forgiving what real drivers get wrong.

use std::ffi::c_void;
use std::fmt;

use super::Kind;
use crate::Version;
use crate::object::Marker;

/// An answer whose size or value does not fit its property's type.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Malformed {
    /// The size of the answer in bytes.
    pub size: usize,
}

impl Malformed {
    pub(super) fn of(bytes: &[u8]) -> Self {
        Self { size: bytes.len() }
    }
}

impl fmt::Display for Malformed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "an answer of {} does not fit the type", crate::text::counted(self.size, "byte"))
    }
}

impl std::error::Error for Malformed {}

/// A type that a property's value can have.
pub trait Decode: Sized {
    /// The same type, as a value.
    const KIND: Kind;

    /// Reads the whole of a driver's answer.
    fn decode(bytes: &[u8]) -> Result<Self, Malformed>;
}

/// What a [`Link`](crate::Link) can lead to.
pub trait Linked {
    /// The shape of the handles.
    const KIND: Kind;
}

impl<T: Marker> Linked for T {
    const KIND: Kind = Kind::Handle(T::OBJECT);
}

impl<T: Marker> Linked for Option<T> {
    const KIND: Kind = Kind::Handle(T::OBJECT);
}

impl<T: Marker> Linked for Vec<T> {
    const KIND: Kind = Kind::List(&Kind::Handle(T::OBJECT));
}

/// Integers are read at whatever width the driver gave, as long as the value fits: OpenCLOn12
/// answers in four bytes for a `size_t`.
macro_rules! integers {
    ($($integer:ty: $kind:ident, $($width:ty),*;)*) => {$(
        impl Decode for $integer {
            const KIND: Kind = Kind::$kind(size_of::<Self>());

            #[inline]
            fn decode(bytes: &[u8]) -> Result<Self, Malformed> {
                $(
                    if let Ok(array) = bytes.try_into() {
                        let number = <$width>::from_ne_bytes(array);
                        return Self::try_from(number).map_err(|_| Malformed::of(bytes));
                    }
                )*
                Err(Malformed::of(bytes))
            }
        }
    )*};
}

integers! {
    u32: Unsigned, u32, u64, u16, u8;
    u64: Unsigned, u64, u32, u16, u8;
    usize: Unsigned, u64, u32, u16, u8;
    i32: Signed, i32, i64, i16, i8;
    i64: Signed, i64, i32, i16, i8;
    isize: Signed, i64, i32, i16, i8;
}

impl Decode for bool {
    const KIND: Kind = Kind::Bool;

    #[inline]
    fn decode(bytes: &[u8]) -> Result<Self, Malformed> {
        u64::decode(bytes).map(|number| number != 0)
    }
}

impl Decode for Version {
    const KIND: Kind = Kind::Version;

    #[inline]
    fn decode(bytes: &[u8]) -> Result<Self, Malformed> {
        u32::decode(bytes).map(Self::from_raw)
    }
}

impl Decode for *mut c_void {
    const KIND: Kind = Kind::Pointer;

    #[inline]
    fn decode(bytes: &[u8]) -> Result<Self, Malformed> {
        usize::decode(bytes).map(std::ptr::with_exposed_provenance_mut)
    }
}

impl Decode for String {
    const KIND: Kind = Kind::Text;

    /// The final NUL may be missing or repeated. Build logs also have NULs inside, with more text
    /// after them: there a NUL only keeps words apart. Bytes that are not UTF-8 become U+FFFD.
    fn decode(bytes: &[u8]) -> Result<Self, Malformed> {
        let mut text = Self::with_capacity(bytes.len());
        for piece in bytes.split(|byte| *byte == 0).filter(|piece| !piece.is_empty()) {
            let touches = |byte: Option<&u8>| byte.is_some_and(|byte| !byte.is_ascii_whitespace());
            if touches(text.as_bytes().last()) && touches(piece.first()) {
                text.push(' ');
            }
            text.push_str(&Self::from_utf8_lossy(piece));
        }
        Ok(text)
    }
}

impl Decode for Box<[u8]> {
    const KIND: Kind = Kind::Bytes;

    fn decode(bytes: &[u8]) -> Result<Self, Malformed> {
        Ok(bytes.into())
    }
}

impl<T: Decode> Decode for Vec<T> {
    const KIND: Kind = Kind::List(&T::KIND);

    fn decode(bytes: &[u8]) -> Result<Self, Malformed> {
        T::KIND.items(bytes)?.map(T::decode).collect()
    }
}

impl Decode for [usize; 3] {
    const KIND: Kind = Kind::Triple;

    #[inline]
    fn decode(bytes: &[u8]) -> Result<Self, Malformed> {
        let width = bytes.len() / 3;
        if width * 3 != bytes.len() {
            return Err(Malformed::of(bytes));
        }
        let item = |index| usize::decode(&bytes[index * width..][..width]);
        Ok([item(0)?, item(1)?, item(2)?])
    }
}
