//! Brings the interposer's ticks, and each device's clock, to nanoseconds since the run began.

use std::thread;
use std::time::Duration;

use clscope_protocol::Clock;
use clscope_protocol::timing::DeviceTimes;

use crate::timeline::Span;

/// Over this long, the rate of the ticks is known to a few parts in a million.
const CALIBRATION: Duration = Duration::from_millis(10);
const FRACTION_BITS: u32 = 32;
/// No device's clock is coarser than this.
const COARSEST_NS: u64 = 20_000_000;

pub(super) struct Timebase {
    clock: Clock,
    origin: Reading,
    /// Nanoseconds a tick, in fixed point. It is measured once, so that times keep their order.
    rate: Option<u128>,
}

/// Both clocks at one moment.
#[derive(Clone, Copy)]
struct Reading {
    ticks: u64,
    nanoseconds: u64,
}

impl Reading {
    /// The closest of a few, since the thread may lose its processor between the two clocks.
    fn take(clock: Clock) -> Self {
        let attempt = |_| {
            let (before, nanoseconds, after) = (clock.now(), Clock::Monotonic.now(), clock.now());
            (after.abs_diff(before), Self { ticks: before.midpoint(after), nanoseconds })
        };
        (0..5).map(attempt).min_by_key(|(spread, _)| *spread).expect("there were five").1
    }
}

impl Timebase {
    pub(super) fn new(clock: Clock) -> Self {
        let rate = (clock == Clock::Monotonic).then_some(1 << FRACTION_BITS);
        Self { clock, origin: Reading::take(clock), rate }
    }

    /// The time of a reading of the clock.
    pub(super) fn time(&mut self, ticks: u64) -> u64 {
        self.duration(ticks.saturating_sub(self.origin.ticks))
    }

    pub(super) fn now(&mut self) -> u64 {
        self.time(self.clock.now())
    }

    pub(super) fn duration(&mut self, ticks: u64) -> u64 {
        let rate = *self.rate.get_or_insert_with(|| measure_rate(self.clock, self.origin));
        ((u128::from(ticks) * rate) >> FRACTION_BITS) as u64
    }
}

#[cold]
fn measure_rate(clock: Clock, origin: Reading) -> u128 {
    let elapsed = Duration::from_nanos(Clock::Monotonic.now() - origin.nanoseconds);
    thread::sleep(CALIBRATION.saturating_sub(elapsed));
    let now = Reading::take(clock);
    let ticks = now.ticks.saturating_sub(origin.ticks).max(1);
    (u128::from(now.nanoseconds - origin.nanoseconds) << FRACTION_BITS) / u128::from(ticks)
}

/// Whether a command can have run at these times, given that it did so within `window` on the host.
/// It may seem to take twice as long, which is far more than any two clocks drift.
pub(super) fn can_be_true(times: DeviceTimes, window: Span) -> bool {
    let longest = window.duration().saturating_mul(2).saturating_add(COARSEST_NS);
    times.start >= DeviceTimes::EARLIEST
        && times.end.checked_sub(times.start).is_some_and(|ns| ns <= longest)
}

/// What to add to one device's times to get the host's.
///
/// A driver stamps a command as queued during the call that enqueues it, so each call bounds the
/// offset from both sides. It moves only as far as it must to stay within them, which follows the
/// drift between the clocks, and needs nothing that OpenCL 1.0 lacks. A command without that stamp
/// still cannot start before its call, nor end after a call that waits for it.
#[derive(Default)]
pub(super) struct Alignment(Option<i128>);

impl Alignment {
    /// When a command ran. `call` enqueued it, and waited for it if `has_waited`.
    pub(super) fn place(&mut self, times: DeviceTimes, call: Span, has_waited: bool) -> Span {
        // Some drivers give a stamp that cannot be true.
        let is_true = |queued: &u64| (1..=times.start).contains(queued);
        let queued = times.queued.map(|it| Some(it).filter(is_true).unwrap_or(times.start));
        let latest = if has_waited { Some(times.end) } else { queued };
        let least = i128::from(call.start) - i128::from(queued.unwrap_or(times.start));
        let most = latest.map_or(i128::MAX, |latest| i128::from(call.end) - i128::from(latest));
        let offset = self.0.unwrap_or(least).min(most).max(least);
        self.0 = Some(offset);
        let host = |time: u64| u64::try_from(i128::from(time) + offset).unwrap_or(u64::MAX);
        Span { start: host(times.start), end: host(times.end) }
    }
}

#[cfg(test)]
mod tests {
    use clscope_protocol::Clock;
    use clscope_protocol::timing::DeviceTimes;

    use super::{Alignment, Reading, Span, Timebase, can_be_true};

    #[test]
    fn a_command_cannot_start_with_its_clock_run_backwards_or_outlast_its_call() {
        let second = 1_000_000_000;
        let judge = |start, end| {
            can_be_true(
                DeviceTimes { queued: None, start, end },
                Span { start: 5, end: 5 + second },
            )
        };
        assert!(judge(7_000, 7_000) && judge(7_000, 7_001) && judge(7_000, 7_000 + second));
        assert!(!judge(0, 0) && !judge(2, 3) && !judge(7_001, 7_000));
        assert!(!judge(7_000, 3 * second) && !judge(7_000, u64::MAX));
    }

    #[test]
    fn ticks_become_the_monotonic_clock_s_nanoseconds() {
        let mut timebase = Timebase::new(Clock::Counter);
        timebase.duration(0);
        let now = Reading::take(Clock::Counter);
        let (counted, told) =
            (timebase.time(now.ticks), now.nanoseconds - timebase.origin.nanoseconds);
        assert!(counted.abs_diff(told) < told / 100, "{counted} against {told}");
    }

    #[test]
    fn a_device_whose_clock_drifts_either_way_stays_within_a_call_s_length_of_the_truth() {
        for parts_per_million in [-200, 0, 200] {
            let device = |host: u64| {
                let drift = host as i64 * parts_per_million / 1_000_000;
                (1_700_000_000_000_000_000 + host).saturating_add_signed(drift)
            };
            let mut alignment = Alignment::default();
            for start in (0..10_000).map(|index| index * 1_000_000) {
                let [queued, began, end] = [3_000, 50_000, 90_000].map(|at| device(start + at));
                let queued = Some(queued).filter(|_| start % 4_000_000 == 0);
                let times = DeviceTimes { queued, start: began, end };
                let span = alignment.place(times, Span { start, end: start + 5_000 }, false);
                assert!(span.start.abs_diff(start + 50_000) <= 5_000, "{span:?} at {start}");
            }
        }
    }

    #[test]
    fn a_command_ends_within_the_call_that_waited_for_it() {
        let mut alignment = Alignment(Some(1_000));
        let times = DeviceTimes { queued: Some(110), start: 120, end: 190 };
        let span = alignment.place(times, Span { start: 500, end: 600 }, true);
        assert_eq!(span, Span { start: 530, end: 600 });
    }
}
