//! A verification for people and as JSON. `docs/schemas/verify.schema.json` describes the latter.

use std::collections::BTreeMap;

use super::suite::{Mismatch, Name, Topic};
use clscope_report::Document;
use clscope_report::document::{Span, Tone};
use clscope_report::page::{self, Page};
use clscope_snapshot::views;
use clscope_spec::info;
use clscope_spec::text::counted;
use maud::{Markup, html};
use serde::Serialize;
use serde_json::{Value as Json, json};

use super::findings::Problem;
use super::session::Status;
use super::{Verification, Verified, pictures};
use crate::images::ImagesMode;

#[derive(Clone, Copy, Default, Serialize)]
struct Counts {
    passed: usize,
    failed: usize,
    skipped: usize,
}

impl Verification<'_> {
    /// For a terminal or Markdown.
    pub fn to_document(&self) -> Document {
        let mut document = Document::new();
        for verified in &self.devices {
            document.title(views::device_title(verified.device));
            document.fields(verified.driver());
            document.fields(verified.tallies());
            document.paragraph(verified.verdict(self.settings.mode));
            verified.problems.iter().for_each(|problem| problem.add_to(&mut document));
        }
        views::add_failures(&mut document, self.snapshot);
        document
    }

    /// For a browser.
    pub fn to_page(&self) -> Page {
        let mut page = Page::new("OpenCL verification");
        page.lead(page::verdict(&self.verdict()));
        for verified in &self.devices {
            let mut driver = Document::new();
            driver.fields(verified.driver());
            let body = html! {
                (driver)
                p { (verified.verdict(self.settings.mode)) }
                (page::tiles(verified.tallies()))
                @for problem in &verified.problems { (problem.to_card()) }
            };
            page.section(views::device_title(verified.device), body);
        }
        let mut failures = Document::new();
        views::add_failures(&mut failures, self.snapshot);
        page.add(&failures);
        page
    }

    fn verdict(&self) -> Span {
        let failed = self.devices.iter().filter(|verified| !verified.has_passed()).count();
        match (failed, self.devices.len()) {
            (_, 0) => Tone::Bad.of("There is no device to check."),
            (0, 1) => Tone::Good.of("The device passed."),
            (0, all) => Tone::Good.of(format!("All {all} devices passed.")),
            (_, 1) => Tone::Bad.of("The device failed."),
            (_, all) => Tone::Bad.of(format!("{failed} of {all} devices failed.")),
        }
    }

    /// For programs.
    pub fn to_json(&self) -> Json {
        let findings = self.devices.iter().flat_map(|verified| {
            verified.problems.iter().map(|problem| problem.to_json(verified.device.to_string()))
        });
        json!({
            "format": "clscope-verify",
            "version": 1,
            "passed": self.has_passed() && !self.devices.is_empty(),
            "full": self.settings.full,
            "images": self.settings.mode.to_string(),
            "devices": self.devices.iter().map(Verified::to_json).collect::<Json>(),
            "findings": findings.collect::<Json>(),
            "failures": self.snapshot.failures,
        })
    }
}

impl Verified<'_> {
    fn topics(&self) -> BTreeMap<Topic, Counts> {
        let mut topics: BTreeMap<_, Counts> = BTreeMap::new();
        for (name, status) in &self.checks {
            let counts = topics.entry(name.topic).or_default();
            match status {
                Status::Passed => counts.passed += 1,
                Status::Skipped => counts.skipped += 1,
                Status::Failed(_) => counts.failed += 1,
            }
        }
        topics
    }

    fn driver(&self) -> [(&str, &str); 3] {
        let answer = |key| self.device.device.answers.text(key).unwrap_or("unknown");
        [
            ("Driver", self.device.platform.name()),
            ("Driver version", answer(info::device::DriverVersion)),
            ("OpenCL version", answer(info::device::Version)),
        ]
    }

    fn tallies(&self) -> impl Iterator<Item = (String, Span)> {
        self.topics().into_iter().map(|(topic, counts)| (topic.to_string(), counts.to_span()))
    }

    fn verdict(&self, mode: ImagesMode) -> Span {
        let checks = counted(self.checks.len(), "check");
        let under = if mode == ImagesMode::Native {
            String::new()
        } else {
            format!(" with --images {mode}")
        };
        let failed: usize = self.topics().values().map(|counts| counts.failed).sum();
        match failed {
            0 if self.has_passed() => Tone::Good.of(format!("Passed all {checks}{under}.")),
            0 => Tone::Bad.of(format!("Could not be checked{under}.")),
            _ => Tone::Bad.of(format!("Failed {failed} of {checks}{under}.")),
        }
    }

    fn to_json(&self) -> Json {
        let topics =
            self.topics().into_iter().map(|(topic, counts)| (topic.to_string(), json!(counts)));
        json!({
            "index": self.device.to_string(),
            "name": self.device.name(),
            "platform": self.device.platform.name(),
            "driver_version": self.device.device.answers.text(info::device::DriverVersion),
            "passed": self.has_passed(),
            "topics": topics.collect::<Json>(),
        })
    }
}

impl Counts {
    fn to_span(self) -> Span {
        let parts = [(self.failed, "failed"), (self.passed, "passed"), (self.skipped, "skipped")];
        let parts = parts.iter().filter(|(count, _)| *count > 0);
        let words: Vec<_> = parts.map(|(count, word)| format!("{count} {word}")).collect();
        let tone = match self {
            Self { failed: 1.., .. } => Tone::Bad,
            Self { skipped: 1.., .. } => Tone::Warning,
            _ => Tone::Good,
        };
        tone.of(words.join(", "))
    }
}

impl Problem {
    fn add_to(&self, document: &mut Document) {
        document.finding(&self.finding);
        self.add_evidence(document);
    }

    fn to_card(&self) -> Markup {
        let mut evidence = Document::new();
        self.add_evidence(&mut evidence);
        let picture = self.wrong.as_ref().and_then(|wrong| wrong.picture.as_ref());
        self.finding.to_card(html! {
            @if let Some(picture) = picture { (pictures::of(picture)) }
            (evidence)
        })
    }

    /// The wrong values, and what the driver printed.
    fn add_evidence(&self, document: &mut Document) {
        if let Some(wrong) = &self.wrong {
            let rows = wrong.mismatches.iter().map(row).collect();
            document.table(["Value", "Expected", "Actual"], rows);
        }
        if !self.output.is_empty() {
            document.verbatim(&self.output);
        }
    }

    fn to_json(&self, device: String) -> Json {
        let mut json = json!(self.finding);
        json["device"] = device.into();
        json["checks"] = self.checks.iter().map(check_to_json).collect();
        if let Some(mode) = self.cure {
            json["cure"] = mode.to_string().into();
        }
        if let Some(wrong) = &self.wrong {
            json["values"] = json!(wrong);
        }
        if !self.output.is_empty() {
            json["output"] = self.output.as_str().into();
        }
        json
    }
}

fn row(Mismatch { what, expected, actual }: &Mismatch) -> Vec<Span> {
    vec![what.as_str().into(), expected.as_str().into(), Tone::Bad.of(actual)]
}

fn check_to_json(Name { topic, image_type, format, case }: &Name) -> Json {
    json!({"topic": topic.to_string(), "image_type": image_type, "format": format, "case": case})
}
