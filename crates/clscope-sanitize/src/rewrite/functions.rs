//! Goes through a function, and hands each expression to the part that checks it.

use std::mem;

use clscope_clc::tree::{Expr, ExprId, ExprKind, Function, Span, StmtKind, Symbol};
use clscope_clc::{AddressSpace, TokenKind, TypeKind};

use super::built_ins::Call;
use super::checks::is_shared;
use super::deferral::{count_accesses, regions};
use super::flows::Holder;
use super::parameters::object_parameters;
use super::rewriter::{Body, Rewriter};
use super::uses::Use;
use crate::analysis::{Callee, Form, callee};

impl<'t> Rewriter<'t> {
    /// Rewrites the body of each function that is not to stay as it is.
    pub(super) fn functions(&mut self) {
        let tree = self.tree;
        for function in tree.functions() {
            let form = &self.graph.nodes[&*tree[function.symbol].name].form;
            if matches!(form, Form::Helper | Form::Kernel | Form::Pure) {
                self.align_cast_arrays(function);
                self.function(function);
            }
        }
    }

    fn function(&mut self, function: &'t Function) {
        let (tree, name) = (self.tree, &*self.tree[function.symbol].name);
        let form = &self.graph.nodes[name].form;
        self.current = Body {
            function: Some(function),
            accesses: count_accesses(tree, &function.body_span),
            regions: regions(tree, function, *form == Form::Kernel),
            ..Body::default()
        };
        let parameters = Vec::from_iter(object_parameters(tree, function.symbol).map(|it| it.1));
        self.current.companions.extend(&parameters);
        if *form == Form::Kernel {
            self.plan_kernel(name, function);
        }
        let mut start = String::new();
        for parameter in parameters.into_iter().filter(|&it| self.uses.is_addressed(it)) {
            let Symbol { name, at, ty, .. } = &tree[parameter];
            start +=
                &(Self::remember(name, tree.types.element(*ty), &format!("clsan_o{at}")) + "; ");
            self.flows.add(&[Holder::Variable(parameter)], Holder::Elsewhere);
        }
        self.has_lookups |= !start.is_empty();
        self.assembly(&function.body_span);
        for (id, expr) in tree.exprs_in(&function.span) {
            match (expr.is_evaluated && *form != Form::Pure, callee(tree, expr)) {
                (true, _) => self.expression(id, expr),
                (false, Some((Callee::Declared(name), arguments))) => {
                    self.call(id, name, arguments)
                }
                _ => {}
            }
        }
        let end = self.report_deferred();
        start.insert_str(0, &mem::take(&mut self.current.variables));
        match form {
            Form::Kernel => self.complete_kernel(name, function, &start, &end),
            _ => self.edits.insert_after(function.body_span.start, &start),
        }
        let facts = mem::take(&mut self.current.facts);
        let all = self.facts.entry(name).or_default();
        all.gaps.extend(&facts.gaps);
        all.copied.extend(facts.copied);
        (all.acquires, all.local_cells) = (all.acquires || facts.acquires, facts.local_cells);
    }

    fn expression(&mut self, id: ExprId, expr: &'t Expr) {
        let (tree, how) = (self.tree, self.uses.get(id));
        if let (&ExprKind::Name(Some(variable)), Some(AddressSpace::Local)) =
            (&expr.kind, expr.ty.qualifiers.space)
        {
            self.edits.replace(expr.span.start, &format!("(*{})", self.pointer_to(variable)));
        }
        match (&expr.kind, callee(tree, expr)) {
            (_, Some((Callee::Declared(name), arguments))) => self.call(id, name, arguments),
            (_, Some((Callee::BuiltIn(built_in, name), arguments))) => {
                self.built_in(built_in, Call { id, name, arguments });
            }
            (&ExprKind::Assignment(None, target, value), _) => self.write(id, target, value),
            (&ExprKind::Assignment(_, target, value), _) => self.update(id, target, Some(value)),
            (&ExprKind::Unary(operator, target), _) if operator.changes_operand() => {
                self.update(id, target, None);
            }
            // The number may become a pointer again.
            (&ExprKind::Cast(operand), _)
                if self.pointee(operand).is_some() && tree.types.lanes(expr.ty).is_some() =>
            {
                let origin = self.origin(operand);
                self.flows.add(&origin.holders, Holder::Elsewhere);
            }
            _ if how == Use::Output && is_shared(expr.ty) => {
                self.gap(&expr.span, "its inline assembly writes to memory", true);
            }
            _ if expr.is_lvalue
                && !matches!(how, Use::Place | Use::Output)
                && !self.is_array(expr.ty) =>
            {
                self.read(id)
            }
            _ => {}
        }
        match how {
            Use::Initializer(variable) if self.is_pointer(tree[variable].ty) => {
                self.assign_pointer(variable, id)
            }
            Use::Element => self.store_pointer(id),
            Use::Returned => self.return_pointer(id),
            _ => {}
        }
    }

    fn return_pointer(&mut self, value: ExprId) {
        let Some(function) = self.current.function else { return };
        let &TypeKind::Function(result) = self.tree.types.kind(self.tree[function.symbol].ty)
        else {
            return;
        };
        if self.is_pointer(result) {
            self.pass_on(value, result, Holder::Elsewhere, |_, object| {
                format!("clsan->returned = {object}")
            });
        }
    }

    fn assembly(&mut self, body: &Span) {
        let tree = self.tree;
        for (_, statement) in tree.stmts_in(body) {
            let StmtKind::Assembly { inputs, .. } = &statement.kind else { continue };
            let mut texts = tree.tokens[statement.span.clone()]
                .iter()
                .filter(|it| it.kind == TokenKind::String);
            if texts.any(|text| text.text.contains("bar")) {
                self.gap(
                    &statement.span,
                    "races are not looked for, since its inline assembly has a barrier",
                    false,
                );
                self.current.facts.gaps.synchronises_unseen = true;
            }
            if let Some(&pointer) =
                inputs.iter().find(|&&it| self.pointee(it).is_some_and(is_shared))
            {
                self.gap(&tree[pointer].span, "it gives a pointer to inline assembly", true);
            }
        }
    }
}
