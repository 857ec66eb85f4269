//! One channel of a pixel: how its bits become a value, and a value its bits.

use std::ops::Deref;

use clscope_spec::pixel::{self, Encoding};
use fastrand::Rng;
use half::f16;

use super::{Allowed, Precision};

/// How far from the ideal code a written value may be rounded.
const WRITE_ERROR: f64 = 0.6;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Channel(pub(super) pixel::Channel);

impl Deref for Channel {
    type Target = pixel::Channel;

    fn deref(&self) -> &Self::Target {
        &self.0
    }
}

impl Channel {
    /// What it holds in `pixel`: an integer code, or a floating-point number.
    pub(crate) fn stored(self, pixel: u128) -> f64 {
        let raw = (pixel >> self.shift) as u32 & self.mask();
        let unused = 32 - self.bits;
        match self.encoding {
            Encoding::Unorm | Encoding::Srgb | Encoding::Unsigned => raw.into(),
            Encoding::Snorm | Encoding::Signed => ((raw << unused).cast_signed() >> unused).into(),
            Encoding::Half => f16::from_bits(raw as u16).into(),
            Encoding::Float => f32::from_bits(raw).into(),
        }
    }

    /// What a kernel reads from `pixel`, where a normalized value may be off by `ulps`.
    pub(super) fn read(self, pixel: u128, precision: Precision, ulps: f64) -> Allowed {
        let (code, most) = (self.stored(pixel), self.greatest_code());
        let value = (code / most).max(-1.0);
        match self.encoding {
            Encoding::Srgb => {
                // The bound is on the result when it is converted back.
                let [low, high] = [-0.5, 0.5].map(|error| to_linear((code + error) / most));
                Allowed { value: to_linear(value), low, high }
            }
            Encoding::Unorm | Encoding::Snorm if value.fract() == 0.0 => Allowed::exactly(value),
            // No precision is laid down for fields of five or six bits, which GPUs widen to eight.
            Encoding::Unorm if self.bits < 8 => Allowed::within(value, 0.5 / most),
            Encoding::Unorm | Encoding::Snorm => precision.within_ulps(value, ulps),
            _ => Allowed::exactly(code),
        }
    }

    /// What is [`stored`](Self::stored) once `value` is written. A normalized code may be off by
    /// `slack` more than in the full profile.
    pub(crate) fn written(self, value: f64, slack: f64) -> Allowed {
        let (least, most) = (self.least_code(), self.greatest_code());
        let near = |code: f64| Allowed {
            value: code.round_ties_even(),
            ..Allowed::within(code, WRITE_ERROR + slack)
        };
        match self.encoding {
            Encoding::Unorm => near(value.clamp(0.0, 1.0) * most),
            Encoding::Srgb => near(to_srgb(value.clamp(0.0, 1.0)) * most),
            // The two least codes both stand for -1.
            Encoding::Snorm if value < -1.0 => near((value * most).max(least)).or(-most),
            Encoding::Snorm => near(value.min(1.0) * most),
            Encoding::Unsigned | Encoding::Signed => Allowed::exactly(value.clamp(least, most)),
            Encoding::Half => {
                Allowed::exactly(Precision::Half.rounded(value, f64::round_ties_even))
                    .or(Precision::Half.rounded(value, f64::trunc))
            }
            Encoding::Float => Allowed::exactly(value),
        }
    }

    /// The coarsest rounding that a filter working in the channel's own precision makes at `value`.
    pub(super) fn step(self, value: f64) -> f64 {
        match self.encoding {
            Encoding::Half => Precision::Half.ulp(value),
            Encoding::Float => Precision::Single.ulp(value),
            _ => 1.0 / self.greatest_code(),
        }
    }

    /// Its part of a pixel, with the ends of the range more often than by chance. There is no
    /// infinity, NaN or denormal, since devices may differ on those.
    pub(super) fn random(self, rng: &mut Rng) -> u128 {
        let (mask, sign) = (self.mask(), 1 << (self.bits - 1));
        let raw = match self.encoding {
            Encoding::Half => rng.u32(0x2c00..0x4000) | (rng.u32(..) & sign),
            Encoding::Float => rng.u32(0x3d80_0000..0x4000_0000) | (rng.u32(..) & sign),
            _ if rng.u8(..4) == 0 => [0, mask, sign, sign - 1, sign + 1][rng.usize(..5)],
            _ => rng.u32(..) & mask,
        };
        u128::from(raw) << self.shift
    }

    /// A value to write, which is out of the channel's range now and then.
    pub(super) fn random_value(self, rng: &mut Rng) -> f64 {
        let (least, most) = (self.least_code(), self.greatest_code());
        let mut between = |low: f64, high: f64| low + rng.f64() * (high - low);
        let single = |value| Precision::Single.rounded(value, f64::round);
        match self.encoding {
            Encoding::Unsigned => between(0.0, (1.5 * most).min(u32::MAX.into())).round(),
            Encoding::Signed if self.bits == 32 => between(least, most).round(),
            Encoding::Signed => between(1.5 * least, 1.5 * most).round(),
            Encoding::Unorm | Encoding::Srgb => single(between(-0.2, 1.2)),
            Encoding::Snorm => single(between(-1.2, 1.2)),
            Encoding::Half | Encoding::Float => {
                single(between(0.01, 2.0).copysign(between(-1.0, 1.0)))
            }
        }
    }

    /// The least and the greatest value that [`random`](Self::random) pixels are read as.
    pub(super) fn range(self) -> [f64; 2] {
        match self.encoding {
            Encoding::Unorm | Encoding::Srgb => [0.0, 1.0],
            Encoding::Snorm => [-1.0, 1.0],
            Encoding::Half | Encoding::Float => [-2.0, 2.0],
            Encoding::Unsigned | Encoding::Signed => [self.least_code(), self.greatest_code()],
        }
    }

    fn mask(self) -> u32 {
        u32::MAX >> (32 - self.bits)
    }

    fn is_signed(self) -> bool {
        matches!(self.encoding, Encoding::Snorm | Encoding::Signed)
    }

    fn greatest_code(self) -> f64 {
        (self.mask() >> u32::from(self.is_signed())).into()
    }

    fn least_code(self) -> f64 {
        if self.is_signed() { -self.greatest_code() - 1.0 } else { 0.0 }
    }
}

fn to_linear(srgb: f64) -> f64 {
    if srgb <= 0.04045 { srgb / 12.92 } else { ((srgb + 0.055) / 1.055).powf(2.4) }
}

fn to_srgb(linear: f64) -> f64 {
    if linear < 0.003_130_8 { linear * 12.92 } else { 1.055 * linear.powf(1.0 / 2.4) - 0.055 }
}
