//! What the preprocessor must ask of a device, whose own macros it does not know.

use std::collections::{BTreeMap, BTreeSet};

/// Something that only the device's compiler can tell.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Question {
    /// Whether this condition holds in an `#if`. The answer is `1` or `0`.
    Condition(String),
    /// The one word that the device's macro of this name expands to.
    Expansion(String),
}

/// What a device has said.
pub type Answers = BTreeMap<Question, String>;

/// The questions of one run of the preprocessor.
pub(super) struct Questions<'a> {
    known: &'a Answers,
    pub(super) answered: Answers,
    pub(super) unanswered: Vec<Question>,
    /// The same, for looking up.
    asked: BTreeSet<Question>,
}

impl<'a> Questions<'a> {
    pub(super) fn new(known: &'a Answers) -> Self {
        Self { known, answered: Answers::new(), unanswered: Vec::new(), asked: BTreeSet::new() }
    }

    /// Returns `None` if there is no answer yet.
    pub(super) fn ask(&mut self, question: Question) -> Option<&'a str> {
        let answer = self.known.get(&question);
        match answer {
            Some(answer) => drop(self.answered.insert(question, answer.clone())),
            None if self.asked.insert(question.clone()) => self.unanswered.push(question),
            None => {}
        }
        answer.map(String::as_str)
    }

    pub(super) fn holds(&mut self, condition: String) -> Option<bool> {
        self.ask(Question::Condition(condition)).map(|answer| answer == "1")
    }
}
