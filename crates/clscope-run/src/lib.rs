//! The supervisor behind `clscope run`. Internal to clscope: nothing here is a stable interface.
//!
//! It starts a program with the interposer inside it (`program`), reads what the interposer
//! records (`rings`), and keeps a `model` of each process's objects. Each feature of the command,
//! such as `checks` or `log`, is an `Observer` of those calls. While a thread is stopped for it,
//! an observer can ask that thread's driver anything (`driver`).

#![cfg(all(target_os = "linux", target_env = "gnu", target_pointer_width = "64"))]

mod breakpoints;
mod call;
mod capture;
mod checks;
mod comparison;
mod crashes;
mod devices;
mod dispatcher;
mod driver;
mod dump;
mod emulation;
mod ending;
mod error;
mod experiment;
mod export;
mod failing;
mod files;
mod finding;
mod finding_log;
mod front_end;
mod guard;
mod image;
mod images;
mod inbox;
mod interim;
mod launches;
mod log;
mod model;
mod next_step;
mod observer;
mod options;
mod ordering;
mod page;
mod place;
mod policy;
mod profile;
mod program;
mod programs;
mod report;
mod rings;
mod sanitize;
mod saved;
mod session;
mod summary;
mod sweep;
mod symbols;
mod timeline;
mod timing;
mod transcript;
mod unseen;

use crate::finding::Findings;
use crate::program::{Folder, Program, Signals};
use crate::session::Session;
use crate::symbols::Symbols;

pub use capture::CaptureOptions;
pub use clscope_protocol::images::Images;
pub use comparison::RunComparison;
pub use emulation::{EmulatedDevices, EmulationRequest};
pub use error::Error;
pub use experiment::{Experiment, SourcesError};
pub use failing::{FailRule, Target};
pub use interim::InterimReports;
pub use options::Options;
pub use policy::{AllowRule, DenyRule, Policy};
pub use program::end_like;
pub use report::Report;
pub use sanitize::{Check, SanitizeOptions};
pub use saved::ReadError;
pub use session::Finished;
pub use sweep::{Plan, Results, Sweep, Swept};
pub use timing::{TraceFile, TraceFormat};

/// Runs a program to its end. Findings go to standard error as they are made.
///
/// The process must have no other thread yet, since this takes over its signals.
pub fn run(mut options: Options, interim: Option<InterimReports>) -> Result<Finished, Error> {
    let mut signals = Signals::take_over()?;
    let (invocation, symbols) = (options.invocation(), Symbols::new(options.is_for_replay()));
    let observers = options.take_observers(None)?;
    let settings = observer::settings(&observers);
    let folder = Folder::create(&settings)?;
    let mut program = Program::start(&invocation, &folder, &mut signals, None)?;
    program.limit_time(options.time_limit);
    let findings = Findings::shown(options.short).under(options.policy);
    let mut session =
        Session::new(folder, settings, observers, symbols, findings).reporting_to(interim);
    let status = session.supervise(&mut program)?;
    Ok(session.finish(&program, status))
}
