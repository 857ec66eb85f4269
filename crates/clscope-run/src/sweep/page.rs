//! The results of a sweep as a page, with the source lines of each call whose failure went badly.

use std::cmp::Reverse;

use clscope_report::Severity;
use clscope_report::document::Tone;
use clscope_report::page::{self, Page};
use maud::{Markup, html};

use super::results::{FailureOutcome, Results, Row};
use crate::finding::Finding;
use crate::page::Sources;

impl Results {
    /// As a page. `command` stands at its top. The program's source files are read now.
    pub fn to_page(&self, command: &str) -> Page {
        let mut page = Page::new("OpenCL failure sweep");
        page.lead(crate::page::command_line(command));
        let tone = match (self.has_faults(), self.rows.len() < self.planned) {
            (true, _) => Tone::Bad,
            (false, true) => Tone::Warning,
            (false, false) => Tone::Good,
        };
        page.lead(page::verdict(&tone.of(self.totals())));
        page.lead(crate::page::device_table(&self.devices));
        if !self.rows.is_empty() {
            page.section("Outcomes", self.table());
        }
        if self.has_faults() {
            let mut faults: Vec<_> = self.rows.iter().filter(|row| row.is_fault()).collect();
            faults.sort_by_key(|row| Reverse(row.outcome));
            let mut sources = Sources::default();
            page.section("Faults", html! { @for row in faults { (card(row, &mut sources)) } });
        }
        page
    }
}

fn card<'a>(row: &'a Row, sources: &mut Sources<'a>) -> Markup {
    let is_news = |finding: &&Finding| {
        finding.severity != Severity::Note && !finding.injected && finding.message != row.detail
    };
    let news = row.findings.iter().filter(is_news);
    let severity =
        if row.outcome == FailureOutcome::Leaked { Severity::Warning } else { Severity::Error };
    let finding = Finding::new(row.outcome.name(), &row.detail)
        .severity(severity)
        .title(format!("{}: {}", row.call, row.outcome))
        .notes(news.map(|finding| format!("{}: {}", finding.title, finding.message)));
    let excerpt = row.location.as_ref().and_then(|location| sources.excerpt(location));
    Finding { location: row.location.clone(), stack: row.stack.clone(), ..finding }.to_card(html! {
        (excerpt.unwrap_or_default())
        @if !row.output.is_empty() {
            p.hint { "Only this run printed:" }
            (page::lines(&row.output.join("\n")))
        }
        p.hint { "To repeat it:" }
        (page::lines(&row.command))
    })
}
