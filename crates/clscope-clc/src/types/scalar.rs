//! The scalar types, and C's conversions among them.

/// A scalar type. The order is that of the usual arithmetic conversions.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[expect(missing_docs, reason = "these are OpenCL C's own names")]
pub enum Scalar {
    Bool,
    Char,
    UChar,
    Short,
    UShort,
    Int,
    UInt,
    Long,
    ULong,
    Half,
    Float,
    Double,
}

/// In the order of the variants, each with its name and size.
const ALL: [(Scalar, &str, u64); 12] = [
    (Scalar::Bool, "bool", 1),
    (Scalar::Char, "char", 1),
    (Scalar::UChar, "uchar", 1),
    (Scalar::Short, "short", 2),
    (Scalar::UShort, "ushort", 2),
    (Scalar::Int, "int", 4),
    (Scalar::UInt, "uint", 4),
    (Scalar::Long, "long", 8),
    (Scalar::ULong, "ulong", 8),
    (Scalar::Half, "half", 2),
    (Scalar::Float, "float", 4),
    (Scalar::Double, "double", 8),
];

impl Scalar {
    pub(crate) fn named(name: &str) -> Option<Self> {
        ALL.iter().find(|(_, known, _)| *known == name).map(|&(scalar, ..)| scalar)
    }

    /// The integer of `size` bytes, which is 1, 2, 4 or 8.
    pub(crate) fn integer(size: u64, is_signed: bool) -> Self {
        ALL[1 + 2 * size.ilog2() as usize + usize::from(!is_signed)].0
    }

    /// Its name in OpenCL C.
    pub fn name(self) -> &'static str {
        ALL[self as usize].1
    }

    /// In bytes.
    pub fn size(self) -> u64 {
        ALL[self as usize].2
    }

    /// Whether it is `half`, `float` or `double`.
    pub fn is_float(self) -> bool {
        self >= Self::Half
    }

    /// Whether it is a signed integer.
    pub fn is_signed(self) -> bool {
        matches!(self, Self::Char | Self::Short | Self::Int | Self::Long)
    }

    pub(crate) fn promoted(self) -> Self {
        self.max(Self::Int)
    }

    /// The type in which arithmetic on the two is done.
    pub(crate) fn common(self, other: Self) -> Self {
        self.max(other).promoted()
    }

    /// `value` after a conversion to this type, if it is an integer.
    pub(crate) fn convert(self, value: i128) -> Option<i128> {
        let unused = 128 - 8 * self.size();
        match self {
            Self::Bool => Some((value != 0).into()),
            _ if self.is_float() => None,
            _ if self.is_signed() => Some(value << unused >> unused),
            _ => Some(((value as u128) << unused >> unused) as i128),
        }
    }
}
