//! Keeps command-line arguments, which may hold a password, out of pages and Markdown.

use std::cmp::Reverse;
use std::ffi::OsString;

use clscope_host::shell;
use clscope_report::Document;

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

/// Hides the values of build options where an error quotes them, but not OpenCL's own, such as
/// that of `-cl-std`.
pub(crate) fn hide_build_options(mut document: Document, options: &str) -> Document {
    for word in options.split_whitespace().filter(|word| !word.starts_with("-cl-")) {
        if let Some((name, _)) = word.split_once('=').filter(|(name, _)| !name.is_empty()) {
            // A value in quotes may go on for several words.
            document.replace(options, "OPTIONS");
            document.replace(word, &format!("{name}=…"));
        }
    }
    document
}
