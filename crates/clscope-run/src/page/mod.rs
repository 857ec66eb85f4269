//! The results of a run as a page: what `--report FILE.html` writes.

mod charts;
mod findings;
mod tables;

use std::cmp::Reverse;

use clscope_report::document::Tone;
use clscope_report::page::{self, Page};
use clscope_report::{Document, Severity};
use clscope_spec::text::{bytes, printable};
use maud::{Markup, Render, html};

pub(crate) use self::findings::Sources;
use crate::devices;
use crate::report::Device;
use crate::report::{Report, total};
use crate::timing::{duration, marked};

const TIMELINE_SCRIPT: &str = concat!(
    include_str!("timeline/events.js"),
    include_str!("timeline/draw.js"),
    include_str!("timeline/input.js"),
);

pub(crate) fn command_line(command: &str) -> Markup {
    html! { pre.command { (printable(command)) } }
}

pub(crate) fn device_table(devices: &[Device]) -> Document {
    let mut document = Document::new();
    devices::add_table(&mut document, devices);
    document
}

impl Report {
    /// As a page, with `command` at its top. The program's source files are read now.
    pub fn to_page(&self, command: &str) -> Page {
        self.page(Some(command))
    }

    /// As a page without source lines: the files that a saved report names may be any at all.
    pub fn to_page_as_saved(&self) -> Page {
        self.page(None)
    }

    fn page(&self, command: Option<&str>) -> Page {
        let mut page = Page::new("OpenCL run");
        if let Some(command) = command {
            page.lead(command_line(command));
        }
        page.lead(self.verdict());
        let mut setting = device_table(&self.devices);
        self.add_experiment(&mut setting);
        page.lead(setting);
        if self.is_attached() {
            page.lead(self.tiles());
        }
        if self.has_findings() {
            let mut all: Vec<_> = self.findings.iter().collect();
            all.sort_by_key(|finding| Reverse((finding.severity, finding.lost_ns)));
            page.section("Findings", findings::cards(&all, command.map(|_| Sources::default())));
        }
        let mut add = |title, body: Option<Markup>| body.map(|body| page.section(title, body));
        let timeline = self.timeline.as_ref().filter(|timeline| timeline.seen > 0);
        add(
            "Emulated devices",
            self.emulation.as_ref().map(|summary| summary.to_document().render()),
        );
        add("Injected failures", tables::injections(self));
        add("Allowed findings", tables::allowed(self));
        add("Devices", tables::devices(self));
        add("Kernels", tables::kernels(self, timeline.is_some()));
        add("Timeline", timeline.map(charts::timeline));
        add("Memory", timeline.and_then(charts::memory));
        add("Transfers", tables::transfers(self));
        add("Calls", tables::calls(self));
        add("Builds", tables::builds(self));
        add("Processes", tables::processes(self));
        if timeline.is_some() {
            page.script(TIMELINE_SCRIPT);
        }
        page
    }

    fn verdict(&self) -> Markup {
        let tone = match self.findings.iter().map(|finding| finding.severity).max() {
            Some(Severity::Error) => Tone::Bad,
            Some(Severity::Warning) => Tone::Warning,
            _ if self.exit != 0 || !self.is_attached() => Tone::Warning,
            _ => Tone::Good,
        };
        page::verdict(&tone.of(self.outcome()))
    }

    fn tiles(&self) -> Markup {
        let failed = total(self.calls.values().map(|calls| calls.errors));
        let launches = total(self.kernels.values().map(|kernel| kernel.launches));
        let times = self.kernels.values().filter_map(|kernel| kernel.times.as_ref());
        let in_kernels = times.map(|times| times.device_ns).reduce(u64::saturating_add);
        let is_estimate = self.profile.as_ref().is_some_and(|profile| profile.sample.is_some());
        let busy = self.profile.as_ref().and_then(|profile| {
            let shares = profile.devices.iter().filter_map(|it| it.busy_share(profile.run_ns));
            shares.reduce(|all, next| format!("{all}, {next}"))
        });
        let tiles = [
            ("Device busy", busy),
            ("Until the last event", self.timeline.as_ref().map(|it| duration(it.end(None)))),
            ("Failed calls", Some(failed.to_string())),
            ("Kernel launches", Some(launches.to_string())),
            ("Time in kernels", in_kernels.map(|ns| marked(duration(ns), is_estimate))),
            ("Peak device memory", self.profile.as_ref().map(|it| bytes(it.peak_memory_bytes))),
        ];
        page::tiles(tiles.into_iter().filter_map(|(label, value)| Some((label, value?))))
    }
}

#[cfg(test)]
mod tests {
    use crate::report::Report;

    /// No compiler allows such a name, but a binary may hold any.
    #[test]
    fn markup_in_a_kernels_name_stays_text() {
        let mut report = Report::default();
        report.kernels.entry("<blink>\x1b".into()).or_default().launches = 1;
        assert!(report.to_page("app").to_html().contains(r">&lt;blink&gt;\x1b</th>"));
    }
}
