//! Something that `run`, `doctor` or `verify` has found.

use std::borrow::Cow;
use std::fmt;

use clscope_spec::ErrorCode;
use clscope_spec::function::Function;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::{Frame, KernelLocation, Location, stack};

/// How many callers of its place a finding's text names.
const MOST_CALLERS: usize = 3;

/// How much a [`Finding`] matters, least first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Severity {
    /// Worth knowing, and nothing is wrong.
    Note,
    /// Probably wrong.
    Warning,
    /// Wrong.
    Error,
}

/// One problem or observation.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Finding {
    /// The kind of finding, such as `uneven-work-groups`. Scripts rely on it, so it never changes.
    pub id: Cow<'static, str>,
    /// How much it matters.
    pub severity: Severity,
    /// How often it happened, or for a leak how many objects there are.
    pub count: u64,
    /// How much of `count` the user has been told of while the program ran.
    #[serde(skip)]
    pub count_when_shown: u64,
    /// The OpenCL function that was called.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[serde(serialize_with = "function_name", deserialize_with = "named_function")]
    pub call: Option<Function>,
    /// The error that the call returned.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[serde(serialize_with = "code_name", deserialize_with = "named_code")]
    pub code: Option<ErrorCode>,
    /// The call failed because of `--fail`.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub injected: bool,
    /// What happened. Where it is empty, the id is shown in its place.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub title: String,
    /// Why, with the values.
    pub message: String,
    /// Further facts, a sentence each.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub notes: Vec<String>,
    /// What to do, where that is known.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub fix: Option<String>,
    /// The fix is text to paste into a shell.
    #[serde(skip)]
    pub fix_is_script: bool,
    /// The first frame in the user's own code.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub location: Option<Location>,
    /// That frame and its callers.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub stack: Vec<Frame>,
    /// The frames between the call and that one, innermost first.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub binding_stack: Vec<Frame>,
    /// The place in a kernel.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub kernel_location: Option<Box<KernelLocation>>,
    /// The global id of the first work-item that it has happened to.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub work_item: Option<[u64; 3]>,
    /// Other places that have a part in it.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub related: Vec<Related>,
    /// The size of what has leaked. Only leaks have it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub bytes: Option<u64>,
    /// The kind of object that has leaked, such as `buffer`. Only leaks have it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub object: Option<Box<str>>,
    /// The time that the run has lost to it. Only advice has it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub lost_ns: Option<u64>,
    /// The compiler's diagnostics, with their source lines.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub diagnostics: Option<String>,
    /// An emulated device refused the call, and the real one might have taken it.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub played: bool,
    /// What tells two findings of one kind at one place apart, such as a kernel's name.
    #[serde(skip)]
    pub subject: String,
}

/// Another place that has a part in a [`Finding`].
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Related {
    /// What has happened there.
    pub label: String,
    /// The place in the host's code.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub location: Option<Location>,
    /// The place in a kernel.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub kernel_location: Option<KernelLocation>,
    /// The global id of the work-item that was there.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub work_item: Option<[u64; 3]>,
}

impl Related {
    /// The label of the place in the host's code where a string holds the kernel's line.
    pub const KERNEL_LINE: &str = "the kernel's line is here";
}

impl Finding {
    /// The id of a leak.
    pub const LEAK: &str = "leak";

    /// An error, to which the other methods add.
    pub fn new(id: &'static str, message: impl Into<String>) -> Self {
        Self {
            id: id.into(),
            severity: Severity::Error,
            count: 1,
            count_when_shown: 0,
            call: None,
            code: None,
            injected: false,
            title: String::new(),
            message: message.into(),
            notes: Vec::new(),
            fix: None,
            fix_is_script: false,
            location: None,
            stack: Vec::new(),
            binding_stack: Vec::new(),
            kernel_location: None,
            work_item: None,
            related: Vec::new(),
            bytes: None,
            object: None,
            lost_ns: None,
            diagnostics: None,
            played: false,
            subject: String::new(),
        }
    }

    /// Sets how much it matters.
    pub fn severity(self, severity: Severity) -> Self {
        Self { severity, ..self }
    }

    /// Sets what happened.
    pub fn title(self, title: impl Into<String>) -> Self {
        Self { title: title.into(), ..self }
    }

