//! Barriers and asynchronous copies.
//!
//! A compiler takes it for granted that a group reaches each barrier together, so a kernel in which
//! it does not may hang or crash before any check could speak. Where that cannot be ruled out, the
//! kernel is left with a single barrier, at its start. Each of its own barriers becomes a jump to
//! that one, and a jump back. A work-item that has ended keeps coming there until all have.

use clscope_clc::AddressSpace;
use clscope_clc::tree::{ExprKind, Function};

use super::built_ins::Call;
use super::checks::{READ, WRITE};
use super::lvalues::runs;
use super::rewriter::Rewriter;
use super::uses::Use;
use crate::analysis::{BuiltIn, has_uniform_barriers};
use crate::device::{IS_COPY, USES_VALUE};
use crate::sites::{Action, SiteId};

const BOTH_FENCES: &str = "CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE";

impl<'t> Rewriter<'t> {
    /// Decides whether a kernel's barriers become jumps.
    pub(super) fn plan_barriers(&mut self, name: &'t str, kernel: &Function) {
        let (tree, graph) = (self.tree, self.graph);
        if !self.settings.checks.barrier || has_uniform_barriers(tree, graph, name) {
            return;
        }
        let inner = tree
            .exprs_in(&kernel.body_span)
            .filter(|(_, it)| matches!(it.kind, ExprKind::Statements(_)));
        let inner = Vec::from_iter(inner.map(|(_, expr)| &expr.span));
        let obstacle = graph.reach(name).find_map(|(function, node)| {
            let mut collectives = node.built_ins.iter().filter(|it| it.0.is_collective());
            collectives.find_map(|&(built_in, call)| {
                let span = &tree[call].span;
                let is_statement = self.uses.get(call) == Use::Statement
                    && !inner.iter().any(|it| it.contains(&span.start));
                let why = match built_in {
                    BuiltIn::Collective => "it calls a function that has a barrier of its own",
                    BuiltIn::Wait if !self.replaces_copies => {
                        "it waits for a vendor's kind of copy"
                    }
                    _ if function != name => "one is in a function that cannot be copied into it",
                    _ if !is_statement => "one is inside an expression",
                    _ => return None,
                };
                Some((span, why))
            })
        });
        match obstacle {
            Some((span, why)) => {
                self.gap(span, &format!("its barriers are not checked, since {why}"), false)
            }
            None => self.current.jumps = Some(Vec::new()),
        }
    }

    /// Sends each `return` of a kernel to its end.
    pub(super) fn redirect_returns(&mut self, kernel: &Function) {
        let tree = self.tree;
        for (_, statement) in tree.stmts_in(&kernel.body_span) {
            let Some(keyword) = tree.return_keyword(statement) else { continue };
            self.edits.replace(keyword, "{");
            self.edits.replace(statement.span.end - 1, "; goto clsan_exit; }");
        }
    }

    /// What goes before and after the statements of a kernel whose barriers are jumps.
    pub(super) fn meeting_point(sites: &[SiteId]) -> (String, &'static str) {
        let cases = sites.iter().map(|site| format!("case {site}: goto clsan_after{site}; "));
        let start = format!(
            "volatile __local uint clsan_votes[4]; clsan_votes[2] = 0; \
             uint clsan_round = 0, clsan_at = 1; bool clsan_diverged = false; \
             clsan_meeting: \
             if (clsan_meet(clsan, clsan_votes, clsan_round++, clsan_at, &clsan_diverged)) return; \
             switch (clsan_at) {{ case 0: goto clsan_meeting; {}}} ",
            String::from_iter(cases)
        );
        (start, "clsan_at = 0; goto clsan_meeting; ")
    }

    /// Puts a barrier in a call's place, after `code`. `native` is the call to make if it stays one.
    fn synchronise(&mut self, call: Call, code: &str, fences: &str, native: &str, site: SiteId) {
        let code = format!("{code}clsan_next_epoch(clsan, {fences}); ");
        let Some(jumps) = &mut self.current.jumps else {
            return self.replace(call.id, &format!("{code}{native};"));
        };
        jumps.push(site);
        let jump = format!(
            "do {{ {code}clsan_at = {site}; goto clsan_meeting; clsan_after{site}: ; }} while (0)"
        );
        self.edits.replace_span(&self.tree[call.id].span, &jump);
    }

