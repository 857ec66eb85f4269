//! Goes through a function, and gives helpers and their calls the hidden parameters.

use std::mem;

use clscope_clc::tree::{
    Expr, ExprId, ExprKind, Function, Item, Signature, Span, StmtKind, Symbol, SymbolId,
};
use clscope_clc::{AddressSpace, TokenKind, TypeKind, UnaryOp, spaced};

use super::built_ins::Call;
use super::checks::is_shared;
use super::deferral::{count_accesses, regions};
use super::flows::{Holder, Origin};
use super::kernels::{self, object_parameters};
use super::rewriter::{Body, Rewriter};
use super::uses::Use;
use crate::analysis::{Callee, Form, callee, has_object};

/// The name of a helper that also keeps its original form, under its own name.
fn renamed(name: &str) -> String {
    format!("clsan_checked_{name}")
}

impl<'t> Rewriter<'t> {
    pub(super) fn function(&mut self, function: &'t Function) {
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
        use UnaryOp::{PostDecrement, PostIncrement, PreDecrement, PreIncrement};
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
            (
                &ExprKind::Unary(
                    PreIncrement | PreDecrement | PostIncrement | PostDecrement,
                    target,
                ),
                _,
            ) => {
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

    fn call(&mut self, id: ExprId, name: &'t str, arguments: &[ExprId]) {
        let (tree, node) = (self.tree, &self.graph.nodes[name]);
        let ExprKind::Call(named, _) = tree[id].kind else { return };
        let named = tree.without_parentheses(named);
        match (&node.form, &named.kind) {
            (Form::Helper, &ExprKind::Name(Some(symbol))) => {
                let is_evaluated = tree[id].is_evaluated;
                let mut hidden = vec![if is_evaluated { "clsan" } else { "0" }.to_owned()];
                for index in self.arguments_with_objects(symbol, arguments) {
                    let origin = if is_evaluated {
                        self.origin(arguments[index])
                    } else {
                        Origin::unknown()
                    };
                    let signatures =
                        node.definitions.iter().flat_map(|it| tree[it.symbol].signature());
                    for &parameter in signatures.flat_map(|it| it.parameters.get(index)) {
                        self.flows.add(&origin.holders, Holder::Variable(parameter));
                    }
                    let is_const =
                        self.pointee(arguments[index]).is_some_and(|it| it.qualifiers.is_const);
                    if node.definitions.is_empty() && !is_const {
                        self.flows.add(&origin.holders, Holder::Written);
                    }
                    hidden.push(origin.code);
                }
                let comma = if arguments.is_empty() { "" } else { ", " };
                self.edits
                    .insert_before(tree[id].span.end - 1, &format!("{comma}{}", hidden.join(", ")));
                if node.keeps_original {
                    self.edits.replace(named.span.start, &renamed(name));
                }
            }
            (Form::Unchanged(_) | Form::External, _) if tree[id].is_evaluated => {
                self.escape(
                    arguments,
                    &format!("it gives a pointer to `{name}`, which is not checked"),
                );
            }
            _ => {}
        }
    }

    /// Which arguments of a call need their objects passed. Only the compiler may know which of
    /// several overloads is called, and then the arguments' own types have to tell.
    fn arguments_with_objects(&self, function: SymbolId, arguments: &[ExprId]) -> Vec<usize> {
        let tree = self.tree;
        let fitting = tree.overloads(function).filter(|&it| {
            tree[it]
                .signature()
                .is_some_and(|signature| signature.parameters.len() == arguments.len())
        });
        let mut all = Vec::from_iter(
            fitting.map(|it| Vec::from_iter(object_parameters(tree, it).map(|it| it.0))),
        );
        all.dedup();
        match <[_; 1]>::try_from(all) {
            Ok([indexes]) => indexes,
            Err(_) => (0..arguments.len())
                .filter(|&at| has_object(tree, tree[arguments[at]].ty))
                .collect(),
        }
    }

    /// Adds to every definition and prototype.
    pub(super) fn declare_hidden_parameters(&mut self) {
        let tree = self.tree;
        for (id, symbol) in tree.symbols() {
            let Some(signature) = symbol.signature() else { continue };
            let node = &self.graph.nodes[&*symbol.name];
            let hidden = match node.form {
                Form::Kernel => kernels::hidden_parameters(tree, id, self.settings),
                Form::Helper => {
                    let objects = object_parameters(tree, id)
                        .map(|(_, it)| format!(", clsan_object clsan_o{}", tree[it].at));
                    "CLSAN_STATE".to_owned() + &String::from_iter(objects)
                }
                _ => continue,
            };
            let list = &signature.list;
            if signature.parameters.is_empty() {
                self.edits.erase(list.start + 1..list.end - 1);
            }
            let comma = if signature.parameters.is_empty() { "" } else { ", " };
            self.edits.insert_before(list.end - 1, &format!("{comma}{hidden}"));
            if node.form == Form::Helper && node.keeps_original {
                self.edits.replace(symbol.at, &renamed(&symbol.name));
                self.keep_original(id, signature);
            }
        }
        for function in tree
            .functions()
            .filter(|it| self.graph.nodes[&*tree[it.symbol].name].form == Form::Helper)
        {
            // With plain `inline` there is no definition to call, and the function has grown.
            let specifiers = &tree.tokens[function.span.start..tree[function.symbol].at];
            let has = |words: &[&str]| specifiers.iter().any(|token| token.is_any(words));
            if has(&["inline", "__inline", "__inline__"]) && !has(&["static", "noinline"]) {
                self.edits.insert_before(function.span.start, "__attribute__((always_inline)) ");
            }
        }
    }

    /// Declares a helper once more as it was, for code that is not rewritten. It checks nothing.
    fn keep_original(&mut self, id: SymbolId, signature: &Signature) {
        let tree = self.tree;
        let text = |span: Span| {
            let tokens =
                tree.tokens[span].iter().filter(|token| token.kind != TokenKind::Directive);
            spaced(&Vec::from_iter(tokens.cloned()))
        };
        for item in &tree.items {
            match item {
                Item::Declaration(declaration) if declaration.symbols.contains(&id) => {
                    self.edits
                        .insert_after(declaration.span.end - 1, &text(declaration.span.clone()));
                }
                Item::Function(function) if function.symbol == id => {
                    let own = signature.parameters.iter().map(|&it| tree[it].name.to_string());
                    let objects = object_parameters(tree, id).map(|_| Origin::unknown().code);
                    let arguments =
                        Vec::from_iter(own.chain(["&clsan_off".to_owned()]).chain(objects));
                    let wrapper = format!(
                        " {} {{ clsan_state clsan_off = {{0}}; return {}({}); }}",
                        text(function.span.start..function.body_span.start),
                        renamed(&tree[id].name),
                        arguments.join(", ")
                    );
                    self.edits.insert_after(function.span.end - 1, &wrapper);
                }
                _ => {}
            }
        }
    }
}
