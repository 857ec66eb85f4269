//! The numbers within an element or a pixel, and how each is read.

use clscope_spec::pixel::{Channel, Encoding};
use half::f16;
use serde_json::{Value as Json, json};

use crate::records::{Field, Scalar};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Number {
    Unsigned,
    Signed,
    Real,
}

/// `count` numbers in a row, in an element that is taken as little-endian.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Lane {
    pub(crate) name: String,
    pub(crate) number: Number,
    pub(crate) first_bit: u64,
    pub(crate) bits: u32,
    pub(crate) count: u64,
    /// It is an integer that stands for a fraction.
    pub(super) is_normalized: bool,
}

impl Lane {
    pub(super) fn of_field(Field { name, offset, scalar, count }: &Field) -> Self {
        let number = match scalar {
            Scalar::Half | Scalar::Float | Scalar::Double => Number::Real,
            Scalar::Char | Scalar::Short | Scalar::Int | Scalar::Long => Number::Signed,
            _ => Number::Unsigned,
        };
        let (first_bit, bits) = (8 * offset, 8 * scalar.size() as u32);
        Self { name: name.clone(), number, first_bit, bits, count: *count, is_normalized: false }
    }

    pub(super) fn of_channel(name: char, Channel { encoding, shift, bits }: Channel) -> Self {
        let number = match encoding {
            Encoding::Half | Encoding::Float => Number::Real,
            Encoding::Snorm | Encoding::Signed => Number::Signed,
            _ => Number::Unsigned,
        };
        let is_normalized = matches!(encoding, Encoding::Unorm | Encoding::Snorm | Encoding::Srgb);
        Self { name: name.into(), number, first_bit: shift.into(), bits, count: 1, is_normalized }
    }

    pub(super) fn of_bytes(count: u64) -> Self {
        Self::of_field(&Field { name: String::new(), offset: 0, scalar: Scalar::UChar, count })
    }

    /// The bits of one of its numbers. None if the element is cut short before that ends.
    #[inline]
    pub(super) fn read(&self, element: &[u8], index: u64) -> Option<u64> {
        let start = self.first_bit + index * u64::from(self.bits);
        let bytes = element
            .get((start / 8) as usize..(start + u64::from(self.bits)).div_ceil(8) as usize)?;
        let word = bytes.iter().rev().fold(0, |word, &byte| word << 8 | u64::from(byte));
        Some(word >> (start % 8) & u64::MAX >> (64 - self.bits))
    }

    fn integer(&self, raw: u64) -> i128 {
        let unused = 64 - self.bits;
        match self.number {
            Number::Signed => ((raw << unused).cast_signed() >> unused).into(),
            _ => raw.into(),
        }
    }

    #[inline]
    pub(super) fn value(&self, raw: u64) -> f64 {
        match (self.number, self.bits) {
            (Number::Real, 16) => f16::from_bits(raw as u16).into(),
            (Number::Real, 32) => f32::from_bits(raw as u32).into(),
            (Number::Real, _) => f64::from_bits(raw),
            _ => self.integer(raw) as f64,
        }
    }

    /// How far apart two numbers are. Any NaN is as good as another.
    pub(super) fn distance(&self, raw: [u64; 2]) -> f64 {
        match raw.map(|it| self.value(it)) {
            _ if self.number != Number::Real => {
                self.integer(raw[0]).abs_diff(self.integer(raw[1])) as f64
            }
            [one, other] if one.is_nan() && other.is_nan() => 0.0,
            [one, other] if one.is_nan() || other.is_nan() => f64::INFINITY,
            [one, other] => (one - other).abs(),
        }
    }

    /// A number with no more digits than tell it from its neighbours, or a string if it is not finite.
    pub(super) fn to_json(&self, raw: u64) -> Json {
        let value = self.value(raw);
        match self.number {
            Number::Unsigned => json!(raw),
            Number::Signed => json!(self.integer(raw) as i64),
            Number::Real if !value.is_finite() => json!(value.to_string()),
            Number::Real if self.bits == 64 => json!(value),
            Number::Real => json!((value as f32).to_string().parse().unwrap_or(value)),
        }
    }

    /// As in `mass`, `position[2]` or `[1]`.
    pub(super) fn name_of(&self, index: u64) -> String {
        if self.count == 1 { self.name.clone() } else { format!("{}[{index}]", self.name) }
    }
}
