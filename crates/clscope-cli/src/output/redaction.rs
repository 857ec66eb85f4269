//! Keeps command-line arguments, which may hold a password, out of pages, Markdown and SARIF.

use std::cmp::Reverse;
use std::ffi::OsString;

use clscope_host::shell;
use clscope_report::{Document, Finding};

/// Shorter arguments, such as `5`, turn up inside other words by chance.
const SHORTEST_INSIDE_WORD: usize = 4;

/// The program of `command`, with a placeholder for any arguments.
pub(crate) fn without_arguments(command: &[OsString]) -> String {
    let program = command.first().map(shell::quote).unwrap_or_default();
    if command.len() > 1 { program + " ARGUMENTS" } else { program }
}

/// A line of a program's output, without what repeats an argument, a word of one, or the value in
/// `--password=VALUE` or `-pVALUE`.
pub(crate) fn hide_arguments(line: &str, arguments: &[OsString]) -> String {
    let arguments: Vec<_> = arguments.iter().map(|argument| argument.to_string_lossy()).collect();
    let parts = arguments.iter().flat_map(|argument| {
        let value = argument.split_once('=').map(|(_, value)| value);
        // As in `-pSECRET`.
        let attached = argument.strip_prefix('-').and_then(|rest| rest.get(1..));
        let words = argument.split(['=', ' ', '\n', '\'', '"']);
        let words = words.filter(|word| word.len() >= SHORTEST_INSIDE_WORD);
        [&**argument].into_iter().chain(value).chain(attached).chain(words)
    });
    let mut parts: Vec<_> = parts.filter(|part| !part.trim().is_empty()).collect();
    parts.sort_by_key(|part| Reverse(part.len()));
    parts.iter().fold(line.to_owned(), |line, part| hide(&line, part))
}

fn hide(line: &str, part: &str) -> String {
    let (mut hidden, mut end) = (String::new(), 0);
    for (at, _) in line.match_indices(part) {
        let is_inside_word = line[..at].ends_with(char::is_alphanumeric)
            || line[at + part.len()..].starts_with(char::is_alphanumeric);
        if part.len() >= SHORTEST_INSIDE_WORD || !is_inside_word {
            hidden.extend([&line[end..at], "…"]);
            end = at + part.len();
        }
    }
    hidden + &line[end..]
}

/// Hides the values of build options where an error quotes them.
pub(crate) fn hide_build_options(mut document: Document, options: &str) -> Document {
    stand_ins(options).for_each(|(secret, stand_in)| document.replace(secret, &stand_in));
    document
}

/// The same in findings.
pub(crate) fn hide_build_options_in(findings: &mut [Finding], options: &str) {
    for Finding { message, diagnostics, .. } in findings {
        for text in diagnostics.iter_mut().chain([message]) {
            stand_ins(options)
                .for_each(|(secret, stand_in)| *text = text.replace(secret, &stand_in));
        }
    }
}

/// What to replace, and with what. OpenCL's own values, such as that of `-cl-std`, stay.
fn stand_ins(options: &str) -> impl Iterator<Item = (&str, String)> {
    let words = options.split_whitespace().filter(|word| !word.starts_with("-cl-"));
    let named = words.filter_map(|word| Some((word, word.split_once('=')?.0)));
    // A value in quotes may go on for several words.
    named.filter(|(_, name)| !name.is_empty()).flat_map(move |(word, name)| {
        [(options, "OPTIONS".to_owned()), (word, format!("{name}=…"))]
    })
}
