//! Why a run could not take place.

use std::ffi::OsString;
use std::io;
use std::path::PathBuf;
use std::process::ExitStatus;

/// Why a run could not take place.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// There is nowhere to unpack the interposer.
    #[error("no folder can hold the interposer ({0}); set TMPDIR to one that can")]
    NoFolder(String),
    /// The interposer is not written for this processor.
    #[error("`run` needs an x86-64 or a 64-bit Arm processor")]
    Processor,
    /// The program could not be started.
    #[error("cannot run `{}`", program.display())]
    Start {
        /// Its name.
        program: OsString,
        /// The system's reason.
        source: io::Error,
    },
    /// Programs cannot be saved where they were to be.
    #[error("cannot write {}: {reason}", folder.display())]
    Dump {
        /// The folder.
        folder: PathBuf,
        /// The system's reason.
        reason: io::Error,
    },
    /// A program cannot be swept, for this reason.
    #[error("nothing to sweep: {0}")]
    NoSweep(String),
    /// A sweep cannot keep its standard input.
    #[error("cannot keep standard input for the later runs")]
    Input(#[source] io::Error),
    /// A signal has come before there was any result. This is the status to end with.
    #[error("interrupted")]
    Interrupted(ExitStatus),
    /// The system refused something that supervising needs.
    #[error("cannot supervise the program")]
    Supervise(#[from] io::Error),
}
