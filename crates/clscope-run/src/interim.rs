//! `--report-every`: hands over the report so far, again and again.

use std::time::{Duration, Instant};

use crate::report::Report;

/// Who gets the report of a program that is still running, and how often.
pub struct InterimReports<'a> {
    interval: Duration,
    latest: Instant,
    take: Box<dyn FnMut(&Report) + 'a>,
}

impl<'a> InterimReports<'a> {
    /// A thread that stops for the supervisor waits for as long as `take` runs.
    pub fn new(interval: Duration, take: impl FnMut(&Report) + 'a) -> Self {
        Self { interval, latest: Instant::now(), take: Box::new(take) }
    }

    pub(crate) fn is_due(&self) -> bool {
        self.latest.elapsed() >= self.interval
    }

    pub(crate) fn hand_over(&mut self, report: &Report) {
        (self.take)(report);
        self.latest = Instant::now();
    }
}
