//! Keeps command-line arguments, which may hold a password, out of pages and Markdown.

use std::cmp::Reverse;
use std::ffi::OsString;

use clscope_host::shell;
use clscope_report::Document;

/// Shorter arguments, such as `5`, turn up in a program's output by chance.
const SHORTEST_SECRET: usize = 4;

/// The program of `command`, with a placeholder for any arguments.
pub(crate) fn without_arguments(command: &[OsString]) -> String {
    let program = command.first().map(shell::quote).unwrap_or_default();
    if command.len() > 1 { program + " ARGUMENTS" } else { program }
}

/// A line of a program's output, without what repeats an argument, a word of one, or the value in
/// `--password=VALUE`.
pub(crate) fn hide_arguments(line: &str, arguments: &[OsString]) -> String {
    let arguments: Vec<_> = arguments.iter().map(|argument| argument.to_string_lossy()).collect();
    let parts = arguments.iter().flat_map(|argument| {
        let value = argument.split_once('=').map(|(_, value)| value);
        let words = argument.split(['=', ' ', '\n', '\'', '"']);
        [&**argument].into_iter().chain(value).chain(words)
    });
    let mut parts: Vec<_> = parts.filter(|part| part.len() >= SHORTEST_SECRET).collect();
    parts.sort_by_key(|part| Reverse(part.len()));
    parts.iter().fold(line.to_owned(), |line, part| line.replace(part, "…"))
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
