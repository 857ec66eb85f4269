//! Runs one launch, as often as it takes to judge and to time it.

use std::array;

use clscope::{Event, Kernel, NdRange, info};
use clscope_spec::text::bytes;

use super::memory::Loaded;
use super::{Failure, Message, Replayer};
use crate::compare::{Output, Tolerance, Verdict};
use crate::file::SavedLaunch;
use crate::records::Launch;
use crate::replay::result::{LaunchResult, Times};

/// How many more runs may show that a kernel's results vary.
const REPEATS: usize = 4;
/// Of so many kernels the first difference is drawn.
const MOST_PICTURES: usize = 8;

/// The contents of each of a launch's memory objects.
type State = Vec<Vec<u8>>;

impl Replayer {
    pub(super) fn judge(&mut self, saved: &SavedLaunch) -> Result<LaunchResult, Failure> {
        self.check(saved)?;
        let kernel = self.program(saved)?.kernel(&saved.kernel.name)?;
        let before = self.capture.contents(saved, None)?;
        let actual = self.run(saved, &kernel, &before)?.0.read(&self.queue)?;
        let after = saved.after.as_ref().map_err(|why| {
            Failure::not_run(format!("it ran, but has no saved outputs to compare with: {why}"))
        })?;
        let mut result = LaunchResult::new(saved, Verdict::Same);
        let expected = self.capture.contents(saved, Some(after))?;
        if expected != actual {
            self.compare(saved, &kernel, [&before, &expected, &actual], &mut result)?;
        }
        result.time = self.time(saved, &kernel, &before)?;
        Ok(result)
    }

    /// Fails for a launch that is not to be tried.
    fn check(&self, saved: &SavedLaunch) -> Result<(), Failure> {
        if let Some(reason) = &saved.launch.not_saved {
            return Err(Failure::not_run(format!("it was not saved: {reason}")));
        }
        let mut parts = saved.kernel.program.iter().chain([&saved.launch.kernel]);
        if let Some(reason) = parts.find_map(|offset| self.given_up.get(offset)) {
            return Err(Failure::not_run(reason));
        }
        let (needed, own) = (saved.memory_bytes(), self.device.get(info::device::GlobalMemSize)?);
        if needed > own {
            return Err(Failure::not_run(format!(
                "it needs {}, and the device has {}",
                bytes(needed),
                bytes(own)
            )));
        }
        Ok(())
    }

    fn compare(
        &mut self,
        saved: &SavedLaunch,
        kernel: &Kernel,
        [before, expected, actual]: [&State; 3],
        result: &mut LaunchResult,
    ) -> Result<(), Failure> {
        let tolerance = Tolerance::of(saved, self.settings.tolerance);
        let allowances =
            |it: &Output| it.allowances([&before[it.memory], &expected[it.memory]], tolerance);
        let mut wrong = Vec::new();
        for output in
            Output::all(saved).into_iter().filter(|it| expected[it.memory] != actual[it.memory])
        {
            let allowances = allowances(&output);
            let comparison =
                output.compare(&expected[output.memory], &actual[output.memory], &allowances);
            result.verdict = result.verdict.max(comparison.verdict);
            result.rounding = result
                .rounding
                .into_iter()
                .chain([comparison.rounding])
                .filter(|&it| it > 0.0)
                .reduce(f64::max);
            wrong.extend(comparison.difference.is_some().then_some((output, allowances)));
            result.differences.extend(comparison.difference);
        }
        let Some((first, its_allowances)) = wrong.first() else { return Ok(()) };
        if !self.differing.insert(saved.launch.kernel) {
            return Ok(());
        }
        if self.settings.draws && self.differing.len() <= MOST_PICTURES {
            let states = [&expected[first.memory][..], &actual[first.memory]];
            self.tell(&Message::Drawn(first.draw(
                states,
                its_allowances,
                &saved.launch.global_size,
            )))?;
        }
        for _ in 0..REPEATS {
            let again = self.run(saved, kernel, before)?.0.read(&self.queue)?;
            let agrees = wrong.iter().all(|(it, allowances)| {
                it.compare(&actual[it.memory], &again[it.memory], allowances).verdict
                    <= Verdict::Close
            });
            result.stable = Some(agrees);
            if !agrees {
                break;
            }
        }
        Ok(())
    }

    /// Each run starts from the saved inputs. The one that was compared has warmed the driver up.
    fn time(
        &mut self,
        saved: &SavedLaunch,
        kernel: &Kernel,
        before: &State,
    ) -> Result<Option<Times>, Failure> {
        let mut times = Vec::new();
        for _ in 0..self.settings.timed_runs {
            let (_, event) = self.run(saved, kernel, before)?;
            times.extend(
                event.map(|it| it.profile()).transpose()?.map(|it| it.running.as_nanos() as u64),
            );
        }
        times.sort_unstable();
        let runs = times.len();
        Ok(times.first().map(|&least_ns| Times {
            runs: runs as u32,
            least_ns,
            median_ns: times[runs / 2],
        }))
    }

    /// Runs the kernel on fresh memory, and waits. A launch over no work-item has no event.
    fn run<'a>(
        &mut self,
        saved: &'a SavedLaunch,
        kernel: &Kernel,
        before: &State,
    ) -> Result<(Loaded<'a>, Option<Event>), Failure> {
        let launch = &saved.launch;
        let loaded = Loaded::new(launch, before, kernel, &self.context, &self.queue)?;
        self.tell(&Message::Running)?;
        let event = match launch.global_size[..] {
            _ if launch.global_size.contains(&0) => None,
            [_] => Some(self.enqueue::<1>(kernel, launch)?),
            [_, _] => Some(self.enqueue::<2>(kernel, launch)?),
            _ => Some(self.enqueue::<3>(kernel, launch)?),
        };
        let ended = self.queue.finish().and_then(|()| event.iter().try_for_each(Event::wait));
        ended.map_err(|error| {
            Failure::Aborted(format!("it has failed on the device: {}", error.message()))
        })?;
        self.tell(&Message::Preparing)?;
        Ok((loaded, event))
    }

    fn enqueue<const D: usize>(&self, kernel: &Kernel, launch: &Launch) -> Result<Event, Failure> {
        let sizes = |given: &[u64]| {
            array::from_fn::<_, D, _>(|at| given.get(at).map_or(1, |&it| it as usize))
        };
        let local = self.settings.changes.local_size_of(launch).map_err(Failure::not_run)?;
        let mut range = NdRange::new(sizes(&launch.global_size));
        if !local.is_empty() {
            range = range.with_local(sizes(local));
        }
        if !launch.global_offset.is_empty() {
            range = range.with_offset(sizes(&launch.global_offset));
        }
        // SAFETY: nothing is known of the kernel. That is why this is a process of its own.
        Ok(unsafe { self.queue.launch(kernel, range, &[]) }?)
    }
}
