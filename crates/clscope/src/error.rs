//! The library's one error type, and raw statuses turned into it.

use std::borrow::Cow;
use std::fmt;
use std::io::{self, Write};
use std::panic::Location;

use clscope_spec::text::printable_lines;

use crate::ErrorCode;

/// A result whose error is an [`Error`].
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why something failed, and which line of your code asked for it.
///
/// ```text
/// clFinish failed with CL_OUT_OF_RESOURCES (-5)
///   --> src/main.rs:12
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
    /// The whole story, or, for a failed call, what its name and code leave out.
    message: String,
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

    /// The status that it returned, if it returned one.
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

    /// What went wrong, without the [`location`](Self::location).
    pub fn message(&self) -> String {
        let Details { kind, call, code, message, .. } = &*self.0;
        let text = match (kind, call, code) {
            (ErrorKind::Call, Some(call), Some(code)) => {
                let separator = if message.is_empty() { "" } else { ": " };
                &format!("{call} failed with {code:#}{separator}{message}")
            }
            _ => message,
        };
        printable_lines(text).into_owned()
    }

    #[cold]
    #[track_caller]
    pub(crate) fn new(kind: ErrorKind, message: impl ToString) -> Self {
        let (message, location) = (message.to_string(), Location::caller());
        Self(Box::new(Details { kind, call: None, code: None, message, location }))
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

    pub(crate) fn with_code(mut self, code: ErrorCode) -> Self {
        self.0.code = Some(code);
        self
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let location = self.location();
        write!(f, "{}\n  --> {}:{}", self.message(), location.file(), location.line())
    }
}

impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl std::error::Error for Error {}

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
