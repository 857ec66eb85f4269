//! Sums up any number of durations in a fixed amount of memory.

use std::hash::BuildHasher;

use foldhash::quality::FixedState;

use crate::profile::Spread;

/// The quartiles of more durations than this are those of so many, picked at random.
const MOST_KEPT: usize = 255;

#[derive(Clone, Default)]
pub(super) struct Durations {
    count: u64,
    total: u64,
    first: u64,
    shortest: u64,
    longest: u64,
    kept: Vec<u64>,
}

impl Durations {
    pub(super) fn add(&mut self, ns: u64) {
        if self.count == 0 {
            (self.first, self.shortest) = (ns, ns);
        }
        self.count += 1;
        self.total = self.total.saturating_add(ns);
        (self.shortest, self.longest) = (self.shortest.min(ns), self.longest.max(ns));
        if self.kept.len() < MOST_KEPT {
            return self.kept.push(ns);
        }
        let place = FixedState::default().hash_one(self.count) % self.count;
        if let Some(kept) = self.kept.get_mut(place as usize) {
            *kept = ns;
        }
    }

    pub(super) fn count(&self) -> u64 {
        self.count
    }

    /// None if there is no duration.
    pub(super) fn total(&self) -> Option<u64> {
        (self.count > 0).then_some(self.total)
    }

    /// What one more may be expected to take. A first launch is often far slower than the rest.
    pub(super) fn expected(&self) -> u64 {
        (self.total - self.first).checked_div(self.count.saturating_sub(1)).unwrap_or(self.first)
    }

    /// The mean without the longest tenth, in which the system or a compiler may have cut in.
    pub(super) fn usual(&self) -> u64 {
        let sorted = self.sorted();
        let usual = &sorted[..(sorted.len() * 9 / 10).max(1).min(sorted.len())];
        let sum: u128 = usual.iter().copied().map(u128::from).sum();
        sum.checked_div(usual.len() as u128).unwrap_or(0) as u64
    }

    /// The total, had each been a usual one.
    pub(super) fn usual_total(&self) -> u64 {
        self.usual().saturating_mul(self.count)
    }

    pub(super) fn median(&self) -> Option<u64> {
        Some(self.spread()?.quartiles_ns?[1])
    }

    pub(super) fn spread(&self) -> Option<Spread> {
        let sorted = self.sorted();
        let last = sorted.len().checked_sub(1)?;
        let quartiles = [last / 4, last / 2, last - last / 4].map(|at| sorted[at]);
        Some(Spread {
            shortest_ns: self.shortest,
            quartiles_ns: Some(quartiles),
            longest_ns: self.longest,
        })
    }

    fn sorted(&self) -> Vec<u64> {
        let mut sorted = self.kept.clone();
        sorted.sort_unstable();
        sorted
    }
}

#[cfg(test)]
mod tests {
    use super::{Durations, MOST_KEPT};

    fn of(all: impl IntoIterator<Item = u64>) -> Durations {
        let mut durations = Durations::default();
        all.into_iter().for_each(|ns| durations.add(ns));
        durations
    }

    #[test]
    fn the_quartiles_of_many_stand_for_the_whole_run() {
        let durations = of(1..=100_000);
        let spread = durations.spread().unwrap();
        assert_eq!((spread.shortest_ns, spread.longest_ns), (1, 100_000));
        for (found, true_one) in spread.quartiles_ns.unwrap().into_iter().zip([25, 50, 75]) {
            assert!((found / 1_000).abs_diff(true_one) < 10, "{spread:?}");
        }
        assert_eq!(durations.kept.len(), MOST_KEPT);
    }

    #[test]
    fn a_slow_first_one_counts_once_and_is_not_usual() {
        let durations = of([9_000].into_iter().chain([10; 9]));
        assert_eq!(durations.total(), Some(9_090));
        assert_eq!((durations.expected(), durations.usual_total()), (10, 100));
        assert_eq!((of([7]).expected(), of([7]).usual()), (7, 7));
        assert!(of([]).spread().is_none() && of([]).usual_total() == 0);
    }
}
