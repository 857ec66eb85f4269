//! Words each finding once, however often a loop repeats its cause.

use std::rc::Rc;

use clscope_report::Severity;
use foldhash::HashMap;

use super::command::{Enqueued, place_notes};
use crate::finding::{Finding, Findings};
use crate::observer::Scope;
use crate::symbols::Stack;

/// A command, by its stack and its kernel.
type Source = (Stack, Option<Rc<str>>);

/// The number of the finding of each kind about each pair of commands.
#[derive(Default)]
pub(super) struct Reported(HashMap<(&'static str, Severity, [Source; 2]), usize>);

pub(super) struct Reporter<'a> {
    pub(super) scope: Scope<'a>,
    pub(super) findings: &'a mut Findings,
    pub(super) reported: &'a mut Reported,
}

impl Reporter<'_> {
    /// Adds a finding at the first command's place. The second may be the same.
    pub(super) fn add(
        &mut self,
        severity: Severity,
        title: &'static str,
        commands: [&Enqueued; 2],
        word: impl FnOnce(Scope) -> Finding,
    ) {
        let source =
            |it: &Enqueued| (it.stack.clone(), it.kernel.as_ref().map(|it| it.name.clone()));
        let key = (title, severity, commands.map(source));
        if let Some(&number) = self.reported.0.get(&key) {
            return self.findings.repeat(number);
        }
        let [own, other] = commands;
        let mut finding = word(self.scope).severity(severity).title(title);
        finding.notes.splice(..0, place_notes(&finding.related));
        let elsewhere = self.scope.symbols.locate(&other.stack);
        let finding = Finding {
            call: Some(own.function),
            ..finding.subject(format!("{own} {other} {elsewhere:?}"))
        };
        let placed = self.scope.symbols.place(finding, &own.stack);
        self.reported.0.insert(key, self.findings.add(placed));
    }
}
