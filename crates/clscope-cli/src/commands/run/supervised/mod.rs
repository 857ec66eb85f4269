//! Hands the flags of `run` to the supervisor, and writes what it found.

mod conflicts;
mod emulation;
mod policy;
mod reports;
mod sanitize;
mod saved_report;
mod sweep;

use std::fs::File;
use std::io::{self, Write};
use std::num::NonZeroU32;
use std::path::Path;
use std::process;
use std::rc::Rc;

use anyhow::{Context, Result, ensure};
use clscope_host::ImagesMode;
use clscope_run::{
    CaptureOptions, Error, Experiment, FailRule, Finished, Images, InterimReports, Options, Report,
    TraceFile, TraceFormat,
};

use super::Run;
use crate::output::file::{LazyFile, Replacement, check_replaceable};
use crate::output::{Format, Outputs, mentions};
use crate::{Verdict, messages};

fn trace_file(file: &Replacement) -> Result<TraceFile> {
    let is_json = file.path().extension().is_some_and(|end| end.eq_ignore_ascii_case("json"));
    let format = if is_json { TraceFormat::Chrome } else { TraceFormat::Perfetto };
    Ok(TraceFile { out: Box::new(file.writer()?), format })
}

/// Puts the trace in its place, and fails if any output of the run could not be written.
fn complete_outputs(finished: &Finished, trace: Option<Replacement>) -> Result<()> {
    trace.filter(|_| finished.report.has_whole_trace()).map(Replacement::commit).transpose()?;
    messages::fail_with_all(finished.write_errors.iter().map(|error| anyhow::anyhow!("{error}")))
}

impl Run {
    /// Returns only for a failure of our own. Otherwise it ends as the program did.
    pub(in crate::commands) fn run(self) -> Result<Verdict> {
        self.supervise().map_err(|error| match (error.downcast_ref(), self.misplaced_value()) {
            (Some(&Error::Interrupted(status)), _) => clscope_run::end_like(status),
            (Some(Error::Start { .. }), Some(flag)) => {
                anyhow::anyhow!("{error:#}; if that is a flag's value, write {flag}")
            }
            _ => error,
        })
    }

    /// A flag with the program's name as its value, as `--sanitize memory -- ./app` may have meant.
    fn misplaced_value(&self) -> Option<String> {
        let [value, _, ..] = &self.command[..] else { return None };
        let mut names = self.given_flags.iter().map(|(name, _)| name.as_str());
        let name = names.find(|name| ["sanitize", "log", "sweep"].contains(name))?;
        Some(format!("--{name}={}", value.display()))
    }

    fn supervise(&self) -> Result<Verdict> {
        self.refuse_conflicts()?;
        self.check_outputs()?;
        if let Some(path) = &self.from {
            return self.show_saved(path);
        }
        let fail = policy::read_each("--fail", &self.fail)?;
        let plan = self.sweep.as_deref().map(|targets| self.plan(targets)).transpose()?;
        let mut options = self.options(fail)?;
        // Last before the run and first after it, since Ctrl-C is put off while this exists.
        let trace = self.trace.as_deref().map(Replacement::begin).transpose()?;
        options.trace = trace.as_ref().map(trace_file).transpose()?;
        if let Some(plan) = plan {
            return self.run_sweep(options, plan, trace);
        }
        let interim =
            self.report_every.map(|it| InterimReports::new(it, |so_far| self.show_so_far(so_far)));
        let finished = clscope_run::run(options, interim)?;
        let report = &finished.report;
        let completed = complete_outputs(&finished, trace);
        self.print_results(report);
        self.write_reports(report)?;
        completed?;
        match self.error_exitcode.filter(|_| !report.passes()) {
            Some(code) => process::exit(code.into()),
            None => clscope_run::end_like(finished.status),
        }
    }

    fn print_results(&self, report: &Report) {
        if self.profile {
            report.print_profile();
        }
        if !self.no_check
            || self.launches.sanitize.is_some()
            || self.capture.is_some()
            || report.has_findings()
        {
            match self.format {
                Format::Short => report.print_short_summary(),
                _ => report.print_summary(),
            }
        }
    }

    /// The program goes on even if a file cannot be written.
    fn show_so_far(&self, report: &Report) {
        if self.report.is_empty() {
            self.print_results(report);
        } else if let Err(error) = self.write_reports(report) {
            messages::warning(format_args!("{error:#}"));
        }
    }

    /// Fails, changing nothing, if an output cannot be written or would destroy something.
    fn check_outputs(&self) -> Result<()> {
        let log = self.log.as_ref().and_then(Option::as_ref);
        let reports = self.report_files()?;
        let (trace, dump) = (self.trace.as_ref(), self.dump.as_ref());
        let mut outputs = Outputs::default();
        let each_report = reports.iter().map(|&path| ("--report", Some(path)));
        let named = [("--log", log), ("--trace", trace), ("--capture", self.capture.as_ref())]
            .into_iter()
            .chain(each_report);
        for (flag, path) in named.chain([("--dump", dump)]) {
            path.map(|path| outputs.add(flag, path)).transpose()?;
        }
        let inputs = self.from.iter().chain(&self.emulation.file).chain(&self.suppressions);
        outputs.protect("an input", inputs)?;
        if let Some((program, arguments)) = self.command.split_first() {
            outputs.protect("the program", mentions::program_files(program))?;
            let files = arguments.iter().flat_map(|argument| mentions::argument_files(argument));
            outputs.protect("among the program's arguments", files)?;
        }
        reports.into_iter().chain(trace).try_for_each(|path| check_replaceable(path))
    }

    fn options(&self, fail: Vec<FailRule>) -> Result<Options> {
        let (program, arguments) = self.command.split_first().context("no program is named")?;
        let emulated = self.emulation.resolve()?.map(Rc::new);
        Ok(Options {
            program: program.clone(),
            arguments: arguments.to_vec(),
            checks: !self.no_check,
            time_limit: self.time_limit,
            short: self.format == Format::Short,
            log: self.open_log()?,
            profile: self.profile,
            sample: self.sample.unwrap_or(NonZeroU32::MIN),
            trace: None,
            timeline: self.wants_page() && self.sweep.is_none(),
            guard: self.guard,
            sanitize: self.launches.sanitize_options(),
            capture: self.capture.as_deref().map(|it| self.capture_options(it)).transpose()?,
            finding_log: self.internal_findings.as_ref().map(File::create).transpose()?,
            dump: self.dump.clone(),
            experiment: Experiment::new(self.sources.as_deref(), self.build_options.as_deref())?
                .map(Rc::new),
            saves_report: !self.report.is_empty(),
            images: match self.images {
                ImagesMode::Native => Images::Native,
                ImagesMode::Queries => Images::Queries,
                ImagesMode::Software => Images::Software,
                ImagesMode::Auto => Images::Auto,
            },
            policy: self.policy()?,
            breaks: self.breaks,
            fail,
            emulated,
        })
    }

    fn capture_options(&self, path: &Path) -> Result<CaptureOptions> {
        ensure!(path != Path::new("-"), "--capture needs a file, not standard output");
        let (out, selection) =
            (Box::new(LazyFile::new(path)?.private()), self.launches.selection());
        Ok(CaptureOptions { path: path.into(), out, limit: self.capture_limit.as_u64(), selection })
    }

    fn open_log(&self) -> Result<Option<Box<dyn Write>>> {
        Ok(match &self.log {
            Some(Some(path)) => Some(Box::new(LazyFile::new(path)?)),
            Some(None) => Some(Box::new(io::stderr())),
            None => None,
        })
    }
}