    pub(super) fn barrier(&mut self, call: Call) -> Option<()> {
        let arguments = Vec::from_iter(call.arguments.iter().map(|&argument| self.take(argument)));
        let native = format!("{}({})", call.name, arguments.join(", "));
        let site = self.site(&self.tree[call.id].span, Action::Barrier);
        self.synchronise(call, "", arguments.first()?, &native, site);
        Some(())
    }

    pub(super) fn sub_group_barrier(&mut self, call: Call) -> Option<()> {
        let note = "(clsan->order |= get_max_sub_group_size() << CLSAN_SUB_GROUP_AT, ";
        self.edits.wrap(&self.tree[call.id].span, note, ")");
        Some(())
    }

    /// The work-items share the copy among them, so that each element is checked, and so that
    /// arguments which differ do no harm.
    pub(super) fn copy(&mut self, call: Call, is_strided: bool) -> Option<()> {
        (self.replaces_copies && call.arguments.len() == 4 + usize::from(is_strided))
            .then_some(())?;
        let mut write = self.access_through(call, call.arguments[0], WRITE | IS_COPY)?;
        let mut read = self.access_through(call, call.arguments[1], READ | IS_COPY)?;
        let mut code = String::new();
        let arguments = self.hoist_arguments(call, &mut code);
        let [to, from, count, .., event] = &arguments[..] else { return None };
        let stride = if is_strided { &arguments[3] } else { "1" };
        let [nth, source, destination] = ["i", "p", "p"].map(|stem| self.name(stem));
        // The stride is that of the global side.
        let is_gather = write.target.qualifiers.space == Some(AddressSpace::Local);
        let (from_stride, to_stride) = if is_gather { (stride, "1") } else { ("1", stride) };
        (read.address, write.address) =
            (Self::address(&source, None), Self::address(&destination, None));
        read.runs = runs(&self.tree.types, read.target);
        read.mode &= if read.runs.is_some() { !0 } else { !USES_VALUE };
        let (allowed, site) = (
            format!("{} && {}", self.check(&read), self.check(&write)),
            self.site(&self.tree[call.id].span, Action::Copy),
        );
        let summary = format!(
            "((CLSAN_ADDRESS({to}) * 31ul + CLSAN_ADDRESS({from})) * 31 + {count}) * 31 + {stride}"
        );
        let text = format!(
            "(({{ {code}(void){event}; clsan_start_copy(clsan, {summary}, {site}); \
             for (size_t {nth} = clsan_first_element(); {nth} < (size_t){count}; {nth} += clsan_element_step()) {{ \
             __auto_type {source} = {from} + {nth} * {from_stride}; __auto_type {destination} = {to} + {nth} * {to_stride}; \
             if (!({allowed})) break; *{destination} = *{source}; }} }}), (event_t)0)"
        );
        self.edits.replace_span(&self.tree[call.id].span, &text);
        self.has_copies = true;
        Some(())
    }

    pub(super) fn wait(&mut self, call: Call) -> Option<()> {
        let &[_, events] = call.arguments else { return None };
        if !self.replaces_copies {
            let epoch = format!("(clsan_next_epoch(clsan, {BOTH_FENCES}), ");
            self.edits.wrap(&self.tree[call.id].span, &epoch, ")");
            return Some(());
        }
        let (list, mut code) = (self.origin(events).code, String::new());
        let (arguments, site) = (
            self.hoist_arguments(call, &mut code),
            self.site(&self.tree[call.id].span, Action::Wait),
        );
        // Each work-item has its own list, so only the place within that can be compared.
        let place =
            format!("(({list}).id ? CLSAN_ADDRESS({}) - ({list}).anchor : 0)", arguments[1]);
        code += &format!("clsan_wait(clsan, {place} * 31ul + {}, {site}); ", arguments[0]);
        self.synchronise(call, &code, BOTH_FENCES, &format!("barrier({BOTH_FENCES})"), site);
        Some(())
    }
}
