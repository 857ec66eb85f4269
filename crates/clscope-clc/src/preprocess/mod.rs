//! C99's preprocessor, with the GNU forms of variadic macros.
//!
//! It knows the program's macros, and not the device's. In code, a name that it does not know is
//! left for the compiler to expand. In a condition, it makes the condition a question for the
//! device, and goes on with a guess until the answer is there.

mod conditions;
mod directives;
mod evaluate;
mod expand;
mod files;
mod includes;
mod macros;
mod operators;
mod questions;
#[cfg(test)]
mod tests;

use std::collections::BTreeMap;
use std::rc::Rc;

use foldhash::HashMap;

use crate::error::{Error, Result};
use crate::options::Options;
use crate::source::Source;
use crate::token::{Token, TokenKind};

use self::conditions::Conditions;
use self::expand::Pending;
use self::files::{Files, Inclusions};
pub use self::includes::{SourceFile, redirect_includes, source_files};
use self::macros::Macro;
pub(crate) use self::operators::DEFERRED_MACROS;
use self::questions::Questions;
pub use self::questions::{Answers, Question};

/// A program after preprocessing. It is final only if nothing is `unanswered`.
#[derive(Debug)]
pub struct Preprocessed {
    /// After an `error`, as many as could be read.
    pub tokens: Vec<Token>,
    /// The first fault. Reading goes on after an `#error` or a missing header, and stops at others.
    pub error: Option<Error>,
    /// In the order in which they were met, so the first rests on no guess.
    pub unanswered: Vec<Question>,
    /// The answers that the tokens rest on.
    pub answered: Answers,
    /// The files that were included, by path.
    pub includes: BTreeMap<String, Vec<u8>>,
    /// Whether other answers might have led to a file that was not read.
    pub skipped_include: bool,
    inclusions: Inclusions,
}

/// Preprocesses once, and guesses that the device has no macro that `answers` does not cover.
///
/// `predefined` is lines of source that come before the options and the program.
pub fn preprocess(
    source: &Source,
    options: &Options,
    predefined: &str,
    answers: &Answers,
) -> Preprocessed {
    let mut preprocessor = Preprocessor {
        files: Files::new(source, &options.include_folders),
        conditions: Conditions::default(),
        questions: Questions::new(answers),
        macros: HashMap::default(),
        pushed: HashMap::default(),
        deferred: HashMap::default(),
        pending: Vec::new(),
        depth: 0,
        expanded: 0,
        counter: 0,
        is_in_condition: false,
        skipped_include: false,
        error: None,
    };
    let mut tokens = Vec::new();
    let stop = preprocessor.run(&(predefined.to_owned() + &options.definitions), &mut tokens).err();
    let Preprocessor { files, questions, deferred, skipped_include, error, .. } = preprocessor;
    if let Some(first) = tokens.first().filter(|_| !deferred.is_empty()) {
        let definitions = DEFERRED_MACROS.map(|line| directives::directive(first, &line[1..]));
        tokens.splice(..0, definitions);
    }
    let Questions { answered, unanswered, .. } = questions;
    let (error, includes, inclusions) = (error.or(stop), files.included, files.inclusions);
    Preprocessed { tokens, error, unanswered, answered, includes, skipped_include, inclusions }
}

/// None for a name that the program has undefined, whatever the device says of it.
type Definition = Option<Rc<Macro>>;

struct Preprocessor<'a> {
    files: Files<'a>,
    conditions: Conditions,
    questions: Questions<'a>,
    macros: HashMap<Rc<str>, Definition>,
    /// What `#pragma push_macro` has saved. None where the name was left to the device.
    pushed: HashMap<String, Vec<Option<Definition>>>,
    /// For the text of each deferred token, what it would be without the device's macros.
    deferred: HashMap<Rc<str>, Rc<str>>,
    /// What comes before the rest of the file, last first.
    pending: Vec<Pending>,
    /// How many arguments are being expanded, one inside another.
    depth: usize,
    /// How much macros have made, counted in [`expand::cost`].
    expanded: usize,
    /// The next `__COUNTER__`.
    counter: u32,
    is_in_condition: bool,
    skipped_include: bool,
    /// The first fault that reading went on after.
    error: Option<Error>,
}

impl Preprocessor<'_> {
    fn run(&mut self, definitions: &str, tokens: &mut Vec<Token>) -> Result<()> {
        self.files.start(definitions)?;
        while let Some(token) = self.next_expanded()? {
            if token.is("_Pragma") {
                tokens.extend(self.pragma_operator(&token)?);
            } else {
                tokens.push(token);
            }
        }
        self.conditions.finish()
    }

    /// The next token of the files that is not skipped, after obeying the directives before it.
    fn next_from_file(&mut self) -> Result<Option<Token>> {
        while let Some(token) = self.files.next_token() {
            if token.starts_line && token.kind == TokenKind::Punctuator && token.is("#") {
                let line = self.files.rest_of_line();
                if let Some(left) = self.obey(&line)? {
                    return Ok(Some(left));
                }
            } else if self.conditions.is_active() {
                return Ok(Some(token));
            }
        }
        Ok(None)
    }
}
