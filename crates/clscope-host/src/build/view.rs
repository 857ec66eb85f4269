//! Builds as text, Markdown and JSON.

use clscope_report::Document;
use clscope_report::document::{Span, Terminal, Tone};
use clscope_snapshot::views;
use clscope_spec::text::{self, counted};
use serde_json::{Value as Json, json};

use super::report::{Kernel, Slots, Status};
use super::{Build, Builds};

const VERSION: u32 = 1;
const UNKNOWN: &str = "unknown";

impl Builds<'_> {
    /// Diagnostics stand outside the document, to keep their colours and their first column.
    pub fn to_text(&self, terminal: Terminal) -> String {
        let text_of = |add: &dyn Fn(&mut Document)| {
            let mut document = Document::new();
            add(&mut document);
            document.to_text(terminal).trim_end().to_owned()
        };
        let mut parts = Vec::new();
        for build in &self.builds {
            let report = &build.report;
            parts.push(text_of(&|document| build.add_outcome(document)));
            parts.push(if terminal.colour { &report.coloured } else { &report.rendered }.clone());
        }
        parts.push(text_of(&|document| views::add_failures(document, self.snapshot)));
        parts.retain(|part| !part.is_empty());
        parts.iter().map(|part| format!("{part}\n")).collect::<Vec<_>>().join("\n")
    }

    /// For Markdown or a page.
    pub fn to_document(&self) -> Document {
        let mut document = Document::new();
        for build in &self.builds {
            build.add_outcome(&mut document);
            if !build.report.rendered.is_empty() {
                document.verbatim(&build.report.rendered);
            }
        }
        views::add_failures(&mut document, self.snapshot);
        document
    }

    /// For programs.
    pub fn to_json(&self) -> Json {
        json!({
            "format": "clscope-build",
            "version": VERSION,
            "options": self.settings.options,
            "images": self.settings.images,
            "builds": self.builds.iter().map(Build::to_json).collect::<Vec<_>>(),
            "failures": self.snapshot.failures,
        })
    }
}

impl Build<'_> {
    fn add_outcome(&self, document: &mut Document) {
        let (file, device) = (self.file.display(), self.device);
        document.title(format!("{file} on {device}: {}", device.name()));
        document.paragraph(self.summary());
        if self.report.status == Status::TimedOut {
            document.paragraph("If the compiler is only slow, raise --timeout.");
        }
        let saved = [
            ("Binary", &self.saved_binary),
            ("Log", &self.saved_log),
            ("Lowered source", &self.saved_source),
        ];
        let saved = saved.iter().filter_map(|(label, path)| Some((label, path.as_ref()?)));
        let saved: Vec<_> =
            saved.map(|(label, path)| (label, path.display().to_string())).collect();
        if !saved.is_empty() {
            document.fields(saved);
        }
        for kernel in &self.report.kernels {
            document.heading(format!("kernel {}", kernel.name));
            document.fields(kernel.fields());
        }
    }

    fn summary(&self) -> Span {
        let report = &self.report;
        if let Some(message) = &report.message {
            return Tone::Bad.of(format!("Not built: {message}"));
        }
        let built = format!("Built {}", counted(report.kernels.len(), "kernel"));
        match report.diagnostics.iter().filter(|it| it.severity == "warning").count() {
            0 => Tone::Good.of(built),
            warnings => Tone::Warning.of(format!("{built}, with {}", counted(warnings, "warning"))),
        }
    }

    fn to_json(&self) -> Json {
        let report = &self.report;
        json!({
            "file": self.file.to_string_lossy(),
            "device": {"index": self.device.to_string(), "name": self.device.name()},
            "status": report.status,
            "message": report.message,
            "diagnostics": report.diagnostics,
            "rendered": report.rendered,
            "log": report.log,
            "kernels": report.kernels,
            "binary_file": self.saved_binary.as_ref().map(|path| path.to_string_lossy()),
            "lowered_file": self.saved_source.as_ref().map(|path| path.to_string_lossy()),
            "log_file": self.saved_log.as_ref().map(|path| path.to_string_lossy()),
        })
    }
}

impl Kernel {
    fn fields(&self) -> Vec<(String, String)> {
        let known = |value: Option<String>| value.unwrap_or_else(|| UNKNOWN.into());
        let number = |value: Option<usize>| Some(known(value.map(|number| number.to_string())));
        let arguments = self.arguments.iter().enumerate().map(|(index, argument)| {
            (format!("Argument {index}"), known(argument.declaration.clone()))
        });
        let slots = self.slots.iter().map(|slots| {
            let Slots { image, type_name, argument, .. } = slots;
            let held = "width, height, depth or layers, pitches, channel order, data type";
            (format!("Slots of {image}"), format!("argument {argument}, for {type_name}: {held}"))
        });
        let limits = [
            ("Largest work-group", number(self.work_group_size)),
            (
                "Required work-group",
                self.required_work_group_size.map(|[x, y, z]| format!("{x}x{y}x{z}")),
            ),
            ("Preferred multiple", number(self.preferred_work_group_multiple)),
            ("Local memory", Some(known(self.local_memory.map(text::bytes)))),
            ("Private memory", Some(known(self.private_memory.map(text::bytes)))),
        ];
        let limits = limits.into_iter().filter_map(|(label, value)| Some((label.into(), value?)));
        arguments.chain(slots).chain(limits).collect()
    }
}
