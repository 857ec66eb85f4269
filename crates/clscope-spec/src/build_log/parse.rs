//! Reads the forms of build log that drivers write.

use std::collections::HashSet;
use std::mem;

use super::{Diagnostic, Severity, SourceLocation};

const SEVERITIES: [(&str, Severity); 4] = [
    ("fatal error", Severity::Error),
    ("error", Severity::Error),
    ("warning", Severity::Warning),
    ("note", Severity::Note),
];

/// How errors that have no place in the source begin: PoCL's, Intel's and NVIDIA's.
const PLAIN_ERRORS: [&str; 5] = [
    "Cannot find symbol ",
    "Invalid build option: ",
    "JIT session error: ",
    "Unrecognized build options: ",
    "Error in processing command line: ",
];

/// The diagnostics in `log`, each once. The name that the driver made up for the program's source
/// becomes `source_name`. Lines of no known form are left out.
pub fn parse(log: &str, source_name: &str) -> Vec<Diagnostic> {
    let parser = Parser { source_name };
    let mut diagnostics: Vec<Diagnostic> = Vec::new();
    let mut includes = Vec::new();
    let mut lines = log.lines().map(str::trim_end).peekable();
    while let Some(line) = lines.next() {
        // Clang quotes the source above a caret, and that text could pass for a diagnostic.
        if is_numbered_quote(line) || lines.peek().is_some_and(|next| is_caret(next)) {
            continue;
        }
        if let Some(place) = line.strip_prefix("In file included from ") {
            includes.extend(parser.location(place.trim_end_matches(':')));
        } else if let Some(mut diagnostic) = parser.diagnostic(line) {
            diagnostic.included_from = mem::take(&mut includes);
            match diagnostics.last_mut() {
                Some(last) if diagnostic.severity == Severity::Note => last.notes.push(diagnostic),
                Some(last) => {
                    inherit_includes(&mut diagnostic, last);
                    diagnostics.push(diagnostic);
                }
                None => diagnostics.push(diagnostic),
            }
        }
    }
    // PoCL reports a warning once from preprocessing and again from compiling.
    let mut seen = HashSet::new();
    diagnostics.retain(|diagnostic| seen.insert(diagnostic.clone()));
    diagnostics
}

/// Clang prints the chain of includes only when it changes.
fn inherit_includes(diagnostic: &mut Diagnostic, previous: &Diagnostic) {
    if let (Some(here), Some(before)) = (&diagnostic.location, &previous.location)
        && here.file == before.file
        && diagnostic.included_from.is_empty()
    {
        diagnostic.included_from.clone_from(&previous.included_from);
    }
}

struct Parser<'a> {
    source_name: &'a str,
}

impl Parser<'_> {
    fn diagnostic(&self, line: &str) -> Option<Diagnostic> {
        self.severity_first(line).or_else(|| self.place_first(line)).or_else(|| placeless(line))
    }

    /// PoCL's `error: FILE:3:7 <Spelling=FILE:1:21>: message`, and anyone's `error: message`.
    fn severity_first(&self, line: &str) -> Option<Diagnostic> {
        let (severity, rest) = strip_severity(line)?;
        let placed = splits(rest).find_map(|(place, message)| {
            let (place, spelling) = match place.split_once(" <Spelling=") {
                Some((place, spelling)) => (place, spelling.strip_suffix('>')),
                None => (place, None),
            };
            let mut found = diagnostic(severity, message, Some(self.location(place)?));
            // PoCL defines each built-in function as a macro, which is no news to anyone.
            let spelling = spelling.filter(|place| !place.contains("/pocl/include/"));
            if let Some(place) = spelling.and_then(|place| self.location(place)) {
                found.notes.push(diagnostic(Severity::Note, "expanded from a macro", Some(place)));
            }
            Some(found)
        });
        placed.or_else(|| Some(diagnostic(severity, rest.trim_start_matches([':', ' ']), None)))
    }

    /// Clang's `FILE:3:7: error: message`, which Intel, rusticl, NVIDIA, AMD and Apple pass on.
    fn place_first(&self, line: &str) -> Option<Diagnostic> {
        splits(line).find_map(|(place, rest)| {
            let (severity, message) = strip_severity(rest)?;
            Some(diagnostic(severity, message, Some(self.location(place)?)))
        })
    }

    /// `FILE:LINE` or `FILE:LINE:COLUMN`, read from the right because a path may hold colons.
    fn location(&self, place: &str) -> Option<SourceLocation> {
        let (rest, last) = split_number(place)?;
        let (file, line, column) = match split_number(rest) {
            Some((file, line)) => (file, line, Some(last)),
            None => (rest, last, None),
        };
        let file = if is_made_up(file) { self.source_name } else { file };
        Some(SourceLocation { file: file.to_owned(), line, column })
    }
}

