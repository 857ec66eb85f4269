//! The `clscope` executable: arguments and printing.

// Some of the arguments and outputs serve only `doctor` and `run`.
#![cfg_attr(not(target_os = "linux"), allow(dead_code, unused_imports))]

mod arguments;
mod commands;
mod launches;
mod man_pages;
mod messages;
mod output;
mod saved;
mod source;

use std::env;
use std::process::ExitCode;

/// The answer to the question that a command asks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Verdict {
    Yes,
    No,
}

impl From<bool> for Verdict {
    fn from(yes: bool) -> Self {
        if yes { Self::Yes } else { Self::No }
    }
}

fn main() -> ExitCode {
    let words: Vec<_> = env::args_os().collect();
    clscope_host::serve_if_worker(&words);
    clscope_capture::replay::serve_if_worker(&words);
    let verdict = match &words[..] {
        [_, marker, date] if marker == man_pages::MARKER => {
            man_pages::write(&date.to_string_lossy())
        }
        _ => arguments::parse(words).run(arguments::definition),
    };
    match verdict {
        Ok(Verdict::Yes) => ExitCode::SUCCESS,
        Ok(Verdict::No) => ExitCode::from(1),
        // Wrong usage, unreadable input or unwritable output.
        Err(error) => {
            messages::error(format_args!("{error:#}"));
            ExitCode::from(2)
        }
    }
}
