//! Shows diagnostics at their source lines, as rustc does.

use annotate_snippets::{AnnotationKind, Group, Level, Origin, Renderer, Snippet};

use super::parse::read;
use super::{Diagnostic, Severity, Sources};
use crate::text::{counted, printable, printable_lines};

/// A call to an overloaded built-in function can get a note for each of dozens of candidates.
const CANDIDATES_SHOWN: usize = 3;

/// How to draw diagnostics.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Style {
    /// Without colours.
    Plain,
    /// With ANSI colours.
    Colored,
}

/// The `diagnostics` of `log` with their source lines, safe to print at a terminal.
///
/// When the build `failed`, any line may be the cause. So the lines of no known form follow, and
/// without an error among the diagnostics the result is the whole log.
pub fn render(
    log: &str,
    diagnostics: &[Diagnostic],
    failed: bool,
    sources: &Sources<'_>,
    style: Style,
) -> String {
    if failed && !diagnostics.iter().any(|diagnostic| diagnostic.severity == Severity::Error) {
        return printable_lines(log.trim_end()).into_owned();
    }
    let renderer = match style {
        Style::Plain => Renderer::plain(),
        Style::Colored => Renderer::styled(),
    };
    let draw = |diagnostic| renderer.render(&groups(diagnostic, sources));
    let mut parts: Vec<_> = diagnostics.iter().map(draw).collect();
    let other_lines = if failed { read(log, sources.name).other_lines } else { Vec::new() };
    if !other_lines.is_empty() {
        parts.push(format!("the log also says:\n{}", printable_lines(&other_lines.join("\n"))));
    }
    parts.join("\n\n")
}

fn groups(diagnostic: &Diagnostic, sources: &Sources<'_>) -> Vec<Group<'static>> {
    let mut main = group(diagnostic, sources);
    for place in diagnostic.included_from.iter().rev() {
        let note = format!("included from {}", printable(&place.to_string()));
        main = main.element(Level::NOTE.message(note));
    }
    let (mut elsewhere, mut candidates) = (Vec::new(), 0usize);
    for note in &diagnostic.notes {
        if note.message.starts_with("candidate") {
            candidates += 1;
            if candidates > CANDIDATES_SHOWN {
                continue;
            }
        }
        if note.location.is_none() || note.location == diagnostic.location {
            main = main.element(Level::NOTE.message(printable(&note.message).into_owned()));
        } else {
            elsewhere.push(group(note, sources));
        }
    }
    if let hidden @ 1.. = candidates.saturating_sub(CANDIDATES_SHOWN) {
        main = main
            .element(Level::NOTE.message(format!("the log has {}", counted(hidden, "more note"))));
    }
    [main].into_iter().chain(elsewhere).collect()
}

fn group(diagnostic: &Diagnostic, sources: &Sources<'_>) -> Group<'static> {
    let message = printable(&diagnostic.message).into_owned();
    let group = Group::with_title(match diagnostic.severity {
        Severity::Error => Level::ERROR.primary_title(message),
        Severity::Warning => Level::WARNING.primary_title(message),
        Severity::Note => Level::NOTE.secondary_title(message),
    });
    let Some(location) = &diagnostic.location else {
        return group;
    };
    let path = printable(&location.file).into_owned();
    match sources.excerpt(location) {
        Some(excerpt) => {
            let start = printable_lines(&excerpt.text[..excerpt.span.start]).len();
            let end = start + printable_lines(&excerpt.text[excerpt.span]).len();
            let line = printable_lines(&excerpt.text).into_owned();
            let snippet = Snippet::source(line).line_start(location.line);
            group.element(snippet.path(path).annotation(AnnotationKind::Primary.span(start..end)))
        }
        None => {
            let origin = Origin::path(path).line(location.line);
            let group = group.element(match location.column {
                Some(column) => origin.char_column(column),
                None => origin,
            });
            if diagnostic.quote.is_empty() || diagnostic.severity == Severity::Note {
                return group;
            }
            let quote = printable_lines(&diagnostic.quote).into_owned();
            group.element(Level::NOTE.no_name().message(quote))
        }
    }
}
