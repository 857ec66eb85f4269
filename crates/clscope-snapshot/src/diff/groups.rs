//! Sorts any number of reports into groups of machines that are alike, in linear time.

use std::cmp::Reverse;
use std::collections::HashMap;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::mem;

use clscope_spec::info;

use super::{Change, Depth, Difference, both, changes, differences, pairing};
use crate::Snapshot;

/// Groups whose differences from the commonest machine look the same are rare, unless that one's
/// report is cut short. Trying only the latest few keeps the time linear even then.
const MOST_TRIED: usize = 16;

/// A snapshot, and what the user calls it.
#[derive(Clone, Debug)]
pub struct Report {
    /// Such as the name of its file.
    pub name: String,
    /// What it holds.
    pub snapshot: Snapshot,
}

/// The result of comparing reports.
#[derive(Clone, Debug)]
pub struct Comparison {
    /// The largest first. Of two as large, the one whose first report was given first.
    pub groups: Vec<Group>,
    /// Whether some report is incomplete, and so could hide a difference.
    pub is_partial: bool,
}

/// Reports of machines that are alike.
#[derive(Clone, Debug)]
pub struct Group {
    /// Their names, in the order given.
    pub reports: Vec<String>,
    /// How they differ from the first group.
    pub differences: Vec<Difference>,
    /// All that any of them knows.
    pub(super) snapshot: Snapshot,
}

impl Comparison {
    /// Compares `reports`.
    pub fn new(reports: Vec<Report>, depth: Depth) -> Self {
        let is_partial = reports.iter().any(|report| report.snapshot.is_partial);
        let Some(reference) = commonest(&reports).cloned() else {
            return Self { groups: Vec::new(), is_partial };
        };
        let mut groups: Vec<Group> = Vec::new();
        // Alike machines differ from the reference in the same way, so only those are compared.
        let mut by_outline: HashMap<u64, Vec<usize>> = HashMap::new();
        let is_a_pair = reports.len() == 2;
        for Report { name, snapshot } in reports {
            let outline = if is_a_pair {
                0
            } else {
                outline(&differences(&reference, &snapshot, depth), depth)
            };
            let candidates = by_outline.entry(outline).or_default();
            let is_alike =
                |index: &usize| differences(&groups[*index].snapshot, &snapshot, depth).is_empty();
            if let Some(index) = candidates.iter().rev().take(MOST_TRIED).copied().find(is_alike) {
                groups[index].reports.push(name);
                groups[index].learn_from(snapshot);
            } else {
                candidates.push(groups.len());
                groups.push(Group { reports: vec![name], differences: Vec::new(), snapshot });
            }
        }

        groups.sort_by_key(|group| Reverse(group.reports.len()));
        if let [first, others @ ..] = &mut groups[..] {
            for group in others {
                group.differences = differences(&first.snapshot, &group.snapshot, depth);
            }
        }
        Self { groups, is_partial }
    }

    /// Whether all the machines are alike.
    pub fn is_same(&self) -> bool {
        self.groups.len() <= 1
    }
}

impl Group {
    /// Fills in what the group's other reports do not show, so that a report which shows little
    /// cannot make two different machines look alike.
    fn learn_from(&mut self, mut member: Snapshot) {
        let extent = |it: &Snapshot| (!it.may_lack_devices, it.devices().count());
        if extent(&member) > extent(&self.snapshot) {
            mem::swap(&mut self.snapshot, &mut member);
        }
        let member = &member;
        let mut known = self.snapshot.clone();
        known.loader.answers.fill_from(&member.loader.answers);
        let devices = pairing::devices(&self.snapshot, member);
        for (ours, theirs) in
            pairing::platforms(&self.snapshot, member, &devices).into_iter().filter_map(both)
        {
            let same = known.platforms.iter_mut().filter(|platform| platform.index == ours.index);
            same.for_each(|platform| platform.answers.fill_from(&theirs.answers));
        }
        for (ours, theirs) in devices.into_iter().filter_map(both) {
            if let Some(device) = known.device_mut(ours.platform.index, ours.device.index) {
                device.answers.fill_from(&theirs.device.answers);
                device.image_formats =
                    device.image_formats.take().or_else(|| theirs.device.image_formats.clone());
            }
        }
        self.snapshot = known;
    }
}

/// A report whose devices and drivers are the most frequent.
fn commonest(reports: &[Report]) -> Option<&Snapshot> {
    fn make(snapshot: &Snapshot) -> Vec<(&str, Option<&str>)> {
        let devices = snapshot.devices();
        devices
            .map(|device| (device.name(), device.device.answers.text(info::device::DriverVersion)))
            .collect()
    }
    let mut counts: HashMap<_, usize> = HashMap::new();
    for report in reports {
        *counts.entry(make(&report.snapshot)).or_default() += 1;
    }
    reports
        .iter()
        .map(|report| &report.snapshot)
        .min_by_key(|snapshot| Reverse(counts[&make(snapshot)]))
}

/// A hash that is the same for machines that are alike.
fn outline(differences: &[Difference], depth: Depth) -> u64 {
    let mut hasher = DefaultHasher::new();
    for Difference { part, before, after, changes } in differences {
        (part, before.as_ref().map(|it| &it.index), after.as_ref().map(|it| &it.name))
            .hash(&mut hasher);
        for change in changes {
            match change {
                // To within a percent.
                Change::Answer(property, _, Ok(size))
                    if depth == Depth::Lasting && changes::jitters(property) =>
                {
                    size.as_u64().map(|size| ((size as f64).ln() * 100.0) as u64).hash(&mut hasher);
                }
                Change::Answer(property, _, answer) => {
                    let text = answer.as_ref().map(ToString::to_string).unwrap_or_default();
                    (property.code(), Vec::from_iter(text.split_whitespace())).hash(&mut hasher);
                }
                Change::Members { lost, gained, .. } => (lost, gained).hash(&mut hasher),
            }
        }
    }
    hasher.finish()
}
