//! All that a run showed on its way, in one piece and with every note in full.

use clscope_report::Document;
use clscope_report::document::Terminal;

use crate::devices;
use crate::experiment::changes::Changes;
use crate::report::Report;

impl Report {
    /// For a terminal.
    pub fn to_text(&self, colour: bool) -> String {
        let mut totals = Document::new();
        self.add_totals(&mut totals);
        self.messages(colour) + &totals.to_text(Terminal { width: None, colour })
    }

    /// For Markdown.
    pub fn to_document(&self) -> Document {
        let mut document = Document::new();
        let messages = self.messages(false);
        if !messages.is_empty() {
            document.verbatim(messages.trim_end());
        }
        self.add_totals(&mut document);
        document
    }

    fn messages(&self, colour: bool) -> String {
        let mut text =
            self.emulation.as_ref().map(|summary| summary.text() + "\n").unwrap_or_default();
        for finding in &self.findings {
            let times = format!("this happened {} times", finding.count);
            let finding = finding.clone().notes(finding.is_repeated().then_some(times));
            text += &(finding.to_text(colour, None) + "\n\n");
        }
        text.extend(self.unused_rules());
        text
    }

    pub(crate) fn add_experiment(&self, document: &mut Document) {
        let sentences = self.experiment.iter().flat_map(Changes::sentences);
        sentences.for_each(|sentence| document.paragraph(sentence));
    }

    fn add_totals(&self, document: &mut Document) {
        self.add_experiment(document);
        self.add_profile(document);
        devices::add_table(document, &self.devices);
        document.paragraph(self.outcome());
    }
}
