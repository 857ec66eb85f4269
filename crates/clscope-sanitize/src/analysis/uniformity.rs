//! Proves that all of a group reach each barrier together, so that it needs no check.
//!
//! A value is *varying* if it may differ within a group, and so is code that only some may run. A
//! variable is varying everywhere if it is anywhere. What cannot be proved is checked as it runs.

use clscope_clc::tree::{Expr, ExprId, ExprKind, Span, StmtId, StmtKind, SymbolId};
use clscope_clc::{AddressSpace, BinaryOp, Tree, TypeKind, UnaryOp};
use foldhash::HashSet;

use super::built_ins::BuiltIn;
use super::calls::{CallGraph, Callee, Form, callee};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Varying<'t> {
    Variable(SymbolId),
    Value(ExprId),
    /// A loop or a `switch` that some leave early.
    Statement(StmtId),
    /// A function that only some call, or in which some jump.
    Body(&'t str),
    Result(&'t str),
    Barrier,
}

struct Analysis<'a, 't> {
    tree: &'t Tree,
    graph: &'a CallGraph<'t>,
    varying: HashSet<Varying<'t>>,
    function: &'t str,
    /// The loops and switches around the current statement, and whether each is a loop.
    enclosing: Vec<(StmtId, bool)>,
    /// Some have returned from the current function.
    has_returned: bool,
}

pub(crate) fn has_uniform_barriers<'t>(
    tree: &'t Tree,
    graph: &CallGraph<'t>,
    kernel: &'t str,
) -> bool {
    if !graph.reaches(kernel, BuiltIn::is_collective) {
        return true;
    }
    let (varying, enclosing) = Default::default();
    let mut analysis =
        Analysis { tree, graph, varying, function: kernel, enclosing, has_returned: false };
    let functions = graph.reach(kernel);
    loop {
        let known = analysis.varying.len();
        for (name, node) in functions.clone() {
            for &body in node.definitions.iter().flat_map(|function| &function.body) {
                (analysis.function, analysis.has_returned) = (name, false);
                analysis.statement(body, analysis.is(Varying::Body(name)));
            }
        }
        if analysis.is(Varying::Barrier) || analysis.varying.len() == known {
            return !analysis.is(Varying::Barrier);
        }
    }
}

