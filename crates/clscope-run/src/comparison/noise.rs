//! Tells a change of time from noise.
//!
//! Two runs show how a command's time varies within a run, and not how it does from one to the next.
//! So a total is given the range that it could have had, and only ranges that lie well apart differ.

use crate::profile::Spread;

/// With fewer times, their own spread says little.
const FEW: u64 = 5;

/// What is allowed for on one kind of device.
#[derive(Clone, Copy)]
pub(super) struct Noise {
    /// The factor that must lie between two ranges.
    margin: f64,
    /// What the clock or the driver may add to each command.
    each_ns: f64,
    /// A total that rests on few times may be off by this factor,
    few_factor: f64,
    /// and by so much more.
    few_ns: f64,
}

/// A CPU shares its cores with everything else, and changes its speed.
pub(super) const CPU: Noise = Noise { margin: 1.5, each_ns: 1e3, few_factor: 1.5, few_ns: 2e7 };
pub(super) const OTHER: Noise = Noise { margin: 1.03, each_ns: 1e2, few_factor: 1.1, few_ns: 2e4 };

/// Commands that are alike.
pub(super) struct Group {
    pub(super) count: u64,
    /// How many of them have a time.
    pub(super) timed: u64,
    pub(super) spread: Spread,
}

/// A total, with the least and the most that it could as well have been.
#[derive(Clone, Copy, Default)]
pub(super) struct Time {
    pub(super) ns: u64,
    least: f64,
    most: f64,
}

impl Time {
    /// Noise only ever adds time. So the least is that of commands that are all as fast as the
    /// fastest, and the most that of ones that are all as slow as the upper quartile.
    pub(super) fn on_device(
        ns: u64,
        groups: impl IntoIterator<Item = Group>,
        noise: Noise,
    ) -> Self {
        let (mut least, mut most, mut slack) = (0.0, 0.0, 0.0);
        for Group { count, timed, spread } in groups {
            let upper = spread.quartiles_ns.map_or(spread.longest_ns, |quartiles| quartiles[2]);
            let factor = if timed < FEW { noise.few_factor } else { 1.0 };
            least += count as f64 * spread.shortest_ns as f64 / factor;
            most += count as f64 * (upper as f64 * factor + noise.each_ns);
            slack = if timed < FEW { noise.few_ns } else { slack };
        }
        Self { ns, least, most: (most + slack) * noise.margin }
    }

    /// One measurement of the host's time, which may be off twofold.
    pub(super) fn on_host(ns: u64) -> Self {
        Self { ns, least: ns as f64, most: 2.0 * ns as f64 + 3e7 }
    }

    pub(super) fn is_clearly_below(self, other: Self) -> bool {
        self.ns < other.ns && self.most < other.least
    }
}

#[cfg(test)]
mod tests {
    use super::{CPU, Group, Noise, OTHER, Spread, Time};

    /// So many commands, with this shortest time and this upper quartile in microseconds.
    fn time(count: u64, shortest: u64, upper: u64, noise: Noise) -> Time {
        let [shortest_ns, upper] = [shortest, upper].map(|it| it * 1_000);
        let spread = Spread { shortest_ns, quartiles_ns: Some([upper; 3]), longest_ns: 99 * upper };
        Time::on_device(count * upper, [Group { count, timed: count, spread }], noise)
    }

    #[test]
    fn steady_times_on_a_gpu_differ_by_a_few_percent_and_on_a_cpu_by_half() {
        let is_faster =
            |now, noise| time(100, now, now, noise).is_clearly_below(time(100, 100, 101, noise));
        assert_eq!([95, 98].map(|now| is_faster(now, OTHER)), [true, false]);
        assert_eq!([60, 70].map(|now| is_faster(now, CPU)), [true, false]);
    }

    #[test]
    fn a_run_that_was_mostly_slowed_down_is_not_slower_while_it_has_one_fast_launch() {
        assert!(!time(100, 100, 110, OTHER).is_clearly_below(time(100, 100, 900, OTHER)));
    }

    #[test]
    fn few_times_need_a_wide_gap_and_fewer_launches_are_a_gain() {
        assert!(!time(1, 90, 90, OTHER).is_clearly_below(time(1, 130, 130, OTHER)));
        assert!(!time(1, 100, 100, CPU).is_clearly_below(time(1, 9_000, 9_000, CPU)));
        assert!(time(1, 1_000, 1_000, OTHER).is_clearly_below(time(1, 1_400, 1_400, OTHER)));
        assert!(time(50, 100, 110, OTHER).is_clearly_below(time(100, 100, 110, OTHER)));
    }
}
