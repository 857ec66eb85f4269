//! What a run finds. Errors and warnings are shown as they are made, and each only once.

use std::borrow::Cow;
use std::collections::HashMap;
use std::fmt::Write as _;
use std::io::Write as _;

use clscope_report::Severity;
use clscope_report::document::Tone;
use clscope_spec::ErrorCode;
use clscope_spec::function::Function;
use clscope_spec::text::{printable, printable_lines};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::symbols::Location;

pub(crate) const LEAK: &str = "leak";

/// One problem at one place.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Finding {
    pub(crate) id: Cow<'static, str>,
    pub(crate) severity: Severity,
    /// How often it happened, or for a leak how many objects there are.
    pub(crate) count: u64,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[serde(serialize_with = "command_name", deserialize_with = "named_command")]
    pub(crate) call: Option<Function>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[serde(serialize_with = "code_name", deserialize_with = "named_code")]
    pub(crate) code: Option<ErrorCode>,
    /// The call failed because of `--fail`.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub(crate) injected: bool,
    /// What happened.
    pub(crate) title: String,
    /// Why, with the values.
    pub(crate) message: String,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(crate) notes: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) fix: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) location: Option<Location>,
    /// The size of what has leaked. Only leaks have it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) bytes: Option<u64>,
    /// The compiler's diagnostics, with their source lines.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) diagnostics: Option<String>,
    /// It was a played device that refused the call, and the real one might have taken it.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub(crate) played: bool,
    /// What tells two findings of one kind at one place apart, such as a kernel's name.
    #[serde(skip)]
    pub(crate) subject: String,
}

/// `Some` finding. The message and the fix are format strings, each `notes` is an option or a list,
/// and the severity is `Error` unless it is given.
macro_rules! found {
    (
        id: $id:expr,
        $(severity: $severity:expr,)?
        $(subject: $subject:expr,)?
        message: $message:literal,
        $(notes: $notes:expr,)*
        $(fix: $fix:literal,)?
    ) => {
        Some(
            $crate::finding::Finding::new($id, format!($message))
                $(.severity($severity))?
                $(.subject($subject))?
                $(.notes($notes))*
                $(.fix(format!($fix)))?
        )
    };
}
pub(crate) use found;

fn command_name<S: Serializer>(function: &Option<Function>, out: S) -> Result<S::Ok, S::Error> {
    function.map(Function::name).serialize(out)
}

fn code_name<S: Serializer>(code: &Option<ErrorCode>, out: S) -> Result<S::Ok, S::Error> {
    let name = |code: ErrorCode| code.name().map_or(code.raw().to_string(), str::to_owned);
    code.map(name).serialize(out)
}

/// A later release may know of more functions and codes. The title still has them.
fn named_command<'de, D: Deserializer<'de>>(from: D) -> Result<Option<Function>, D::Error> {
    Ok(Function::from_name(&String::deserialize(from)?))
}

fn named_code<'de, D: Deserializer<'de>>(from: D) -> Result<Option<ErrorCode>, D::Error> {
    Ok(String::deserialize(from)?.parse().ok())
}

impl Finding {
    /// An error, to which the other methods add.
    pub(crate) fn new(id: &'static str, message: impl Into<String>) -> Self {
        Self {
            id: id.into(),
            severity: Severity::Error,
            count: 1,
            call: None,
            code: None,
            injected: false,
            title: String::new(),
            message: message.into(),
            notes: Vec::new(),
            fix: None,
            location: None,
            bytes: None,
            diagnostics: None,
            played: false,
            subject: String::new(),
        }
    }

    pub(crate) fn severity(self, severity: Severity) -> Self {
        Self { severity, ..self }
    }

    pub(crate) fn title(self, title: impl Into<String>) -> Self {
        Self { title: title.into(), ..self }
    }

    pub(crate) fn fix(self, fix: impl Into<String>) -> Self {
        Self { fix: Some(fix.into()), ..self }
    }

    pub(crate) fn notes(mut self, notes: impl IntoIterator<Item = String>) -> Self {
        self.notes.extend(notes);
        self
    }

