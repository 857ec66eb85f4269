//! Draws an output as it should be, as it is, and where they differ.

use serde::{Deserialize, Serialize};

use super::{Allowance, Lane, Number, Output};

/// The most squares across or down.
const LARGEST: usize = 320;
const NOT_FINITE: Colour = [255, 0, 255];
const SAME: Colour = [40, 46, 56];
const CLOSE: Colour = [60, 84, 120];

type Colour = [u8; 3];

/// Three pictures of one size, with three bytes for each square.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Pictures {
    pub(crate) argument: String,
    pub(crate) width: u32,
    pub(crate) height: u32,
    /// How many elements are in a row, before they are shrunk.
    pub(crate) row_length: u64,
    /// The values that are black and brightest.
    pub(crate) range: [f64; 2],
    #[serde(with = "hex")]
    pub(crate) expected: Vec<u8>,
    #[serde(with = "hex")]
    pub(crate) actual: Vec<u8>,
    #[serde(with = "hex")]
    pub(crate) difference: Vec<u8>,
}

/// The element that stands for a square, which is its worst.
#[derive(Clone, Copy)]
struct Square {
    element: usize,
    is_close: bool,
    /// That of its worst number, if it differs.
    distance: Option<f64>,
}

impl Output {
    /// An image has its own rows. A buffer's are as long as the launch is wide, if that fits.
    fn row_length(&self, count: usize, global_size: &[u64]) -> usize {
        match (self.extent, global_size) {
            (Some([width, (2..), _]), _) => width as usize,
            (None, &[width @ (1..), height @ (2..), ..])
                if (count as u64).is_multiple_of(width.saturating_mul(height)) =>
            {
                count / height as usize
            }
            _ => count.isqrt().next_power_of_two(),
        }
    }

    pub(crate) fn draw(
        &self,
        [expected, actual]: [&[u8]; 2],
        allowances: &[Allowance],
        global_size: &[u64],
    ) -> Pictures {
        let count = self.elements(expected).len();
        let row_length = self.row_length(count, global_size).max(1);
        let [across, down] =
            [row_length, count.div_ceil(row_length)].map(|it| it.div_ceil(LARGEST).max(1));
        let (width, height) = (row_length.div_ceil(across), count.div_ceil(row_length * down));
        let square = |at: usize| {
            let element = at / width * down * row_length + at % width * across;
            Square { element, is_close: false, distance: None }
        };
        let mut squares = Vec::from_iter((0..width * height).map(square));
        for (element, pair) in self.unequal(expected, actual) {
            let element = element as usize;
            let square =
                &mut squares[element / row_length / down * width + element % row_length / across];
            for mismatch in self.mismatches(pair, allowances) {
                square.is_close = true;
                if mismatch.rounding.is_none() && Some(mismatch.distance) > square.distance {
                    (square.element, square.distance) = (element, Some(mismatch.distance));
                }
            }
        }
        let values =
            |memory: &[u8]| Vec::from_iter(squares.iter().map(|it| self.shown(memory, it.element)));
        let (expected, actual) = (values(expected), values(actual));
        let range = range_of(&expected);
        let paint =
            |values: &[Option<[f64; 3]>]| values.iter().flat_map(|it| colour(*it, range)).collect();
        let (expected, actual) = (paint(&expected), paint(&actual));
        let difference = squares.iter().flat_map(|it| it.colour(range)).collect();
        let (argument, row_length) = (self.name.clone(), row_length as u64);
        Pictures {
            argument,
            width: width as u32,
            height: height as u32,
            row_length,
            range,
            expected,
            actual,
            difference,
        }
    }

    /// An element's first three numbers, as red, green and blue. A lone one is grey. A struct shows
    /// its reals, if it has any.
    fn shown(&self, memory: &[u8], element: usize) -> Option<[f64; 3]> {
        let element = self.elements(memory).nth(element)?;
        let has_reals = self.lanes.iter().any(|it| it.number == Number::Real);
        let lanes = self.lanes.iter().filter(|it| !has_reals || it.number == Number::Real);
        let numbers = |lane: &Lane| {
            Vec::from_iter(
                (0..lane.count.min(3)).filter_map(|at| Some(lane.value(lane.read(element, at)?))),
            )
        };
        match Vec::from_iter(lanes.flat_map(numbers).take(3))[..] {
            [grey] => Some([grey; 3]),
            [red, green] => Some([red, green, 0.0]),
            [red, green, blue] => Some([red, green, blue]),
            _ => None,
        }
    }
}

/// All but the outermost hundredth at each end, so that a few huge values do not blacken the rest.
fn range_of(values: &[Option<[f64; 3]>]) -> [f64; 2] {
    let mut all =
        Vec::from_iter(values.iter().flatten().flatten().copied().filter(|it| it.is_finite()));
    all.sort_by(f64::total_cmp);
    let inner = &all[all.len() / 100..all.len() - all.len() / 100];
    match (inner.first(), inner.last()) {
        (Some(&low), Some(&high)) if low < high => [low, high],
        (low, _) => low.map_or([0.0, 1.0], |low| [low - 1.0, low + 1.0]),
    }
}

/// From 0 to 1, and the nearer of those for what lies outside.
fn level(share: f64) -> u8 {
    (share * 255.0).round() as u8
}

fn colour(values: Option<[f64; 3]>, [low, high]: [f64; 2]) -> Colour {
    match values {
        Some(values) if values.iter().all(|it| it.is_finite()) => {
            values.map(|it| level((it - low) / (high - low)))
        }
        Some(_) => NOT_FINITE,
        None => SAME,
    }
}

impl Square {
    fn colour(&self, [low, high]: [f64; 2]) -> Colour {
        match self.distance {
            Some(distance) => [255, level(0.9 - 0.7 * (distance / (high - low)).min(1.0)), 60],
            None if self.is_close => CLOSE,
            None => SAME,
        }
    }
}