    /// Sets a fix that is advice.
    pub fn fix(self, fix: impl Into<String>) -> Self {
        Self { fix: Some(fix.into()), fix_is_script: false, ..self }
    }

    /// Sets a fix that is lines for a shell.
    pub fn script(self, script: impl Into<String>) -> Self {
        Self { fix: Some(script.into()), fix_is_script: true, ..self }
    }

    /// Adds notes.
    pub fn notes(mut self, notes: impl IntoIterator<Item = String>) -> Self {
        self.notes.extend(notes);
        self
    }

    /// Adds to what tells it from others of its kind at its place.
    pub fn subject(mut self, subject: impl ToString) -> Self {
        self.subject += &subject.to_string();
        self
    }

    /// Puts the name of a kernel before the message.
    pub fn in_kernel(self, name: &str) -> Self {
        Self { message: format!("kernel `{name}`: {}", self.message), ..self }.subject(name)
    }

    /// Whether it counts objects that were never released.
    pub fn is_leak(&self) -> bool {
        self.id == Self::LEAK
    }

    /// Whether a finding of another run is about the same thing at the same place.
    pub fn is_of_a_kind_with(&self, other: &Self) -> bool {
        (&self.id, self.call, &self.location) == (&other.id, other.call, &other.location)
            && (self.severity, &self.subject) == (other.severity, &other.subject)
            && stack::own_frames(&self.stack) == stack::own_frames(&other.stack)
    }

    /// Whether its count needs saying. The message of a leak or of advice has it already.
    pub fn is_repeated(&self) -> bool {
        self.count > 1 && !self.is_leak() && self.lost_ns.is_none()
    }

    /// Where it has happened: in a kernel if there, and else in the host's code.
    pub fn place(&self) -> Option<String> {
        let in_kernel = self.kernel_location.as_ref().map(ToString::to_string);
        in_kernel.or_else(|| self.location.as_ref().map(ToString::to_string))
    }

    /// All its frames, innermost first.
    pub fn frames(&self) -> impl Iterator<Item = &Frame> + Clone {
        self.binding_stack.iter().chain(&self.stack)
    }

    /// A sentence with the few frames that matter beyond its location, if there are any.
    pub(crate) fn callers(&self) -> Option<String> {
        let callers = stack::callers(&self.stack, MOST_CALLERS);
        let subject = if self.kernel_location.is_some() { "the launch is " } else { "" };
        let chain: Vec<_> = callers.iter().map(|caller| format!("from {caller}")).collect();
        (!chain.is_empty()).then(|| format!("{subject}called {}", chain.join(", ")))
    }

    /// Its place in a kernel and any others there, each with what happens at it.
    pub(crate) fn kernel_places(&self) -> impl Iterator<Item = (&KernelLocation, &str)> {
        let own = self
            .kernel_location
            .as_deref()
            .map(|it| (it, it.label.as_deref().unwrap_or(&self.message)));
        let others =
            self.related.iter().filter_map(|it| Some((it.kernel_location.as_ref()?, &*it.label)));
        own.into_iter().chain(others)
    }

    pub(crate) fn heading(&self) -> &str {
        if self.title.is_empty() { &self.id } else { &self.title }
    }
}

fn function_name<S: Serializer>(function: &Option<Function>, out: S) -> Result<S::Ok, S::Error> {
    function.map(Function::name).serialize(out)
}

fn code_name<S: Serializer>(code: &Option<ErrorCode>, out: S) -> Result<S::Ok, S::Error> {
    let name = |code: ErrorCode| code.name().map_or(code.raw().to_string(), str::to_owned);
    code.map(name).serialize(out)
}

/// A later release may know of more functions and codes. The title still has their names.
fn named_function<'de, D: Deserializer<'de>>(from: D) -> Result<Option<Function>, D::Error> {
    Ok(Function::from_name(&String::deserialize(from)?))
}

fn named_code<'de, D: Deserializer<'de>>(from: D) -> Result<Option<ErrorCode>, D::Error> {
    Ok(String::deserialize(from)?.parse().ok())
}

impl fmt::Display for Severity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Note => "note",
            Self::Warning => "warning",
            Self::Error => "error",
        })
    }
}
