//! A replay's report, which leads with the first launch that differs.

use std::collections::BTreeSet;

use clscope_report::document::{Span, Tone};
use clscope_report::{Document, Finding, Severity};
use clscope_spec::text::{counted, duration, listed};
use foldhash::HashMap;

use super::result::{LaunchResult, Suspect};
use super::{Replay, launch_name};
use crate::compare::{Difference, Sample, Verdict};

/// Of each kind of problem, the first launch of so many kernels is shown in full.
const MOST_IN_FULL: usize = 8;
/// With no more launches than this, each has its own row.
const MOST_ROWS: usize = 20;
const VERDICTS: [Verdict; 4] = [Verdict::Same, Verdict::Close, Verdict::Differs, Verdict::NotRun];

impl Verdict {
    fn words(self) -> &'static str {
        ["same", "close", "differs", "not run"][self as usize]
    }

    fn tone(self) -> Tone {
        [Tone::Good, Tone::Good, Tone::Bad, Tone::Warning][self as usize]
    }
}

impl Sample {
    /// As in `cells[7].mass: expected 2.5, actual 0`.
    fn describe(&self, argument: &str) -> String {
        let dot = if self.field.is_empty() || self.field.starts_with('[') { "" } else { "." };
        let position = match self.pixel {
            Some([x, y, 0]) => format!("({x}, {y})"),
            Some([x, y, z]) => format!("({x}, {y}, {z})"),
            None => format!("[{}]", self.element),
        };
        let [expected, actual] =
            [&self.expected, &self.actual].map(|it| it.to_string().replace('"', ""));
        format!("{argument}{position}{dot}{}: expected {expected}, actual {actual}", self.field)
    }
}

impl Difference {
    fn lines(&self) -> Vec<String> {
        let Self { argument, type_name, count, elements, first, worst } = self;
        let noun = if first.pixel.is_some() { "pixel" } else { "element" };
        let what = match type_name {
            Some(name) => format!("{} ({name})", counted(elements, noun)),
            None => format!("{} (its type is not known)", counted(elements, "byte")),
        };
        let head = format!("`{argument}` differs in {count} of {what}");
        let worst = (worst != first).then(|| format!("the worst is {}", worst.describe(argument)));
        [head, format!("the first is {}", first.describe(argument))]
            .into_iter()
            .chain(worst)
            .collect()
    }
}

/// The items of each key, in the order in which the keys first come.
fn grouped<T, K: Eq + std::hash::Hash>(
    items: impl Iterator<Item = T>,
    key: impl Fn(&T) -> K,
) -> Vec<Vec<T>> {
    let (mut groups, mut positions) = (Vec::<Vec<T>>::new(), HashMap::default());
    for item in items {
        let position = *positions.entry(key(&item)).or_insert(groups.len());
        groups.resize_with(groups.len().max(position + 1), Vec::new);
        groups[position].push(item);
    }
    groups
}

impl Replay {
    fn with(&self, verdict: Verdict) -> impl Iterator<Item = &LaunchResult> {
        self.launches.iter().filter(move |it| it.verdict == verdict)
    }

    fn name(&self, launch: &LaunchResult) -> String {
        let has_processes =
            self.launches.first().map(|it| it.process) != self.launches.last().map(|it| it.process);
        launch_name(launch.index, has_processes.then_some(launch.process))
    }

    /// A finding for each kernel that differs, with its first such launch, and then for each reason
    /// not to run.
    pub(super) fn problems(&self) -> Vec<(Finding, &LaunchResult)> {
        let differing = grouped(self.with(Verdict::Differs), |it| &it.kernel);
        let not_run = grouped(self.with(Verdict::NotRun), |it| &it.reason);
        let groups = differing.iter().take(MOST_IN_FULL).chain(not_run.iter().take(MOST_IN_FULL));
        groups.map(|group| (self.problem(group), group[0])).collect()
    }

    fn problem(&self, group: &[&LaunchResult]) -> Finding {
        let (first, more) = (group[0], group.len() - 1);
        let subject = format!("launch {}, of kernel `{}`,", self.name(first), first.kernel);
        let others = (more > 0).then(|| counted(more, "later launch"));
        let finding = match &first.reason {
            Some(reason) => {
                Finding { diagnostics: first.log.clone(), ..Finding::new("not-run", reason) }
                    .severity(Severity::Warning)
                    .title(format!("{subject} has no result"))
                    .notes(others.map(|it| format!("the same goes for {it}")))
            }
            None => {
                let mut lines = first.differences.iter().flat_map(Difference::lines);
                let stability = first.stable.map(|is_stable| match is_stable {
                    true => "it gives the same result each time on this device".to_owned(),
                    false => "it gives other results from run to run on this device".to_owned(),
                });
                Finding::new("differs", lines.next().unwrap_or_default())
                    .title(format!("{subject} differs"))
                    .notes(
                        lines
                            .chain(stability)
                            .chain(others.map(|it| format!("{it} of this kernel too"))),
                    )
            }
        };
        Finding {
            fix: self.advice(first),
            location: first.location.clone(),
            stack: first.stack.clone(),
            ..finding
        }
    }

