//! How far a result may be from the saved one, and still be put down to rounding.
//!
//! `docs/benchmarks.md` has the measurements that these figures come from.

use super::{Lane, Number, Output};
use crate::file::SavedLaunch;
use crate::records::Signature;

/// GPUs weigh neighbouring pixels in steps of 1/256, so a filtered value may be off by that share of
/// the contrast between them.
const LINEAR_FILTER: f64 = 1e-2;
/// The `half_` functions may be off by 1e-3, and the `native_` ones by what their vendor likes.
const APPROXIMATION: f64 = 4e-3;
/// The typical result is the median of about so many.
const SAMPLES: usize = 4096;

/// What a launch's results are judged by.
#[derive(Clone, Copy, Default)]
pub(crate) struct Tolerance {
    /// The user's relative difference, in the place of each type's default.
    pub(super) given: Option<f64>,
    pub(super) computes_with_reals: bool,
    pub(super) filters_linearly: bool,
    pub(super) approximates: bool,
}

impl Tolerance {
    pub(crate) fn of(saved: &SavedLaunch, given: Option<f64>) -> Self {
        let Signature { computes_with_reals, approximates, .. } = saved.kernel.signature;
        Self {
            given,
            computes_with_reals,
            filters_linearly: saved.filters_linearly(),
            approximates,
        }
    }
}

/// A difference is allowed up to the larger of two bounds.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Allowance {
    /// A share of the larger value.
    pub(crate) relative: f64,
    pub(crate) absolute: f64,
}

impl Allowance {
    /// If two values so far apart are close: their relative difference, which is 0 for integers.
    pub(super) fn admit(self, distance: f64, [one, other]: [f64; 2]) -> Option<f64> {
        let bound = self.absolute.max(self.relative * one.abs().max(other.abs()));
        (bound > 0.0 && distance.is_finite() && distance <= bound)
            .then(|| distance / bound * self.relative)
    }
}

impl Lane {
    /// The default tolerance and the smallest normal number, below which a device may flush to zero.
    fn precision(&self) -> (f64, f64) {
        match self.bits {
            16 => (4e-3, half::f16::MIN_POSITIVE.into()),
            32 => (1e-4, f32::MIN_POSITIVE.into()),
            _ => (1e-10, f64::MIN_POSITIVE),
        }
    }
}

impl Output {
    /// One for each lane. `states` are its memory before the launch and as it should be afterwards.
    pub(crate) fn allowances(&self, states: [&[u8]; 2], tolerance: Tolerance) -> Vec<Allowance> {
        let allowance = |lane: &Lane| {
            if tolerance.given == Some(0.0) {
                return Allowance::default();
            }
            if lane.number != Number::Real {
                // A real that lies halfway between two integers may go to either.
                let is_rounded =
                    lane.is_normalized || tolerance.computes_with_reals && lane.bits <= 16;
                let step = f64::from(is_rounded && self.type_name.is_some());
                let filtering = if tolerance.filters_linearly {
                    0.5f64.powi(8 - lane.bits as i32)
                } else {
                    0.0
                };
                return Allowance { relative: 0.0, absolute: step * filtering.max(1.0) };
            }
            let (default, least) = lane.precision();
            let default = match tolerance {
                Tolerance { filters_linearly: true, .. } => LINEAR_FILTER,
                Tolerance { approximates: true, .. } if lane.bits == 32 => APPROXIMATION,
                _ => default,
            };
            let relative = tolerance.given.unwrap_or(default);
            // Where terms cancel, the result has the error of the terms. So one that is smaller than
            // is typical is judged as if it were that large.
            Allowance { relative, absolute: least.max(relative * self.typical(lane, states)) }
        };
        self.lanes.iter().map(allowance).collect()
    }

    /// The median size of what the launch has changed, or of all values if it has changed none.
    fn typical(&self, lane: &Lane, [before, after]: [&[u8]; 2]) -> f64 {
        let changed = self.unequal(before, after).count();
        let elements: Box<dyn Iterator<Item = &[u8]>> = match changed {
            0 => Box::new(self.elements(after).step_by(self.elements(after).len() / SAMPLES + 1)),
            _ => Box::new(
                self.unequal(before, after).map(|(_, it)| it[1]).step_by(changed / SAMPLES + 1),
            ),
        };
        let values = elements.flat_map(|element| {
            let indexes = (0..lane.count).step_by(lane.count as usize / 16 + 1);
            indexes.filter_map(|index| lane.read(element, index))
        });
        let mut sizes =
            Vec::from_iter(values.map(|raw| lane.value(raw).abs()).filter(|it| it.is_normal()));
        let middle = sizes.len().saturating_sub(1) / 2;
        if sizes.is_empty() { 0.0 } else { *sizes.select_nth_unstable_by(middle, f64::total_cmp).1 }
    }
}
