//! Works out what the user's text stands for, and gathers what is known about that.

use std::collections::BTreeSet;

use clscope_spec::explain::{
    self, Cause, Explanation, LibraryCode, Message, read_function, read_number,
};
use clscope_spec::function::Signature;
use clscope_spec::registry::{self};
use clscope_spec::text::{listed, nearest};
use clscope_spec::{ErrorCode, Provider};

use super::constants::{self, Constant};
use super::findings;

const UNLISTED: &str = "This call is not known to return this code. Either the code comes from \
    another call, or the driver departs from the specification. The causes below are those of \
    other calls.";

const FOREIGN_CODE: &str = "libraries add codes of their own, so look in the headers of the one \
    that printed it; `clscope run -- PROGRAM` shows which OpenCL call failed";

/// A longer word is no name, and is not worth repeating.
const LONGEST_QUOTED: usize = 100;

/// What the text stands for.
pub(super) enum Answer {
    /// A status code, under each of its names.
    Code {
        errors: Vec<Error>,
        /// The function that returned it.
        call: Option<&'static Signature>,
        /// Whether the causes are only those of `call`.
        is_narrowed: bool,
        notes: Vec<String>,
    },
    /// A code of a library that is built on OpenCL.
    LibraryCode { code: LibraryCode, note: String },
    /// A function, with all that it can return.
    Function(&'static Signature, Vec<Error>),
    /// Another constant, or all that have one number.
    Constants(Vec<Constant>),
    /// Nothing that is known.
    Unknown { reason: String, help: Option<String> },
}

/// One name of a code, with the causes that matter here.
pub(super) struct Error {
    pub(super) code: ErrorCode,
    pub(super) explanation: &'static Explanation,
    pub(super) causes: Vec<&'static Cause>,
}

impl Answer {
    /// `call` takes the place of a function that the text names.
    pub(super) fn find(text: &str, call: Option<&'static Signature>) -> Self {
        let text = text.trim();
        let refusal = match text.parse() {
            Ok(code) => return Self::about_code(code, call),
            Err(refusal) => refusal,
        };
        let constants = constants::find(text);
        if !constants.is_empty() {
            return Self::Constants(constants);
        }
        if read_number(text).is_some() {
            return Self::Unknown { reason: refusal.to_string(), help: None };
        }
        if let Some(function) = read_function(text) {
            return Self::about_function(function);
        }
        let message = Message::read(&anstream::adapter::strip_str(text).to_string());
        if let Some(code) = message.library_code {
            return Self::about_library_code(code);
        }
        match message.code {
            Some(code) => Self::about_code(code, call.or(message.call)),
            None => Self::without_code(text, message),
        }
    }

    pub(super) fn is_known(&self) -> bool {
        !matches!(self, Self::Unknown { .. })
    }

    fn about_code(code: ErrorCode, call: Option<&'static Signature>) -> Self {
        if explain::meaning(code).is_none() {
            let help = library_note(code).unwrap_or_else(|| FOREIGN_CODE.to_owned());
            let reason = format!("OpenCL and its registered extensions have no error code {code}");
            return Self::Unknown { reason, help: Some(help) };
        }
        let of_call = Error::all(code, call);
        let is_narrowed = call.is_some() && of_call.iter().any(Error::has_causes);
        let errors = if is_narrowed { of_call } else { Error::all(code, None) };
        let is_unlisted = call.is_some() && !is_narrowed && errors.iter().any(Error::has_causes);
        let notes = is_unlisted.then(|| UNLISTED.to_owned()).into_iter().chain(library_note(code));
        Self::Code { errors, call, is_narrowed, notes: notes.collect() }
    }

    fn about_library_code(code: LibraryCode) -> Self {
        let mut note = format!("This is {}'s own code, and not one of OpenCL's.", code.library);
        if ErrorCode::from_raw(code.number).name().is_some() {
            let number = code.number;
            note += &format!(" An extension has the same number: see `clscope explain {number}`.");
        }
        Self::LibraryCode { code, note }
    }

    fn about_function(function: &'static Signature) -> Self {
        let codes: BTreeSet<_> = registry::ERRORS
            .members
            .iter()
            .filter_map(|error| ErrorCode::from_name(error.name))
            .collect();
        let errors = codes.into_iter().rev().flat_map(|code| Error::all(code, Some(function)));
        Self::Function(function, errors.filter(Error::has_causes).collect())
    }

    fn without_code(text: &str, message: Message) -> Self {
        let is_one_word = !text.is_empty() && !text.contains(char::is_whitespace);
        let reason = if is_one_word && text.len() <= LONGEST_QUOTED {
            format!("`{text}` is not a known error code, finding, constant or function")
        } else {
            "the text has no OpenCL error code".to_owned()
        };
        let about_number = || {
            let refusal = message.positive?.to_string().parse::<ErrorCode>().err()?;
            Some(refusal.to_string())
        };
        let about_call =
            || Some(format!("`clscope explain {}` lists its errors", message.call?.name));
        let help = about_number().or_else(about_call).or_else(|| nearest_names(text));
        Self::Unknown { reason, help }
    }
}

/// What the number means to the libraries that use it for an error of their own.
fn library_note(code: ErrorCode) -> Option<String> {
    let codes: Vec<_> = LibraryCode::with_number(code.raw().into()).collect();
    let LibraryCode { meaning, fix, .. } = codes.first()?;
    let libraries = listed(codes.iter().map(|code| code.library), "or");
    Some(format!("From {libraries}, this number has a meaning of its own. {meaning} {fix}"))
}

fn nearest_names(text: &str) -> Option<String> {
    let constants = registry::sets().flat_map(|set| set.members).map(|constant| constant.name);
    let functions = clscope_spec::function::signatures().map(|function| function.name);
    // Of all the names, only ids have hyphens.
    let is_like_id = text.contains('-') && !text.contains(char::is_uppercase);
    let ids = Some(nearest(text, findings::ids())).filter(|near| is_like_id && !near.is_empty());
    let near =
        ids.unwrap_or_else(|| nearest(text, constants.chain(functions).chain(findings::ids())));
    (!near.is_empty()).then(|| format!("did you mean {}?", listed(near, "or")))
}

impl Error {
    fn all(code: ErrorCode, call: Option<&Signature>) -> Vec<Self> {
        let applies = |cause: &&Cause| call.is_none_or(|call| cause.applies_to(call));
        let error = |explanation: &'static Explanation| {
            let causes = explanation.causes.iter().filter(applies).collect();
            Self { code, explanation, causes }
        };
        explain::explanations(code).map(error).collect()
    }

    pub(super) fn name(&self) -> Option<&'static str> {
        self.explanation.constant().map(|constant| constant.name)
    }

    pub(super) fn providers(&self) -> &'static [Provider] {
        self.explanation.constant().map_or(&[], |constant| constant.providers)
    }

    fn has_causes(&self) -> bool {
        !self.causes.is_empty()
    }
}