    fn advice(&self, launch: &LaunchResult) -> Option<String> {
        let command = format!("{} --launches {}", self.command, launch.index);
        let is_clean = self.was_sanitized && self.launches.iter().all(|it| it.findings.is_empty());
        Some(match launch.stable {
            _ if self.was_changed => return None,
            _ if launch.suspect == Some(Suspect::LocalSize) => {
                format!("if the kernel allows another local size, try `{command} --local X,Y,Z`")
            }
            _ if launch.verdict == Verdict::NotRun && launch.suspect.is_none() => {
                return None;
            }
            _ if is_clean => format!(
                "the sanitizer has found nothing; write a C program for the vendor with `{command} --export DIR`"
            ),
            _ if self.was_sanitized => return None,
            Some(true) => format!(
                "rule out a bug in the kernel with `{command} --sanitize`, then write a C program for the vendor with `--export DIR`"
            ),
            _ => format!("look for a race or a bad access with `{command} --sanitize`"),
        })
    }

    /// As in `4 launches: 2 same, 1 close and 1 differs`.
    pub(super) fn totals(&self) -> Span {
        let counts = VERDICTS.map(|it| (it, self.with(it).count()));
        let present = counts.iter().filter(|(_, count)| *count > 0);
        let parts = present.map(|&(verdict, count)| match verdict {
            Verdict::Differs if count > 1 => format!("{count} differ"),
            _ => format!("{count} {}", verdict.words()),
        });
        let findings = self.findings().count();
        let sanitizer = match findings {
            _ if !self.was_sanitized => String::new(),
            0 => "; the sanitizer has no findings".into(),
            _ => format!("; the sanitizer has {}", counted(findings, "finding")),
        };
        let tone = if self.has_passed() { Tone::Good } else { Tone::Bad };
        tone.of(format!(
            "{}: {}{sanitizer}",
            counted(self.launches.len(), "launch"),
            listed(parts, "and")
        ))
    }

    pub(super) fn findings(&self) -> impl Iterator<Item = &Finding> {
        self.launches.iter().flat_map(|it| &it.findings)
    }

    pub(super) fn devices(&self) -> [(&'static str, String); 2] {
        [("Captured on", self.captured_on.to_string()), ("Replayed on", self.device.to_string())]
    }

    /// A row for each launch if they are few, and else for each kernel.
    pub(super) fn add_table(&self, document: &mut Document) {
        let is_each = self.launches.len() <= MOST_ROWS;
        let groups = grouped(self.launches.iter(), |it| {
            (&it.kernel, is_each.then_some((it.process, it.index)))
        });
        let is_timed = self.launches.iter().any(|it| it.time.is_some());
        let has_rounding = self.launches.iter().any(|it| it.rounding.is_some());
        let row = |group: &Vec<&LaunchResult>| {
            let verdicts = BTreeSet::from_iter(group.iter().map(|it| it.verdict));
            let part = |&verdict: &Verdict| match group
                .iter()
                .filter(|it| it.verdict == verdict)
                .count()
            {
                count if count == group.len() => verdict.words().to_owned(),
                count => format!("{count} {}", verdict.words()),
            };
            let tone = verdicts.last().map_or(Tone::Plain, |it| it.tone());
            let which = if is_each { self.name(group[0]) } else { group.len().to_string() };
            let mut cells = vec![
                which.into(),
                group[0].kernel.clone().into(),
                tone.of(Vec::from_iter(verdicts.iter().map(part)).join(", ")),
            ];
            let rounding = group.iter().filter_map(|it| it.rounding).reduce(f64::max);
            cells.extend(
                has_rounding
                    .then(|| rounding.map(|it| format!("{it:.1e}")).unwrap_or_default().into()),
            );
            let times = || group.iter().filter_map(|it| it.time);
            let sums = [
                times().map(|it| it.median_ns).reduce(u64::saturating_add),
                times().map(|it| it.least_ns).reduce(u64::saturating_add),
            ];
            cells.extend(
                sums.iter()
                    .filter(|_| is_timed)
                    .map(|it| it.map(duration).unwrap_or_default().into()),
            );
            cells
        };
        let mut header = vec![if is_each { "Launch" } else { "Launches" }, "Kernel", "Result"];
        header.extend(has_rounding.then_some("Largest rounding"));
        header.extend(["Median time", "Least time"].iter().filter(|_| is_timed));
        document.table(header, groups.iter().map(row).collect());
    }

    /// The report as text or Markdown.
    pub fn to_document(&self) -> Document {
        let mut document = Document::new();
        self.problems().iter().for_each(|(finding, _)| document.finding(finding));
        self.findings().for_each(|finding| document.finding(finding));
        document.fields(self.devices());
        self.add_table(&mut document);
        document.paragraph(self.totals());
        document
    }
}
