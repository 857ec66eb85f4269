//! The library's one error type, and raw statuses turned into it.

use std::borrow::Cow;
use std::fmt;
use std::io::{self, Write};
use std::panic::Location;

use clscope_spec::text::{listed, nearest, printable_lines};

use crate::{BuildLog, ErrorCode};

/// A result whose error is an [`Error`].
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why something failed, and which line of your code asked for it.
///
/// ```text
/// clEnqueueNDRangeKernel failed with CL_INVALID_WORK_GROUP_SIZE (-54)
///   --> src/main.rs:88
///    = kernel `blur`: global size 1080 in dimension 1 is not a multiple of local size 16
///    = help: round the global size up to 1088 and check bounds in the kernel
/// ```
///
/// `Debug` prints the same as `Display`, so an error that leaves `main` reads well.
#[derive(Clone)]
pub struct Error(Box<Details>);

#[derive(Clone)]
struct Details {
    kind: ErrorKind,
    call: Option<Cow<'static, str>>,
    code: Option<ErrorCode>,
    /// The whole message, or, for a failed call, what its name and code leave out.
    message: String,
    help: Option<String>,
    logs: Vec<BuildLog>,
    location: &'static Location<'static>,
}

/// The kinds of [`Error`] that a program may want to tell apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// There is no OpenCL library to open.
    NoLoader,
    /// The loader found no driver.
    NoPlatform,
    /// There are drivers, but no device, or none that fits the filter.
    NoDevice,
    /// A call returned an error code.
    Call,
    /// The loader, the platform or the device lacks the function or the property.
    Unsupported,
    /// A call succeeded, with an answer that cannot be right.
    BadAnswer,
    /// No property has this name, or it belongs to another kind of object.
    UnknownProperty,
    /// clscope refused what was asked before the driver saw it. The error's code is the one that
    /// the specification gives to the mistake.
    InvalidInput,
    /// A program did not compile, link or build. See [`Error::build_logs`].
    Build,
    /// A command that was waited for has ended with an error.
    Command,
    /// A source file cannot be used.
    File,
}

impl Error {
    /// What kind of failure this is.
    pub fn kind(&self) -> ErrorKind {
        self.0.kind
    }

    /// The OpenCL function that failed, if one was involved.
    pub fn call(&self) -> Option<&str> {
        self.0.call.as_deref()
    }

    /// The status that it returned, or the one that it would return for this mistake.
    pub fn code(&self) -> Option<ErrorCode> {
        self.0.code
    }

