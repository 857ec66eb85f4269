//! `--sweep`: runs a program twice undisturbed, then once more for each call site, failing a call
//! there, and judges what became of each failure.

mod export;
mod input;
mod judge;
mod page;
mod results;
mod runner;
mod sites;
mod transcript;

use std::process::ExitStatus;
use std::rc::Rc;
use std::time::Duration;

use clscope_spec::function::Function;
use clscope_spec::text::listed;

pub use results::Results;

use self::judge::Baseline;
use self::results::{FailureOutcome, Row};
use self::runner::{Run, Runner};
use self::sites::{CallSite, CallSites};
use crate::ending;
use crate::error::Error;
use crate::failing::{FailRule, Target};
use crate::options::Options;
use crate::session::Finished;

const UNDISTURBED_LIMIT: Duration = Duration::from_secs(600);
/// A disturbed run gets this, plus `SLOWDOWN` times what the slower undisturbed one took.
const GRACE: Duration = Duration::from_secs(10);
const SLOWDOWN: u32 = 3;

/// What to sweep, and how.
pub struct Plan {
    /// The functions to fail. With none, it is all that do not release.
    pub targets: Vec<Target>,
    /// How many of the calls at each site are failed, each in a run of its own.
    pub calls: usize,
    /// How long any run may take.
    pub limit: Option<Duration>,
    /// Returns the command that runs the program with one more rule.
    pub command_for: Box<dyn Fn(&FailRule) -> String>,
}

/// How a sweep went.
pub struct Swept {
    /// The first undisturbed run, which alone has the outputs of the [`Options`].
    pub first: Finished,
    /// What became of each failure.
    pub results: Results,
    /// The signal that has cut it short, as the status to end with.
    pub interruption: Option<ExitStatus>,
}

/// A sweep that has yet to run.
pub struct Sweep {
    runner: Runner,
    plan: Plan,
}

impl Sweep {
    /// The process must have no other thread yet, since this takes over its signals.
    pub fn new(options: Options, plan: Plan) -> Result<Self, Error> {
        Ok(Self { runner: Runner::new(options)?, plan })
    }

    /// Before each failure, `progress` is told how many are done, of how many, and which is next.
    pub fn run(mut self, progress: impl Fn(usize, usize, &FailRule)) -> Result<Swept, Error> {
        // The sites are those of the second run, which finds the program's caches as later ones do.
        let ((first, _), (second, sites)) = (self.run_undisturbed()?, self.run_undisturbed()?);
        let ample = GRACE + first.time.max(second.time) * SLOWDOWN;
        let limit = self.plan.limit.unwrap_or(Duration::from_secs(ample.as_secs()));
        let report = &second.finished.report;
        let rows = self.plan.rows(&sites)?;
        let mut results = Results::new(report.exit, limit.as_secs_f64());
        results.planned = rows.len();
        results.devices = report.devices.clone();
        results.releases = sites.iter().filter(|site| self.plan.leaves_out(site.function)).count();

        let baseline = Baseline::of([&first, &second]);
        let mut interruption = None;
        for mut row in rows {
            progress(results.rows.len(), results.planned, &row.rule);
            match self.fill_in(&mut row, &baseline, limit) {
                Ok(()) => results.rows.push(row),
                Err(Error::Interrupted(status)) => {
                    interruption = Some(status);
                    break;
                }
                Err(error) => return Err(error),
            }
        }
        Ok(Swept { first: first.finished, results, interruption })
    }

    fn run_undisturbed(&mut self) -> Result<(Run, Vec<CallSite>), Error> {
        let limit = self.plan.limit.unwrap_or(UNDISTURBED_LIMIT);
        let sites = Rc::default();
        let observer = CallSites::new(self.plan.calls, Rc::clone(&sites));
        let run = self.runner.run(None, Some(Box::new(observer)), limit)?;
        let report = &run.finished.report;
        let obstacle = if run.is_timed_out {
            format!(
                "does not end within {} s, the limit that --sweep-timeout sets",
                limit.as_secs_f64()
            )
        } else if let Some(signal) = judge::fault(report).or(report.signal) {
            format!("is ended by {}", ending::signal_name(signal))
        } else if !report.is_attached() {
            format!("exits with status {}, and no OpenCL call is seen", report.exit)
        } else {
            return Ok((run, sites.take()));
        };
        Err(Error::NoSweep(format!(
            "left alone, the program {obstacle}; run it without --sweep to see why"
        )))
    }

    fn fill_in(
        &mut self,
        row: &mut Row,
        baseline: &Baseline,
        limit: Duration,
    ) -> Result<(), Error> {
        let run = self.runner.run(Some(&row.rule), None, limit)?;
        baseline.judge(row, &run, limit);
        if judge::may_be_unchecked(row) {
            let feigned = FailRule { is_feigned: true, ..row.rule.clone() };
            let run = self.runner.run(Some(&feigned), None, limit)?;
            if judge::has_fired(&feigned, &run.finished.report)
                && baseline.departure(&run).is_none()
            {
                row.outcome = FailureOutcome::Ignored;
                row.detail = "the status is not looked at".to_owned();
            }
        }
        row.allowed = row.fault().is_some_and(|it| self.runner.policy().allowing(&it).is_some());
        Ok(())
    }
}

impl Plan {
    /// A program can do nothing about a release that fails.
    fn leaves_out(&self, function: Function) -> bool {
        self.targets.is_empty() && Target::only_releases(function)
    }

    fn targets_for(&self, function: Function) -> Vec<Target> {
        if self.targets.is_empty() {
            return Target::of(function)
                .filter(|_| !self.leaves_out(function))
                .into_iter()
                .collect();
        }
        self.targets.iter().copied().filter(|target| target.function == function).collect()
    }

    fn rows(&self, sites: &[CallSite]) -> Result<Vec<Row>, Error> {
        let mut rows = Vec::new();
        for site in sites {
            for target in self.targets_for(site.function) {
                for &nth in &site.successes {
                    let (nth, place) = (Some(nth), Some(site.place.clone()));
                    let rule = FailRule { target, nth, place, is_feigned: false };
                    let command = (self.command_for)(&rule);
                    rows.push(Row::new(rule, site, command));
                }
            }
        }
        if rows.is_empty() {
            let names = self.targets.iter().map(|target| target.function.name());
            let of =
                if self.targets.is_empty() { "OpenCL".to_owned() } else { listed(names, "or") };
            return Err(Error::NoSweep(format!("the program makes no call of {of} that succeeds")));
        }
        Ok(rows)
    }
}