/// Linkers' and assemblers' messages.
fn placeless(line: &str) -> Option<Diagnostic> {
    if PLAIN_ERRORS.iter().any(|start| line.starts_with(start)) {
        return Some(diagnostic(Severity::Error, line, None));
    }
    // rusticl's SPIR-V linker: `(file=input,line=0,column=0,index=0): message`.
    if line.starts_with("(file=") {
        return Some(diagnostic(Severity::Error, line.split_once("): ")?.1, None));
    }
    // NVIDIA: `ptxas fatal   : message`, or `ptxas application ptx input, line 9; error   : message`.
    let (head, message) = line.strip_prefix("ptxas ")?.split_once(": ")?;
    let severity = match head.split_whitespace().next_back()? {
        "error" | "fatal" => Severity::Error,
        "warning" => Severity::Warning,
        _ => return None,
    };
    Some(diagnostic(severity, message, None))
}

/// Whether a driver invented this name for the source that it was handed.
fn is_made_up(file: &str) -> bool {
    const NAMES: [&str; 6] =
        ["input.cl", "<kernel>", "<source>", "<stdin>", "<program source>", "program_source"];
    let base = file.rsplit(['/', '\\']).next().unwrap_or(file);
    let is_temporary = |prefix| base.starts_with(prefix) && base.ends_with(".cl");
    let is_amd_temporary =
        is_temporary("OCL") && base[3..].starts_with(|c: char| c.is_ascii_digit());
    // Intel numbers its programs, and old NVIDIA drivers give no name at all.
    let is_number = file.bytes().all(|byte| byte.is_ascii_digit());
    NAMES.contains(&file)
        || is_number
        || is_temporary("tempfile")
        || is_amd_temporary
        || base == "CompileSource"
}

fn diagnostic(severity: Severity, message: &str, location: Option<SourceLocation>) -> Diagnostic {
    let message = message.trim().to_owned();
    Diagnostic { severity, message, location, included_from: Vec::new(), notes: Vec::new() }
}

fn strip_severity(text: &str) -> Option<(Severity, &str)> {
    let (word, rest) = text.split_once(": ")?;
    let &(_, severity) = SEVERITIES.iter().find(|(name, _)| name.eq_ignore_ascii_case(word))?;
    Some((severity, rest))
}

/// Each way to cut `text` at a colon and a space, leftmost first.
fn splits(text: &str) -> impl Iterator<Item = (&str, &str)> {
    text.match_indices(": ").map(|(at, separator)| (&text[..at], &text[at + separator.len()..]))
}

fn split_number(text: &str) -> Option<(&str, usize)> {
    let (rest, number) = text.rsplit_once(':')?;
    Some((rest, number.parse().ok()?))
}

fn is_caret(line: &str) -> bool {
    line.contains('^') && line.chars().all(|c| matches!(c, ' ' | '\t' | '^' | '~'))
}

fn is_numbered_quote(line: &str) -> bool {
    line.trim_start_matches(|c: char| c == ' ' || c.is_ascii_digit()).starts_with('|')
}