impl<'t> Analysis<'_, 't> {
    fn is(&self, what: Varying<'t>) -> bool {
        self.varying.contains(&what)
    }

    fn mark(&mut self, what: Varying<'t>, is_varying: bool) {
        if is_varying {
            self.varying.insert(what);
        }
    }

    /// `only_some` says that the statement may be run by only some of a group.
    fn statement(&mut self, id: StmtId, only_some: bool) {
        let tree = self.tree;
        let mut only_some = only_some || self.has_returned || self.is(Varying::Statement(id));
        match &tree[id].kind {
            StmtKind::Empty => {}
            &StmtKind::Expression(expr) => drop(self.expression(expr, only_some)),
            StmtKind::Declaration(declaration) => {
                for &symbol in &declaration.symbols {
                    let value = tree[symbol].initializer;
                    let is_varying = value.is_some_and(|value| self.expression(value, only_some));
                    self.mark(Varying::Variable(symbol), is_varying);
                }
            }
            StmtKind::Block(all) => all.iter().for_each(|&one| self.statement(one, only_some)),
            &StmtKind::Labeled(_, inner) => self.statement(inner, only_some),
            StmtKind::If { branches, otherwise } => {
                for &(condition, body) in branches {
                    only_some |= self.expression(condition, only_some);
                    self.statement(body, only_some);
                }
                otherwise.iter().for_each(|&body| self.statement(body, only_some));
            }
            &StmtKind::Switch { value, body } => self.breakable(id, Some(value), body, only_some),
            &StmtKind::While { condition, body } | &StmtKind::DoWhile { body, condition } => {
                self.breakable(id, Some(condition), body, only_some);
            }
            &StmtKind::For { start, condition, step, body } => {
                self.statement(start, only_some);
                self.breakable(id, condition, body, only_some);
                step.map(|step| self.expression(step, only_some));
            }
            kind @ (StmtKind::Break | StmtKind::Continue) => {
                let is_break = matches!(kind, StmtKind::Break);
                let left = self.enclosing.iter().rev().find(|(_, is_loop)| is_break || *is_loop);
                left.copied().inspect(|it| self.mark(Varying::Statement(it.0), only_some));
            }
            StmtKind::Goto(_) => self.mark(Varying::Body(self.function), only_some),
            StmtKind::Return(value) => {
                let is_varying = value.is_some_and(|value| self.expression(value, only_some));
                self.mark(Varying::Result(self.function), is_varying || only_some);
                self.has_returned |= only_some;
                for (left, _) in self.enclosing.clone() {
                    self.mark(Varying::Statement(left), only_some);
                }
            }
            StmtKind::Assembly { outputs, inputs } => {
                inputs.iter().for_each(|&input| _ = self.expression(input, only_some));
                outputs.iter().for_each(|&output| self.assign(output, true));
            }
        }
    }

    fn breakable(&mut self, id: StmtId, condition: Option<ExprId>, body: StmtId, only_some: bool) {
        let is_varying = condition.is_some_and(|condition| self.expression(condition, only_some));
        self.mark(Varying::Statement(id), is_varying);
        self.enclosing.push((id, !matches!(self.tree[id].kind, StmtKind::Switch { .. })));
        self.statement(body, only_some || is_varying);
        self.enclosing.pop();
    }

    /// Goes through a whole expression, and returns whether its value is varying.
    fn expression(&mut self, id: ExprId, only_some: bool) -> bool {
        let (tree, span) = (self.tree, &self.tree[id].span);
        let only_some = only_some || self.has_varying_branch(span);
        for (id, expr) in tree.exprs_in(span).filter(|(_, expr)| expr.is_evaluated) {
            let is_varying = self.value(expr, only_some);
            self.mark(Varying::Value(id), is_varying && expr.value.is_none());
        }
        self.is(Varying::Value(id))
    }

    fn has_varying_branch(&self, span: &Span) -> bool {
        self.tree.exprs_in(span).any(|(_, expr)| match expr.kind {
            ExprKind::Conditional(condition, ..)
            | ExprKind::Binary(BinaryOp::And | BinaryOp::Or, condition, _) => {
                self.is(Varying::Value(condition))
            }
            ExprKind::Statements(_) => true,
            _ => false,
        })
    }

    fn any(&self, operands: &[ExprId]) -> bool {
        operands.iter().any(|&operand| self.is(Varying::Value(operand)))
    }

    fn value(&mut self, expr: &'t Expr, only_some: bool) -> bool {
        let is_fixed = expr.ty.qualifiers.space == Some(AddressSpace::Constant)
            || (expr.ty.qualifiers.is_const
                && expr.ty.qualifiers.space == Some(AddressSpace::Global));
        match &expr.kind {
            ExprKind::Literal | ExprKind::TypeQuery(_) | ExprKind::Type | ExprKind::Name(None) => {
                false
            }
            &ExprKind::Name(Some(symbol)) => {
                let is_array = matches!(self.tree.types.kind(expr.ty), TypeKind::Array(..));
                let is_private = expr.ty.qualifiers.space == Some(AddressSpace::Private);
                self.is(Varying::Variable(symbol))
                    || (expr.is_lvalue && !(is_private || is_fixed || is_array))
            }
            &ExprKind::Unary(UnaryOp::AddressOf, operand) => {
                self.assign(operand, true);
                true
            }
            &ExprKind::Unary(operator, target) if operator.changes_operand() => {
                self.assign(target, only_some);
                self.any(&[target])
            }
            &ExprKind::Assignment(_, target, value) => {
                self.assign(target, only_some || self.any(&[value]));
                self.any(&[target, value])
            }
            &ExprKind::Unary(UnaryOp::Dereference, pointer) => !is_fixed || self.any(&[pointer]),
            &ExprKind::Index(base, index) => !is_fixed || self.any(&[base, index]),
            ExprKind::Member(selection) | ExprKind::Swizzle(selection, _) => {
                (selection.is_arrow && !is_fixed) || self.any(&[selection.base])
            }
            &ExprKind::Parenthesized(one) | &ExprKind::Unary(_, one) | &ExprKind::Cast(one) => {
                self.any(&[one])
            }
            &ExprKind::Binary(_, left, right) | &ExprKind::Comma(left, right) => {
                self.any(&[left, right])
            }
            &ExprKind::Conditional(condition, yes, no) => {
                self.any(&[condition, yes.unwrap_or(condition), no])
            }
            ExprKind::Vector(all) | ExprKind::List(all) => self.any(all),
            ExprKind::Call(..) => self.call(expr, only_some),
            &ExprKind::Statements(block) => {
                self.statement(block, true);
                true
            }
            ExprKind::CompoundLiteral(_) | ExprKind::Generic(_) | ExprKind::Block(_) => true,
        }
    }

    /// Notes an assignment to a variable, or to a part of one.
    fn assign(&mut self, mut target: ExprId, is_varying: bool) {
        loop {
            target = match &self.tree.without_parentheses(target).kind {
                &ExprKind::Name(Some(symbol)) => {
                    return self.mark(Varying::Variable(symbol), is_varying);
                }
                ExprKind::Member(it) | ExprKind::Swizzle(it, _) if !it.is_arrow => it.base,
                &ExprKind::Index(base, _)
                    if self.tree.types.lanes(self.tree[base].ty).is_some() =>
                {
                    return self.assign(base, true);
                }
                _ => return,
            };
        }
    }

    fn call(&mut self, expr: &'t Expr, only_some: bool) -> bool {
        let tree = self.tree;
        let Some((callee, arguments)) = callee(tree, expr) else { return true };
        match callee {
            Callee::BuiltIn(built_in, name) => {
                self.mark(Varying::Barrier, only_some && built_in.is_collective());
                match built_in {
                    BuiltIn::Extent => self.any(arguments),
                    BuiltIn::Collective => name.contains("scan"),
                    // One whose type is not known may be a vendor's, and tell work-items apart.
                    BuiltIn::Other => {
                        *tree.types.kind(expr.ty) == TypeKind::Unknown || self.any(arguments)
                    }
                    _ => true,
                }
            }
            Callee::Declared(name) => {
                let node = &self.graph.nodes[name];
                self.mark(Varying::Body(name), only_some);
                let signatures = node.definitions.iter().flat_map(|it| tree[it.symbol].signature());
                for (&parameter, &argument) in
                    signatures.flat_map(|it| it.parameters.iter().zip(arguments))
                {
                    self.mark(Varying::Variable(parameter), self.any(&[argument]));
                }
                let is_followed =
                    !node.definitions.is_empty() && !matches!(node.form, Form::Unchanged(_));
                !is_followed || self.is(Varying::Result(name))
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use clscope_clc::{Answers, Options, Source, Target, parse, preprocess};

    use super::{CallGraph, has_uniform_barriers};

    fn is_proved(body: &str) -> bool {
        let text = format!(
            "#define B barrier(1)\n\
             int twice(int x) {{ return 2 * x; }} void sync(int n) {{ if (n) B; }}\n\
             kernel void k(global int *a, constant int *c, int n) {{ int l = get_local_id(0); {body} }}"
        );
        let options = Options::parse("");
        let tokens = preprocess(&Source::new(text), &options, "", &Answers::new()).tokens;
        let tree = parse(tokens, Target::new(options.language()));
        assert_eq!(tree.unparsed().count(), 0, "{body}");
        has_uniform_barriers(&tree, &CallGraph::new(&tree, false, |_| None), "k")
    }

    #[test]
    fn barriers_under_uniform_conditions_are_proved() {
        for body in [
            "B; if (l) a[l] = 0; B;",
            "for (int s = get_local_size(0) / 2; s; s >>= 1) { if (l < s) a[l]++; B; }",
            "if (get_group_id(0) >= n) return; B;",
            "for (int i = 0; i < twice(c[1]); i++) sync(i);",
            "for (int i = 0; i < l; i++) { if (a[i]) break; } B; if (l) return;",
        ] {
            assert!(is_proved(body), "{body}");
        }
    }

    #[test]
    fn no_barrier_that_may_diverge_is_proved() {
        for body in [
            "if (l) B;",
            "if (l) {} else if (n) B;",
            "if (l > n) return; B;",
            "for (int i = l; i < n; i++) B;",
            "for (int i = 0; i < n; i++) { B; if (l) break; }",
            "for (int i = 0; i < n; i++) { B; if (l) return; }",
            "for (int i = 0; i < n; i++) { switch (l) { case 0: continue; } B; }",
            "int m = 0; while (n--) { if (m) B; if (l) m = 1; }",
            "int m = 0, *p = &m; *p = l; if (m) B;",
            "int2 v = 0; l && (v.x = 1); if (v.x) B;",
            "if (twice(l)) B;",
            "sync(l);",
            "if (l) sync(1);",
            "if (a[0]) B;",
            "if (c[l]) B;",
            "again: B; if (l--) goto again;",
            "({ if (l) return; }); B;",
        ] {
            assert!(!is_proved(body), "{body}");
        }
    }
}
