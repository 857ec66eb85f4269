//! `clscope diff` of two run reports: whether a change has helped.

mod figures;
mod findings;
mod noise;
mod page;
mod view;

use std::cmp::Ordering;

use clscope_spec::text::listed;
use serde::Serialize;

use self::figures::Figures;
use self::findings::FindingChange;
use self::noise::Time;
use crate::experiment::changes::Changes;
use crate::report::{Device, Report};

const FORMAT: &str = "clscope-run-diff";
const VERSION: u64 = 1;

/// What has changed from one run to another. It serializes as the `clscope-run-diff` document.
#[derive(Serialize)]
pub struct RunComparison {
    format: &'static str,
    version: u64,
    before: String,
    after: String,
    same: bool,
    /// What else tells the runs apart, and may account for a change.
    warnings: Vec<String>,
    /// What `--sources` and `--build-options` have done in either run.
    experiments: Vec<String>,
    #[serde(flatten)]
    figures: Figures,
    findings: Vec<FindingChange>,
}

/// How the later run stands to the earlier.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
enum Verdict {
    Same,
    WithinNoise,
    Lower,
    Higher,
    /// One of the runs has not measured it.
    Unknown,
}

impl Verdict {
    fn differs(self) -> bool {
        matches!(self, Self::Lower | Self::Higher)
    }
}

/// One figure of both runs.
#[derive(Clone, Copy, Serialize)]
struct Change {
    before: Option<u64>,
    after: Option<u64>,
    verdict: Verdict,
}

impl Change {
    fn exact([before, after]: [Option<u64>; 2]) -> Self {
        let verdict = match after.zip(before).map(|(after, before)| after.cmp(&before)) {
            Some(Ordering::Less) => Verdict::Lower,
            Some(Ordering::Equal) => Verdict::Same,
            Some(Ordering::Greater) => Verdict::Higher,
            None => Verdict::Unknown,
        };
        Self { before, after, verdict }
    }

    fn of_time(times: [Option<Time>; 2]) -> Self {
        let change = Self::exact(times.map(|time| time.map(|time| time.ns)));
        let is_noise = matches!(times, [Some(before), Some(after)]
            if !before.is_clearly_below(after) && !after.is_clearly_below(before));
        let is_noise = is_noise && change.verdict.differs();
        Self { verdict: if is_noise { Verdict::WithinNoise } else { change.verdict }, ..change }
    }
}

impl RunComparison {
    /// Each report comes with its name, the earlier first.
    pub fn new(runs: [(&str, &Report); 2]) -> Self {
        let reports = runs.map(|(_, report)| report);
        let (figures, findings) = (Figures::of(reports), findings::compare(reports));
        let verdicts = figures.verdicts().chain(findings.iter().map(|finding| finding.verdict));
        let same = !{ verdicts }.any(Verdict::differs) && reports[0].exit == reports[1].exit;
        let [before, after] = runs.map(|(name, _)| name.to_owned());
        let experiments = runs.iter().flat_map(|(name, report)| {
            let sentences = report.experiment.iter().flat_map(Changes::sentences);
            sentences.map(move |sentence| format!("In {name}, {sentence}"))
        });
        let (warnings, experiments) = (warnings(runs), experiments.collect());
        let (format, version) = (FORMAT, VERSION);
        Self { format, version, before, after, same, warnings, experiments, figures, findings }
    }

    /// Whether nothing differs beyond noise.
    pub fn is_same(&self) -> bool {
        self.same
    }
}

fn warnings(runs: [(&str, &Report); 2]) -> Vec<String> {
    let [(_, before), (_, after)] = runs;
    let mut all = Vec::new();
    if before.devices != after.devices {
        let name = |it: &Device| format!("{} ({} {})", it.name, it.platform, it.driver_version);
        let names = [before, after].map(|it| listed(it.devices.iter().map(name), "and"));
        let [before, after] = names.map(|it| if it.is_empty() { "none".to_owned() } else { it });
        all.push(format!("The devices differ: {before} before, and {after} after."));
    }
    if before.exit != after.exit {
        all.push(format!(
            "The exit status was {} before, and is {} after.",
            before.exit, after.exit
        ));
    }
    for (name, report) in runs {
        let facts = [
            (!report.is_attached(), "has seen no OpenCL call"),
            (report.running, "is of a program that was still running"),
            (report.profile.is_none(), "has no times: make it with --profile"),
            (report.sanitize.is_some(), "was made with --sanitize, which slows kernels down"),
        ];
        all.extend(facts.iter().filter(|(holds, _)| *holds).map(|(_, it)| format!("{name} {it}.")));
    }
    all
}
