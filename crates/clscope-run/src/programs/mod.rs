//! The supervisor's half of the service that rewrites programs. It takes each source through the
//! passes in order, mends build logs, and remembers the source of the binaries that are handed out.

mod pass;
mod probe;
mod recipes;
mod source;

use clscope_clc::{Cache, SourceMap};
use clscope_protocol::programs::{
    Annotations, CheckLink, Draft, LinkVerdict, Recall, Remember, RestoreLog, Rewrite, Rewriting,
    WithoutSource,
};
use clscope_protocol::{Envelope, Settings};
use clscope_report::Severity;

pub(crate) use self::pass::{Pass, Target};
pub(crate) use self::recipes::Recipes;
pub(crate) use self::source::{set_rewritten, whole_source};

use crate::finding::{Finding, Findings};
use crate::observer::{Observer, Scope};

pub(crate) struct Rewriter {
    passes: Vec<Box<dyn Pass>>,
    cache: Cache,
}

impl Rewriter {
    /// Each pass gets what those before it have made. None if no pass would change a program.
    pub(crate) fn new(passes: impl IntoIterator<Item = Option<Box<dyn Pass>>>) -> Option<Self> {
        let passes = Vec::from_iter(passes.into_iter().flatten());
        let is_needed = passes.iter().any(|pass| pass.changes_programs());
        is_needed.then(|| Self { passes, cache: Cache::of_user() })
    }

    fn rewrite(&self, question: Rewrite, scope: Scope) -> Option<Draft> {
        let Rewrite { site, source, attempt, is_part } = question;
        let target =
            Target { is_part, ..Target::new(&site, scope.driver, &self.cache, &self.passes) };
        target.drafts(Draft { source, annotations: Annotations::default() }).nth(attempt)
    }

    fn without_source(
        &self,
        WithoutSource { code, caller }: WithoutSource,
        scope: Scope,
        findings: &mut Findings,
    ) -> Annotations {
        let mut annotations = Annotations::default();
        for pass in &self.passes {
            if let Some(finding) = pass.without_source(&code, &mut annotations) {
                findings.add(scope.place(finding, &caller));
            }
        }
        annotations
    }

    fn check_link(&self, link: CheckLink, scope: Scope, findings: &mut Findings) -> LinkVerdict {
        if let Some(hint) = self.passes.iter().find_map(|pass| pass.hint_for_link(&link)) {
            return LinkVerdict::CompileAgain(hint);
        }
        let objection = self.passes.iter().find_map(|pass| pass.check_link(&link.annotations));
        let refuse = |finding| {
            findings.add(scope.place(finding, &link.caller));
            LinkVerdict::Refused
        };
        objection.map_or(LinkVerdict::Allowed, refuse)
    }

    fn remember(&self, Remember { binaries, recipe }: Remember, findings: &mut Findings) {
        if let Err(error) = Recipes(&self.cache).remember(&binaries, &recipe) {
            let message =
                format!("if the program caches it, it cannot be rewritten again: {error}");
            let finding = Finding::new("binary-not-remembered", message)
                .title("cannot remember the source of a binary")
                .fix("set XDG_CACHE_HOME to a folder that can be written");
            findings.add(finding.severity(Severity::Warning));
        }
    }
}

fn restore_log(RestoreLog { text, log }: RestoreLog) -> Option<String> {
    SourceMap::new("", &text).restore_log(&String::from_utf8_lossy(&log))
}

impl Observer for Rewriter {
    fn needs_model(&self) -> bool {
        false
    }

    fn configure(&self, settings: &mut Settings) {
        settings.enable(&Rewriting);
    }

    fn answer(
        &mut self,
        question: &Envelope,
        scope: Scope,
        findings: &mut Findings,
    ) -> Option<Vec<u8>> {
        question
            .answer(|it| self.rewrite(it, scope))
            .or_else(|| question.answer(restore_log))
            .or_else(|| question.answer(|it| self.without_source(it, scope, findings)))
            .or_else(|| question.answer(|it| self.check_link(it, scope, findings)))
            .or_else(|| question.answer(|it| self.remember(it, findings)))
            .or_else(|| question.answer(|Recall(binaries)| Recipes(&self.cache).recall(&binaries)))
    }
}
