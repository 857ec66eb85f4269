//! Adds the hidden parameters to declarations of functions, and their arguments to calls.

use clscope_clc::tree::{ExprId, ExprKind, Item, Signature, Span, SymbolId};
use clscope_clc::{TokenKind, spaced};

use super::flows::{Holder, Origin};
use super::parameters::{hidden_parameters, object_parameters};
use super::rewriter::Rewriter;
use crate::analysis::{Form, has_object};

/// The name of a helper that also keeps its original form, under its own name.
fn renamed(name: &str) -> String {
    format!("clsan_checked_{name}")
}

impl<'t> Rewriter<'t> {
    pub(super) fn call(&mut self, id: ExprId, name: &'t str, arguments: &[ExprId]) {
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
                Form::Kernel => hidden_parameters(tree, id, self.settings),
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
