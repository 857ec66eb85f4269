//! Samplers: which pixels a coordinate leads to, and with what weights.

use std::fmt;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Coordinates {
    Integer,
    Unnormalized,
    Normalized,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Addressing {
    None,
    ClampToEdge,
    Clamp,
    Repeat,
    MirroredRepeat,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Filter {
    Nearest,
    Linear,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Sampler {
    pub(crate) coordinates: Coordinates,
    pub(crate) addressing: Addressing,
    pub(crate) filter: Filter,
    /// Declared in the program, where others are arguments.
    pub(crate) is_constant: bool,
}

/// An index along one axis, or `None` for the border, and its weight.
pub(super) type Tap = (Option<usize>, f64);

impl Sampler {
    /// What a read without a sampler behaves as.
    pub(crate) const ABSENT: Self = Self::nearest(Coordinates::Integer, Addressing::None, false);

    /// The two that `kernels/samplers.cl` declares.
    const CONSTANTS: [Self; 2] = [
        Self::nearest(Coordinates::Integer, Addressing::ClampToEdge, true),
        Self::nearest(Coordinates::Normalized, Addressing::Repeat, true),
    ];

    const fn nearest(coordinates: Coordinates, addressing: Addressing, is_constant: bool) -> Self {
        Self { coordinates, addressing, filter: Filter::Nearest, is_constant }
    }

    /// Every combination whose result is defined.
    pub(crate) fn all() -> impl Iterator<Item = Self> {
        use Addressing::{Clamp, ClampToEdge, MirroredRepeat, Repeat};
        use Coordinates::{Integer, Normalized, Unnormalized};

        let mut all = Vec::new();
        for addressing in [Addressing::None, ClampToEdge, Clamp, Repeat, MirroredRepeat] {
            for coordinates in [Integer, Unnormalized, Normalized] {
                if matches!(addressing, Repeat | MirroredRepeat) && coordinates != Normalized {
                    continue;
                }
                let nearest = Self::nearest(coordinates, addressing, false);
                all.push(nearest);
                if coordinates != Integer {
                    all.push(Self { filter: Filter::Linear, ..nearest });
                }
            }
        }
        all.into_iter().chain(Self::CONSTANTS)
    }

    /// The pixels that coordinate `s` takes from an axis of `size`. A nearest filter gives its
    /// pixel twice, the second time without weight.
    pub(super) fn taps(self, s: f64, size: usize) -> [Tap; 2] {
        let (length, last) = (size as f64, size as i64 - 1);
        let u = match self.addressing {
            // The fraction is a `float`, and so may round up to 1.
            Addressing::Repeat => f64::from((s - s.floor()) as f32) * length,
            Addressing::MirroredRepeat => (s - 2.0 * (0.5 * s).round_ties_even()).abs() * length,
            _ if self.coordinates == Coordinates::Normalized => s * length,
            _ => s,
        };
        let address = |index: f64| {
            let index = match self.addressing {
                Addressing::None | Addressing::Clamp => index as i64,
                Addressing::Repeat => (index as i64).rem_euclid(last + 1),
                Addressing::ClampToEdge | Addressing::MirroredRepeat => {
                    (index as i64).clamp(0, last)
                }
            };
            usize::try_from(index).ok().filter(|index| *index < size)
        };
        match self.filter {
            Filter::Nearest => [1.0, 0.0].map(|weight| (address(u.floor()), weight)),
            Filter::Linear => {
                let first = (u - 0.5).floor();
                let fraction = u - 0.5 - first;
                [(address(first), 1.0 - fraction), (address(first + 1.0), fraction)]
            }
        }
    }
}

/// As `repeat linear normalized`.
impl fmt::Display for Sampler {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let addressing = match self.addressing {
            Addressing::None => "none",
            Addressing::ClampToEdge => "clamp-to-edge",
            Addressing::Clamp => "clamp",
            Addressing::Repeat => "repeat",
            Addressing::MirroredRepeat => "mirrored-repeat",
        };
        let filter = match self.filter {
            Filter::Nearest => "nearest",
            Filter::Linear => "linear",
        };
        let coordinates = match self.coordinates {
            Coordinates::Integer => "integer",
            Coordinates::Unnormalized => "unnormalized",
            Coordinates::Normalized => "normalized",
        };
        let origin = if self.is_constant { " constant" } else { "" };
        write!(f, "{addressing} {filter} {coordinates}{origin}")
    }
}
