//! The `clscope` executable: arguments, child processes and output.
//!
//! It never loads a driver in its own process. See [`probe`].

// What only `doctor` and `run` read is gathered on every system.
#![cfg_attr(not(target_os = "linux"), allow(dead_code, unused_imports))]

mod arguments;
mod build;
mod commands;
#[cfg(target_os = "linux")]
mod doctor;
mod images;
mod man_pages;
mod messages;
mod os;
mod output;
mod parallel;
mod probe;
mod progress;
mod saved;
mod shell;
mod source;
mod verify;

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
    let verdict = match &words[..] {
        [_, marker, order] if marker == probe::CHILD_MARKER => probe::serve(order),
        [_, marker, task] if marker == verify::CHILD_MARKER => verify::serve(task),
        [_, marker, task] if marker == build::CHILD_MARKER => build::serve(task),
        [_, marker, date] if marker == man_pages::MARKER => {
            man_pages::write(&date.to_string_lossy())
        }
        _ => arguments::parse(words).run(),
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
