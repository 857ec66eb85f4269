//! `clscope run --sweep`: its plan, its progress bar and its results.

use std::ffi::OsString;

use anyhow::{Result, anyhow};
use clscope_host::{Progress, shell};
use clscope_run::{Error, FailRule, Options, Plan, Sweep, Swept};

use super::Run;
use crate::Verdict;
use crate::output::file::Replacement;
use crate::output::{Format, Output};

/// The flags that have no bearing on what the program meets, by how they begin.
const NOT_REPEATED: [&str; 9] =
    ["sweep", "log", "trace", "profile", "sample", "dump", "report", "format", "error-exitcode"];

impl Run {
    /// `targets` is the value of `--sweep`.
    pub(super) fn plan(&self, targets: &[String]) -> Result<Plan> {
        let read = |text: &String| text.parse().map_err(|why| anyhow!("--sweep={text}: {why}"));
        let is_repeated = |name: &str| !NOT_REPEATED.iter().any(|start| name.starts_with(start));
        let mut before: Vec<OsString> = vec!["clscope".into(), "run".into()];
        for (name, value) in self.given_flags.iter().filter(|(name, _)| is_repeated(name)) {
            before.push(format!("--{name}").into());
            before.extend(value.clone());
        }
        let (before, after) = (shell::line(&before), shell::line(&self.command));
        let command_for = move |rule: &FailRule| {
            format!("{before} --fail {} -- {after}", shell::quote(rule.to_string()))
        };
        Ok(Plan {
            targets: targets.iter().map(read).collect::<Result<_>>()?,
            calls: self.sweep_calls.map_or(1, |calls| calls.get().into()),
            limit: self.sweep_timeout,
            command_for: Box::new(command_for),
        })
    }

    pub(super) fn run_sweep(
        &self,
        options: Options,
        plan: Plan,
        trace: Option<Replacement>,
    ) -> Result<Verdict> {
        let Swept { first, mut results, interruption } = with_progress(Sweep::new(options, plan)?)?;
        let completed = super::complete_outputs(&first, trace);
        if self.profile {
            first.report.print_profile();
        }
        let output = Output::default();
        output.write(match self.format {
            Format::Short => results.to_lines(),
            _ => results.document().to_text(output.terminal()),
        })?;
        self.write_sweep_reports(&mut results)?;
        completed?;
        match (interruption, self.error_exitcode.filter(|_| results.has_faults())) {
            (Some(status), _) => clscope_run::end_like(status),
            (None, Some(code)) => std::process::exit(code.into()),
            (None, None) => Ok((!results.has_faults()).into()),
        }
    }
}

fn with_progress(sweep: Sweep) -> Result<Swept, Error> {
    let progress = Progress::start("sweep".to_owned());
    progress.show(0, 0, "running the program undisturbed".to_owned());
    sweep.run(|done, total, rule| progress.show(done, total, rule.to_string()))
}
