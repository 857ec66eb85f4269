//! A right value with its tolerance.

use std::fmt;

/// The ideal `value`, and the least and the greatest that pass for it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Allowed {
    pub(crate) value: f64,
    pub(crate) low: f64,
    pub(crate) high: f64,
}

/// A floating-point type that results are rounded to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Precision {
    Half,
    Single,
}

impl Allowed {
    pub(crate) fn exactly(value: f64) -> Self {
        Self::within(value, 0.0)
    }

    pub(crate) fn within(value: f64, error: f64) -> Self {
        Self { value, low: value - error, high: value + error }
    }

    /// Widens the range to include `other`.
    pub(crate) fn or(self, other: f64) -> Self {
        Self { low: self.low.min(other), high: self.high.max(other), ..self }
    }

    /// Never holds for a NaN.
    pub(crate) fn admits(self, actual: f64) -> bool {
        (self.low..=self.high).contains(&actual)
    }
}

impl Precision {
    /// The distance between the numbers of this type that lie around `value`.
    pub(crate) fn ulp(self, value: f64) -> f64 {
        let (fraction_bits, least_exponent) = match self {
            Self::Half => (10, -14),
            Self::Single => (23, -126),
        };
        let exponent = (value.abs().to_bits() >> 52) as i32 - 1023;
        2f64.powi(exponent.max(least_exponent) - fraction_bits)
    }

    pub(crate) fn within_ulps(self, value: f64, ulps: f64) -> Allowed {
        Allowed::within(value, ulps * self.ulp(value))
    }

    /// `value`, which is within this type's range, rounded by `round` to the type.
    pub(crate) fn rounded(self, value: f64, round: fn(f64) -> f64) -> f64 {
        round(value / self.ulp(value)) * self.ulp(value)
    }
}

/// Numbers as `(1, 0.5)`: whole ones in full, and others with the digits that a `float` has.
pub(crate) fn tuple(numbers: &[f64]) -> impl fmt::Display {
    let word = |&number: &f64| match number.fract() == 0.0 && number.abs() < 1e10 {
        true => (number + 0.0).to_string(),
        false => format!("{:?}", number as f32),
    };
    let words: Vec<String> = numbers.iter().map(word).collect();
    if let [one] = &words[..] { one.clone() } else { format!("({})", words.join(", ")) }
}
