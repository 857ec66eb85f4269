//! What goes to standard error: everything but results.
//!
//! Errors and warnings are also kept. A page or Markdown is read far from the terminal, so it
//! repeats them.

use std::fmt::Display;
use std::io::Write;
use std::sync::{Mutex, MutexGuard, PoisonError};

use clscope_report::document::Tone;
use clscope_spec::text::{printable, printable_lines};

static KEPT: Mutex<Vec<String>> = Mutex::new(Vec::new());

/// The errors and warnings so far.
pub(crate) fn kept() -> MutexGuard<'static, Vec<String>> {
    KEPT.lock().unwrap_or_else(PoisonError::into_inner)
}

/// For an error that the terminal gets only after the result.
pub(crate) fn keep(text: impl Display) {
    kept().push(text.to_string());
}

pub(crate) fn error(text: impl Display) {
    keep(&text);
    say(Tone::Bad, "error", text);
}

/// Fails with the last of `errors`, if there is one, and tells the others.
pub(crate) fn fail_with_all(errors: impl IntoIterator<Item = anyhow::Error>) -> anyhow::Result<()> {
    let mut errors = Vec::from_iter(errors);
    let last = errors.pop();
    errors.iter().for_each(|other| error(format_args!("{other:#}")));
    last.map_or(Ok(()), Err)
}

pub(crate) fn warning(text: impl Display) {
    keep(&text);
    say(Tone::Warning, "warning", text);
}

/// What to do next.
pub(crate) fn help(text: impl Display) {
    say(Tone::Strong, "help", text);
}

/// Passes on what drivers printed.
pub(crate) fn from_drivers(output: &str) {
    if !output.is_empty() {
        let _ = writeln!(anstream::stderr(), "{}", printable_lines(output.trim_end()));
    }
}

fn say(tone: Tone, label: &str, text: impl Display) {
    let style = tone.style();
    // There is nowhere left to tell of a failure to write here.
    let _ =
        writeln!(anstream::stderr(), "{style}{label}:{style:#} {}", printable(&text.to_string()));
}
