//! Puts off the reports of bad accesses to the end of a loop, or of a small kernel. Only a comparison
//! and a select stay at the access, so a compiler can still unroll, vectorise and overlap loads.

use clscope_clc::tree::{ExprKind, Function, Span, Stmt, StmtKind, SymbolId};
use clscope_clc::{Tree, TypeKind, UnaryOp};

use super::checks::Access;
use super::rewriter::{Region, Rewriter};

/// Each deferred access takes registers, so a region with more leaves it to the loops inside it.
const MOST_ACCESSES: usize = 12;

/// About how many accesses in a span need a check.
pub(super) fn count_accesses(tree: &Tree, span: &Span) -> usize {
    let accesses = tree.exprs_in(span).filter(|(_, expr)| match expr.kind {
        ExprKind::Index(array, index) => {
            tree[index].value.is_none()
                || !matches!(tree.types.kind(tree[array].ty), TypeKind::Array(..))
        }
        ExprKind::Member(selection) => selection.is_arrow,
        ref kind => matches!(kind, ExprKind::Unary(UnaryOp::Dereference, _)),
    });
    accesses.count()
}

/// A kernel's body if it has few accesses. Then the outermost of a function's loops that have few,
/// and are left only at their end.
pub(super) fn regions(tree: &Tree, function: &Function, is_kernel: bool) -> Vec<Region> {
    let body = &function.body_span;
    let is_small = |span: &Span| count_accesses(tree, span) <= MOST_ACCESSES;
    let inner = Vec::from_iter(
        tree.exprs_in(body).filter(|(_, it)| matches!(it.kind, ExprKind::Statements(_))),
    );
    let mut loops: Vec<&Span> = Vec::new();
    // Backwards, so that a loop comes before those inside it.
    for (_, Stmt { span, kind }) in Vec::from_iter(tree.stmts_in(body)).into_iter().rev() {
        if matches!(kind, StmtKind::For { .. } | StmtKind::While { .. } | StmtKind::DoWhile { .. })
            && !loops.last().is_some_and(|outer| outer.contains(&span.start))
            && !inner.iter().any(|(_, expr)| expr.span.contains(&span.start))
            && !tree
                .stmts_in(span)
                .any(|(_, it)| matches!(it.kind, StmtKind::Return(_) | StmtKind::Goto(_)))
            && is_small(span)
        {
            loops.push(span);
        }
    }
    let whole = Some(body).filter(|body| is_kernel && is_small(body));
    whole
        .into_iter()
        .chain(loops)
        .map(|span| Region { span: span.clone(), reports: String::new() })
        .collect()
}

impl Rewriter<'_> {
    /// The arguments that tell `clsan_bounds` when to report an access.
    pub(super) fn when(&mut self, access: &Access) -> String {
        let Access { origin, size, alignment, mode, site, at, .. } = access;
        // The object must be the same each time, and be there at the end.
        let is_visible = |symbol: SymbolId, region: &Span| {
            let symbol = &self.tree[symbol];
            symbol.at < region.start
                || (self.is_body(region) && self.tree[symbol.scope].span.end >= region.end)
        };
        let defers = |it: &Region| {
            it.span.contains(at)
                && origin.fixed_by.is_some_and(|symbol| is_visible(symbol, &it.span))
                && it.reports.matches("clsan_complain").count() < MOST_ACCESSES
        };
        let Some(nth) = self.current.regions.iter().position(defers) else {
            return "CLSAN_NOW".to_owned();
        };
        let name = self.name("d");
        self.current.variables += &format!("clsan_deferred {name} = {{0, false}}; ");
        self.current.regions[nth].reports += &format!(
            "if (CLSAN_RARELY({name}.is_set)) {{ {name}.is_set = false; \
             clsan_complain(clsan, {}, {name}.offset, {size}, {alignment}, {mode}, {site}); }} ",
            origin.code
        );
        format!("CLSAN_LATER({name})")
    }

    fn is_body(&self, span: &Span) -> bool {
        self.current.function.is_some_and(|function| function.body_span == *span)
    }

    /// Puts the reports after each loop, and returns those for the kernel's end.
    pub(super) fn report_deferred(&mut self) -> String {
        let mut last = String::new();
        for Region { span, reports } in std::mem::take(&mut self.current.regions) {
            if self.is_body(&span) {
                last = reports;
            } else if !reports.is_empty() {
                self.edits.wrap(&span, "{", &format!(" {reports}}}"));
            }
        }
        last
    }
}