    /// The name of [`code`](Self::code), such as `CL_INVALID_VALUE`.
    pub fn name(&self) -> Option<&'static str> {
        self.0.code?.name()
    }

    /// The file and line that called into this library.
    pub fn location(&self) -> &'static Location<'static> {
        self.0.location
    }

    /// What went wrong, without the location, the help and the build logs.
    pub fn message(&self) -> String {
        let message = printable_lines(&self.0.message);
        match self.failed_call() {
            Some(call) if message.is_empty() => call,
            Some(call) => format!("{call}: {message}"),
            None => message.into_owned(),
        }
    }

    /// What would work instead, where that is known.
    pub fn help(&self) -> Option<&str> {
        self.0.help.as_deref()
    }

    /// For a failed build, the log of each device that it failed on.
    pub fn build_logs(&self) -> &[BuildLog] {
        &self.0.logs
    }

    #[cold]
    #[track_caller]
    pub(crate) fn new(kind: ErrorKind, message: impl ToString) -> Self {
        Self(Box::new(Details {
            kind,
            call: None,
            code: None,
            message: message.to_string(),
            help: None,
            logs: Vec::new(),
            location: Location::caller(),
        }))
    }

    /// The error for a mistake that is refused before the driver sees it.
    #[cold]
    #[track_caller]
    pub(crate) fn refused(code: ErrorCode, message: impl ToString) -> Self {
        Self::new(ErrorKind::InvalidInput, message).with_code(code)
    }

    /// The error for a `call` that is not made, because what it `needs` is missing.
    #[cold]
    #[track_caller]
    pub(crate) fn unsupported(call: &'static str, needs: impl fmt::Display) -> Self {
        Self::new(ErrorKind::Unsupported, format!("{call} needs {needs}")).in_call(call)
    }

    /// The error for a call that returned `status`. `cause` may be empty.
    #[cold]
    #[track_caller]
    pub(crate) fn failed(
        call: impl Into<Cow<'static, str>>,
        status: i32,
        cause: impl ToString,
    ) -> Self {
        Self::new(ErrorKind::Call, cause).in_call(call).with_code(status.into())
    }

    pub(crate) fn in_call(mut self, call: impl Into<Cow<'static, str>>) -> Self {
        self.0.call = Some(call.into());
        self
    }

    /// Adds the cause to a failed call. Other errors already have one.
    pub(crate) fn because(mut self, cause: impl ToString) -> Self {
        if self.0.kind == ErrorKind::Call {
            self.0.message = cause.to_string();
        }
        self
    }

    pub(crate) fn with_help(mut self, help: impl ToString) -> Self {
        self.0.help = Some(printable_lines(&help.to_string()).into_owned());
        self
    }

    /// Makes a failed call a failed build.
    pub(crate) fn with_logs(mut self, logs: Vec<BuildLog>) -> Self {
        if self.0.kind == ErrorKind::Call {
            (self.0.kind, self.0.logs) = (ErrorKind::Build, logs);
        }
        self
    }

    /// For a failed call, its name and code.
    fn failed_call(&self) -> Option<String> {
        let (call, code) = (self.call()?, self.code()?);
        matches!(self.kind(), ErrorKind::Call | ErrorKind::Build)
            .then(|| format!("{} failed with {code:#}", printable_lines(call)))
    }

    pub(crate) fn with_code(mut self, code: ErrorCode) -> Self {
        self.0.code = Some(code);
        self
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (file, line) = (self.location().file(), self.location().line());
        let message = printable_lines(&self.0.message);
        match self.failed_call() {
            Some(call) if message.is_empty() => write!(f, "{call}\n  --> {file}:{line}")?,
            Some(call) => write!(f, "{call}\n  --> {file}:{line}\n   = {message}")?,
            None => write!(f, "{message}\n  --> {file}:{line}")?,
        }
        if let Some(help) = self.help() {
            write!(f, "\n   = help: {help}")?;
        }
        // Devices of one platform mostly share a compiler, and its words.
        let mut shown = Vec::new();
        for log in self.build_logs() {
            let text = log.to_string();
            if !text.is_empty() && !shown.contains(&text) {
                let device = log.device().name().unwrap_or_default();
                write!(f, "\n\non {}:\n{text}", printable_lines(&device))?;
                shown.push(text);
            }
        }
        Ok(())
    }
}

impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl std::error::Error for Error {}

/// The `names` nearest to `wanted`, or else all of them, as advice.
pub(crate) fn suggestion(wanted: &str, names: &[impl AsRef<str>]) -> String {
    let names: Vec<_> = names.iter().map(AsRef::as_ref).collect();
    let quoted = |names: &[&str], word| listed(names.iter().map(|name| format!("`{name}`")), word);
    match nearest(wanted, names.iter().copied()).as_slice() {
        [] if names.is_empty() => "it has none".into(),
        [] => format!("it has {}", quoted(&names, "and")),
        near => format!("did you mean {}?", quoted(near, "or")),
    }
}

/// Turns the status that `call` returned, through any binding, into a result.
///
/// ```
/// assert!(clscope::check("clFinish", 0).is_ok());
///
/// let error = clscope::check("clEnqueueNDRangeKernel", -54).unwrap_err();
/// assert_eq!(error.name(), Some("CL_INVALID_WORK_GROUP_SIZE"));
/// assert_eq!(error.location().line(), line!() - 2);
/// ```
#[inline]
#[track_caller]
pub fn check(call: &str, status: i32) -> Result<()> {
    if status == 0 { Ok(()) } else { Err(Error::failed(call.to_owned(), status, "")) }
}

/// Like [`check`], but prints the error to standard error and exits with status 1.
#[inline]
#[track_caller]
pub fn check_or_exit(call: &str, status: i32) {
    if let Err(error) = check(call, status) {
        // The exit status tells of the failure even where the message cannot.
        let _ = writeln!(io::stderr(), "error: {error}");
        std::process::exit(1);
    }
}
