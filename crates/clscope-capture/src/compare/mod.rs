//! Compares a launch's memory with what was saved, number by number.

mod lane;
mod output;
pub(crate) mod picture;
#[cfg(test)]
mod tests;
mod tolerance;

use serde::{Deserialize, Serialize};
use serde_json::Value as Json;

pub(crate) use self::lane::{Lane, Number};
pub(crate) use self::output::Output;
pub(crate) use self::tolerance::{Allowance, Tolerance};

/// How a launch, or one of its outputs, compares. The best is first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Verdict {
    Same,
    Close,
    Differs,
    NotRun,
}

/// One number that is not as expected.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Sample {
    pub(crate) element: u64,
    /// Which of the element's numbers it is, if that has several.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub(crate) field: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) pixel: Option<[u64; 3]>,
    pub(crate) expected: Json,
    pub(crate) actual: Json,
}

/// The elements of one output that differ by more than the tolerance.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Difference {
    pub(crate) argument: String,
    /// None if it is not known, and bytes were compared.
    #[serde(rename = "type", skip_serializing_if = "Option::is_none")]
    pub(crate) type_name: Option<String>,
    pub(crate) count: u64,
    /// How many it has in all.
    pub(crate) elements: u64,
    pub(crate) first: Sample,
    /// That with the largest absolute difference.
    pub(crate) worst: Sample,
}

pub(crate) struct Comparison {
    pub(crate) verdict: Verdict,
    /// The largest relative difference among the reals that are close.
    pub(crate) rounding: f64,
    pub(crate) difference: Option<Difference>,
}

/// A number whose bits are not those expected.
struct Mismatch<'a> {
    lane: &'a Lane,
    index: u64,
    raw: [u64; 2],
    /// The absolute difference, which is infinite if only one of them is a NaN.
    distance: f64,
    /// The relative difference, if it is within the allowance.
    rounding: Option<f64>,
}

impl Output {
    fn mismatches<'a>(
        &'a self,
        elements: [&'a [u8]; 2],
        allowances: &'a [Allowance],
    ) -> impl Iterator<Item = Mismatch<'a>> {
        self.lanes.iter().zip(allowances).flat_map(move |(lane, allowance)| {
            let read = move |index| {
                Some((index, [lane.read(elements[0], index)?, lane.read(elements[1], index)?]))
            };
            let unequal = (0..lane.count).map_while(read).filter(|(_, raw)| raw[0] != raw[1]);
            unequal.map(move |(index, raw)| {
                let distance = lane.distance(raw);
                let rounding = allowance.admit(distance, raw.map(|it| lane.value(it)));
                Mismatch { lane, index, raw, distance, rounding }
            })
        })
    }

    /// Each element that is not the same bytes in both, with its position.
    fn unequal<'a>(
        &self,
        expected: &'a [u8],
        actual: &'a [u8],
    ) -> impl Iterator<Item = (u64, [&'a [u8]; 2])> + use<'a> {
        let pairs = self.elements(expected).zip(self.elements(actual));
        (0..)
            .zip(pairs)
            .filter(|(_, (one, other))| one != other)
            .map(|(at, pair)| (at, pair.into()))
    }

    /// Compares two states of its memory. There is an allowance for each lane.
    pub(crate) fn compare(
        &self,
        expected: &[u8],
        actual: &[u8],
        allowances: &[Allowance],
    ) -> Comparison {
        let (mut verdict, mut rounding, mut count) = (Verdict::Same, 0f64, 0);
        let (mut first, mut worst) = (None, None::<(u64, Mismatch)>);
        for (element, pair) in self.unequal(expected, actual) {
            let mut differs = false;
            for mismatch in self.mismatches(pair, allowances) {
                verdict = Verdict::Close;
                if let Some(share) = mismatch.rounding {
                    rounding = rounding.max(share);
                    continue;
                }
                differs = true;
                first.get_or_insert_with(|| self.sample(element, &mismatch));
                if worst.as_ref().is_none_or(|(_, it)| mismatch.distance > it.distance) {
                    worst = Some((element, mismatch));
                }
            }
            count += u64::from(differs);
        }
        let difference = first.zip(worst).map(|(first, (element, worst))| Difference {
            argument: self.name.clone(),
            type_name: self.type_name.clone(),
            count,
            elements: self.elements(expected).len() as u64,
            first,
            worst: self.sample(element, &worst),
        });
        let verdict = if difference.is_some() { Verdict::Differs } else { verdict };
        Comparison { verdict, rounding, difference }
    }

    fn sample(&self, element: u64, &Mismatch { lane, index, raw, .. }: &Mismatch) -> Sample {
        let [expected, actual] = raw.map(|it| lane.to_json(it));
        let pixel = self.extent.map(|[width, height, _]| {
            [element % width, element / width % height, element / width / height]
        });
        Sample { element, field: lane.name_of(index), pixel, expected, actual }
    }
}
