//! The findings that have come, gone and stayed.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::path::Path;

use clscope_report::{Finding, Location, Severity};
use serde::Serialize;

use super::Verdict;
use crate::report::{Report, total};
use crate::symbols::file_name;
use crate::timing::least_loss;

/// Advice for a loss of less than so many times the threshold comes and goes by chance.
const STEADY_ADVICE: u64 = 2;

/// The findings of one kind in one function.
#[derive(Serialize)]
pub(super) struct FindingChange {
    pub(super) id: String,
    pub(super) severity: Severity,
    pub(super) title: String,
    /// That of the later run, if it is there.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) location: Option<Location>,
    /// How often it has happened.
    pub(super) before: u64,
    pub(super) after: u64,
    /// It is the same if both have it, as many findings' counts vary from run to run.
    pub(super) verdict: Verdict,
}

/// An edit moves lines and addresses, and a checkout may be anywhere.
fn identity(finding: &Finding) -> impl Ord {
    let place = finding.location.as_ref().map(|Location { file, module, function, .. }| {
        (file.as_ref().or(module.as_ref()).map(|path| file_name(Path::new(path))), function)
    });
    let in_kernel = finding.kernel_location.as_ref().map(|place| &place.function);
    (&finding.id, finding.call, place, in_kernel)
}

/// The new ones first, then those that have gone, each by severity.
pub(super) fn compare(reports: [&Report; 2]) -> Vec<FindingChange> {
    let mut groups: BTreeMap<_, [Vec<&Finding>; 2]> = BTreeMap::new();
    for (side, report) in reports.iter().enumerate() {
        for finding in &report.findings {
            groups.entry(identity(finding)).or_default()[side].push(finding);
        }
    }
    let thresholds = reports.map(|report| report.profile.as_ref()?.advice_threshold_ns);
    let mut all = Vec::from_iter(groups.values().filter_map(|group| change(group, thresholds)));
    all.sort_by_key(|it| {
        (it.verdict != Verdict::Higher, !it.verdict.differs(), Reverse(it.severity))
    });
    all
}

fn change(group: &[Vec<&Finding>; 2], thresholds: [Option<u64>; 2]) -> Option<FindingChange> {
    let latest = group.iter().flatten().next_back()?;
    let [before, after] = group.each_ref().map(|it| total(it.iter().map(|it| it.count)));
    let lost_ns = group.iter().flatten().filter_map(|finding| finding.lost_ns).max();
    let threshold = thresholds[0].zip(thresholds[1]).map(|(before, after)| before.max(after));
    let verdict = match (group.each_ref().map(Vec::is_empty), lost_ns, threshold) {
        ([false, false], ..) => Verdict::Same,
        (_, Some(_), None) => Verdict::Unknown,
        (_, Some(ns), Some(least)) if ns / STEADY_ADVICE < least_loss(&latest.id, least) => {
            Verdict::WithinNoise
        }
        ([true, _], ..) => Verdict::Higher,
        _ => Verdict::Lower,
    };
    Some(FindingChange {
        id: latest.id.to_string(),
        severity: latest.severity,
        title: latest.title.clone(),
        location: latest.location.clone(),
        before,
        after,
        verdict,
    })
}
