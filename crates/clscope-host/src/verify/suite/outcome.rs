//! The result of one check.

use std::collections::BTreeSet;
use std::fmt::Display;

use serde::{Deserialize, Serialize};

/// The result of one check.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum CheckOutcome {
    /// All values are within their tolerances.
    Passed,
    /// It depends on another check, which failed.
    Skipped,
    /// Some values are not.
    Wrong(Wrong),
    /// A valid call failed.
    Refused {
        /// The call, its status and its cause.
        message: String,
        /// The compiler's log, if it was a build.
        log: String,
    },
}

/// The wrong values of one check.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Wrong {
    /// How many values were compared.
    pub(crate) compared: usize,
    /// How many of them are wrong.
    pub(crate) wrong: usize,
    /// The functions that gave them, in a check of several.
    pub(crate) operations: BTreeSet<String>,
    /// A few of them.
    pub(crate) mismatches: Vec<Mismatch>,
    /// All values, if they are pixels that a kernel read.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) picture: Option<Picture>,
}

/// One wrong value.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Mismatch {
    /// Such as `get_image_width(read_only)`.
    pub(crate) what: String,
    /// What the specification asks for.
    pub(crate) expected: String,
    /// What the device gave.
    pub(crate) actual: String,
}

/// Reads at a grid of coordinates, row after row. A channel that is no finite number is `None`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Picture {
    /// The number of columns.
    pub(crate) width: usize,
    /// The values to draw as black and as full intensity.
    pub(crate) range: [f64; 2],
    /// Red, green, blue and alpha, by the specification.
    pub(crate) expected: Vec<[Option<f64>; 4]>,
    /// The same from the device.
    pub(crate) actual: Vec<[Option<f64>; 4]>,
    /// The indexes of the pixels that are beyond their tolerance.
    pub(crate) wrong: Vec<usize>,
}

impl CheckOutcome {
    /// Whether it shows a fault.
    pub(crate) fn is_failure(&self) -> bool {
        matches!(self, Self::Wrong(_) | Self::Refused { .. })
    }
}

impl From<clscope::Error> for CheckOutcome {
    fn from(error: clscope::Error) -> Self {
        let log = error.build_logs().iter().map(ToString::to_string).collect();
        Self::Refused { message: error.message(), log }
    }
}

impl Mismatch {
    pub(crate) fn new(what: String, expected: impl Display, actual: impl Display) -> Self {
        Self { what, expected: expected.to_string(), actual: actual.to_string() }
    }
}