    pub(crate) fn subject(mut self, subject: impl ToString) -> Self {
        self.subject += &subject.to_string();
        self
    }

    /// Puts the name of a kernel before the message.
    pub(crate) fn in_kernel(self, name: &str) -> Self {
        Self { message: format!("kernel `{name}`: {}", self.message), ..self }.subject(name)
    }

    pub(crate) fn is_leak(&self) -> bool {
        self.id == LEAK
    }

    /// Whether a finding of another run is about the same thing at the same place.
    pub(crate) fn is_of_a_kind_with(&self, other: &Self) -> bool {
        (&self.id, self.call, &self.location) == (&other.id, other.call, &other.location)
            && self.subject == other.subject
    }

    /// The severity and the title, with colours.
    pub(crate) fn headline(&self) -> String {
        let (color, bold) = (tone(self.severity).style(), Tone::Strong.style());
        format!("{color}{}{color:#}{bold}: {}{bold:#}", self.severity, printable(&self.title))
    }

    /// Whether its count needs saying. A leak's message has it.
    pub(crate) fn is_repeated(&self) -> bool {
        self.count > 1 && !self.is_leak()
    }

    /// For when the run is over.
    pub(crate) fn render_with_count(&self) -> String {
        let times = self.is_repeated().then(|| format!("this happened {} times", self.count));
        self.clone().notes(times).render()
    }

    fn render(&self) -> String {
        let mut text = self.headline() + "\n";
        let mut line = |mark: &str, words: &str| {
            // Writing to a `String` cannot fail.
            let _ = writeln!(text, "{mark} {}", printable(words));
        };
        if let Some(location) = &self.location {
            line("  -->", &location.to_string());
        }
        line("   =", &self.message);
        for note in &self.notes {
            line("   = note:", note);
        }
        // The doctor's fixes are lines for a shell.
        for (index, fix) in self.fix.iter().flat_map(|fix| fix.lines()).enumerate() {
            line(if index == 0 { "   = help:" } else { "          " }, fix);
        }
        for quoted in printable_lines(self.diagnostics.as_deref().unwrap_or("")).lines() {
            text += format!("     {quoted}").trim_end();
            text += "\n";
        }
        text + "\n"
    }
}

fn tone(severity: Severity) -> Tone {
    match severity {
        Severity::Error => Tone::Bad,
        Severity::Warning => Tone::Warning,
        Severity::Note => Tone::Strong,
    }
}

/// Writes to standard error in one piece, as the program shares it. If that fails there is no one
/// left to tell.
pub(crate) fn tell(text: &str) {
    let mut stderr = std::io::stderr();
    let plain = anstream::AutoStream::choice(&stderr) == anstream::ColorChoice::Never;
    let text = if plain { anstream::adapter::strip_str(text).to_string() } else { text.to_owned() };
    let _ = stderr.write_all(text.as_bytes());
}

type Key = (Cow<'static, str>, String, Option<Location>, String);

#[derive(Default)]
pub(crate) struct Findings {
    list: Vec<Finding>,
    numbers: HashMap<Key, usize>,
    is_silent: bool,
}

impl Findings {
    /// They are kept, and not shown.
    pub(crate) fn silent() -> Self {
        Self { is_silent: true, ..Self::default() }
    }

    /// Shows a finding, or counts it if it is a repeat. Gives its number.
    pub(crate) fn add(&mut self, finding: Finding) -> usize {
        let key = (
            finding.id.clone(),
            finding.title.clone(),
            finding.location.clone(),
            finding.subject.clone(),
        );
        if let Some(&number) = self.numbers.get(&key) {
            self.list[number].count += finding.count;
            return number;
        }
        // Notes wait for the summary, so as not to break into a program that is working.
        if finding.severity != Severity::Note && !self.is_silent {
            tell(&finding.render());
        }
        self.numbers.insert(key, self.list.len());
        self.list.push(finding);
        self.list.len() - 1
    }

    /// Counts one more of the finding with this number.
    pub(crate) fn repeat(&mut self, number: usize) {
        self.list[number].count += 1;
    }

    pub(crate) fn into_list(self) -> Vec<Finding> {
        self.list
    }
}
