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
mod macros;
#[cfg(test)]
mod tests;

use std::collections::{BTreeMap, HashMap};
use std::rc::Rc;

use crate::Source;
use crate::error::Result;
use crate::options::Options;
use crate::token::{Kind, Token};

use self::conditions::Conditions;
use self::expand::Pending;
use self::files::Files;
use self::macros::Macro;

/// Whether each condition holds on a device.
pub(crate) type Answers = BTreeMap<String, bool>;

pub(crate) struct Preprocessed {
    /// Final only if nothing is `unanswered`.
    pub(crate) tokens: Result<Vec<Token>>,
    /// In the order in which they were met, so the first rests on no guess.
    pub(crate) unanswered: Vec<String>,
    pub(crate) answered: Answers,
    pub(crate) includes: BTreeMap<String, Vec<u8>>,
    /// Whether other answers might have led to a file that was not read.
    pub(crate) skipped_include: bool,
}

/// `predefined` is lines of source that come before the options and the program.
pub(crate) fn preprocess(
    source: &Source,
    options: &Options,
    predefined: &str,
    answers: &Answers,
) -> Preprocessed {
    let mut preprocessor = Preprocessor {
        files: Files::new(source, &options.include_folders),
        conditions: Conditions::new(answers),
        macros: HashMap::new(),
        pending: Vec::new(),
        depth: 0,
        expanded: 0,
        counter: 0,
        is_in_condition: false,
        skipped_include: false,
    };
    let tokens = preprocessor.run(&(predefined.to_owned() + &options.definitions));
    let Preprocessor { files, conditions, skipped_include, .. } = preprocessor;
    let (answered, unanswered) = (conditions.answered, conditions.unanswered);
    Preprocessed { tokens, unanswered, answered, includes: files.included, skipped_include }
}

struct Preprocessor<'a> {
    files: Files<'a>,
    conditions: Conditions<'a>,
    /// None for a name that the program has undefined, whatever the device says of it.
    macros: HashMap<Rc<str>, Option<Rc<Macro>>>,
    /// What comes before the rest of the file, last first.
    pending: Vec<Pending>,
    /// How many arguments are being expanded, one inside another.
    depth: usize,
    /// How many tokens macros have made.
    expanded: usize,
    /// The next `__COUNTER__`.
    counter: u32,
    is_in_condition: bool,
    skipped_include: bool,
}

impl Preprocessor<'_> {
    fn run(&mut self, definitions: &str) -> Result<Vec<Token>> {
        self.files.start(definitions)?;
        let mut tokens = Vec::new();
        while let Some(token) = self.next_expanded()? {
            if token.is("_Pragma") {
                tokens.extend(self.pragma_operator(&token)?);
            } else {
                tokens.push(token);
            }
        }
        self.conditions.finish()?;
        Ok(tokens)
    }

    /// The next token of the files that is not skipped, after obeying the directives before it.
    fn next_from_file(&mut self) -> Result<Option<Token>> {
        while let Some(token) = self.files.next_token() {
            if token.starts_line && token.kind == Kind::Punctuator && token.is("#") {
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
