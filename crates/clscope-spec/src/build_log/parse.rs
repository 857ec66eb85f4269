//! Reads the forms of build log that drivers write.

use std::collections::HashSet;
use std::iter::Peekable;
use std::mem;

use super::{Diagnostic, Severity, SourceLocation};

const SEVERITIES: [(&str, Severity); 6] = [
    ("fatal error", Severity::Error),
    ("catastrophic error", Severity::Error),
    ("LLVM error", Severity::Error),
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

/// How lines begin that say where a linker's or a back end's error arose.
const DETAILS: [&str; 3] = [">>> ", "in kernel: ", "in function: "];

/// A log, sorted into what is understood and what is not.
pub(super) struct Log<'a> {
    pub(super) diagnostics: Vec<Diagnostic>,
    /// The lines of no known form.
    pub(super) other_lines: Vec<&'a str>,
}

/// The diagnostics in `log`, each once. The name that the driver made up for the program's source
/// becomes `source_name`. Lines of no known form are left out.
pub fn parse(log: &str, source_name: &str) -> Vec<Diagnostic> {
    read(log, source_name).diagnostics
}

pub(super) fn read<'a>(log: &'a str, source_name: &str) -> Log<'a> {
    let parser = Parser { source_name };
    let (mut diagnostics, mut other_lines) = (Vec::<Diagnostic>::new(), Vec::new());
    let mut includes = Vec::new();
    let mut lines = log.lines().map(str::trim_end).peekable();
    while let Some(line) = lines.next() {
        let includer = line.strip_prefix("In file included from ");
        if let Some(place) = includer.and_then(|it| parser.location(it.trim_end_matches(':'))) {
            includes.push(place);
        } else if let Some(mut found) = parser.with_quote(line, &mut lines) {
            found.included_from = mem::take(&mut includes);
            match diagnostics.last_mut() {
                Some(last) if found.severity == Severity::Note => last.notes.push(found),
                Some(last) => {
                    inherit_includes(&mut found, last);
                    diagnostics.push(found);
                }
                None => diagnostics.push(found),
            }
        } else if let Some(last) = diagnostics.last_mut()
            && DETAILS.iter().any(|start| line.starts_with(start))
        {
            let note = diagnostic(Severity::Note, line.trim_start_matches('>'), None);
            if last.notes.last() != Some(&note) {
                last.notes.push(note);
            }
        } else if !is_progress(line) {
            other_lines.push(line);
        }
    }
    // PoCL reports a warning once from preprocessing and again from compiling.
    let mut seen = HashSet::new();
    diagnostics.retain(|found| seen.insert(Diagnostic { quote: String::new(), ..found.clone() }));
    Log { diagnostics, other_lines }
}

/// Whether a line only tells how far the build came, or counts its diagnostics.
fn is_progress(line: &str) -> bool {
    const WHOLE: [&str; 5] = [
        "",
        "Error(s) while linking:",
        "Error executing LLVM compilation action.",
        "Frontend phase failed compilation.",
        "Failed to build device program",
    ];
    let is_step = |step| {
        line.strip_prefix(step).is_some_and(|it| [" started", " done", " failed"].contains(&it))
    };
    let is_count = line.starts_with(|c: char| c.is_ascii_digit())
        && (line.ends_with(" generated.") || line.contains(" detected in the compilation of "));
    WHOLE.contains(&line)
        || ["Compilation", "Linking", "Device build"].into_iter().any(is_step)
        || is_count
        || line.starts_with("Device ") && line.ends_with(" failed to build the program")
        || line.starts_with("remark: ")
        || line.starts_with("ptxas info")
}

/// The source that a compiler quotes under a diagnostic, which could pass for another diagnostic.
fn take_quote<'a>(lines: &mut Peekable<impl Iterator<Item = &'a str> + Clone>) -> Vec<&'a str> {
    if lines.peek().is_some_and(|line| is_numbered_quote(line)) {
        return std::iter::from_fn(|| lines.next_if(|line| is_numbered_quote(line))).collect();
    }
    let mut ahead = lines.clone().skip(1);
    if !ahead.next().is_some_and(is_caret) {
        return Vec::new();
    }
    // Clang writes the text that it suggests under the caret.
    let has_suggestion = ahead.next().is_some_and(|line| line.starts_with(' '));
    lines.take(2 + usize::from(has_suggestion)).collect()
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
    /// The diagnostic that starts at `line`, with those of the following `lines` that belong to it.
    fn with_quote<'a>(
        &self,
        line: &str,
        lines: &mut Peekable<impl Iterator<Item = &'a str> + Clone>,
    ) -> Option<Diagnostic> {
        let Some(mut found) = self.edg(line) else {
            let mut found = self.diagnostic(line)?;
            if found.location.is_some() {
                found.quote = take_quote(lines).join("\n");
            }
            return Some(found);
        };
        // EDG wraps its message, and indents its quote by two columns.
        while lines.clone().nth(1).is_none_or(|next| !is_caret(next))
            && let Some(more) = lines.next_if(|next| next.starts_with(' ') && !is_caret(next))
        {
            found.message = format!("{} {}", found.message, more.trim()).trim().to_owned();
        }
        let quote = take_quote(lines);
        if let (Some(place), Some(caret)) = (&mut found.location, quote.get(1)) {
            place.column = caret.find('^').filter(|at| *at >= 2).map(|at| at - 1);
        }
        Some(Diagnostic { quote: quote.join("\n"), ..found })
    }

    /// `"FILE", line 3: error: message`, from the EDG front end of AMD's older drivers.
    fn edg(&self, line: &str) -> Option<Diagnostic> {
        let (file, rest) = line.strip_prefix('"')?.split_once("\", line ")?;
        let (number, rest) = rest.split_once(": ")?;
        let (head, message) = rest.split_once(':')?;
        let severity = severity(head.split(" #").next()?)?;
        Some(diagnostic(severity, message, Some(self.location(&format!("{file}:{number}"))?)))
    }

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
            // PoCL defines each built-in function as a macro, so that note would be on every call.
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
    // `ld.lld: error: message`, and the same from any other tool.
    if let Some((tool, rest)) = line.split_once(": ")
        && let Some((severity, message)) = strip_severity(rest)
    {
        let is_name = !tool.contains([' ', '(']);
        return Some(diagnostic(severity, if is_name { message } else { line }, None));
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
    const NAMES: [&str; 7] = [
        "input.cl",
        "<kernel>",
        "<source>",
        "<stdin>",
        "<program source>",
        "program_source",
        "BC-src-code",
    ];
    let base = file.rsplit(['/', '\\']).next().unwrap_or(file);
    let is_temporary = |prefix| base.starts_with(prefix) && base.ends_with(".cl");
    let is_amd_temporary = is_temporary("OCL")
        && (base[3..].starts_with(|c: char| c.is_ascii_digit())
            || base.ends_with(".tmp.cl")
            || file.strip_prefix("/tmp/") == Some(base));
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
    Diagnostic {
        severity,
        message,
        location,
        included_from: Vec::new(),
        notes: Vec::new(),
        quote: String::new(),
    }
}

fn strip_severity(text: &str) -> Option<(Severity, &str)> {
    let (word, rest) = text.split_once(": ")?;
    Some((severity(word)?, rest))
}

fn severity(word: &str) -> Option<Severity> {
    let known = SEVERITIES.iter().find(|(name, _)| name.eq_ignore_ascii_case(word));
    known.map(|&(_, severity)| severity)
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
