//! What goes to standard error: everything but results.

use std::fmt::Display;
use std::io::Write;

use clscope_report::document::Tone;
use clscope_spec::text::{printable, printable_lines};

pub(crate) fn error(text: impl Display) {
    say(Tone::Bad, "error", text);
}

pub(crate) fn warning(text: impl Display) {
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
