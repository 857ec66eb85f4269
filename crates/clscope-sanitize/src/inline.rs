//! Copies the functions that have barriers into a kernel. Its barriers can then be turned into
//! jumps, which cannot leave a function.

use std::collections::BTreeMap;

use clscope_clc::tree::{
    Expr, ExprId, ExprKind, Function, Span, Stmt, StmtKind, Symbol, SymbolKind,
};
use clscope_clc::{BinaryOp, Token, TokenKind, Tree, TypeKind, tokens_at};
use foldhash::HashSet;

use crate::analysis::{BuiltIn, CallGraph, Callee, Form, callee};

const PREFIX: &str = "clsan_copy";

/// The name that a variable had before its function was copied.
pub(crate) fn original_name(mut name: &str) -> &str {
    while let Some((_, rest)) = name.strip_prefix(PREFIX).and_then(|rest| rest.split_once('_')) {
        name = rest;
    }
    name
}

/// Changes to a program's tokens, which keep their places.
#[derive(Default)]
struct Splices {
    /// What goes before each position.
    inserted: BTreeMap<usize, Vec<Token>>,
    removed: HashSet<usize>,
}

impl Splices {
    fn insert(&mut self, at: usize, tokens: impl IntoIterator<Item = Token>) {
        self.inserted.entry(at).or_default().extend(tokens);
    }

    fn replace(&mut self, span: Span, tokens: Vec<Token>) {
        self.insert(span.start, tokens);
        self.removed.extend(span);
    }

    fn apply(&self, tokens: &[Token], span: Span) -> Vec<Token> {
        let at = |at| {
            let kept = (!self.removed.contains(&at)).then(|| &tokens[at]);
            self.inserted.get(&at).into_iter().flatten().chain(kept)
        };
        span.flat_map(at).cloned().collect()
    }
}

/// The program with one level of such calls replaced in these kernels, or none if no call can be.
pub(crate) fn barrier_calls<'t>(
    tree: &'t Tree,
    graph: &CallGraph<'t>,
    kernels: &[&'t Function],
    round: usize,
) -> Option<Vec<Token>> {
    let mut splices = Splices::default();
    for kernel in kernels {
        let statements = Vec::from_iter(tree.stmts_in(&kernel.body_span).map(|(_, it)| it));
        let starts_loop = |statement: &Stmt| {
            statements.iter().any(|it| match it.kind {
                StmtKind::For { start, .. } => tree[start].span == statement.span,
                _ => false,
            })
        };
        for statement in &statements {
            let Some((call, helper)) = first_call(tree, graph, statement) else { continue };
            let name = format!("{PREFIX}{round}x{}", call.span.start);
            let copy = InlinedCall { tree, call, helper, name };
            let Some(block) = copy.block(kernel).filter(|_| !starts_loop(statement)) else {
                continue;
            };
            let (span, at) = (&statement.span, &tree.tokens[call.span.start]);
            // A declaration stands in a block already, and its names must stay visible.
            let needs_braces = !matches!(statement.kind, StmtKind::Declaration(_));
            let (open, close) = if needs_braces { ("{", "}") } else { ("", "") };
            splices.insert(span.start, tokens_at(open, at).into_iter().chain(block));
            splices.replace(call.span.clone(), tokens_at(&copy.result(), at));
            splices.inserted.entry(span.end).or_default().splice(..0, tokens_at(close, at));
        }
    }
    (!splices.removed.is_empty()).then(|| splices.apply(&tree.tokens, 0..tree.tokens.len()))
}

/// The first call of a function with barriers that a statement makes before all else, and always.
fn first_call<'t>(
    tree: &'t Tree,
    graph: &CallGraph<'t>,
    statement: &Stmt,
) -> Option<(&'t Expr, &'t Function)> {
    let whole = match &statement.kind {
        &StmtKind::Expression(expr) | &StmtKind::Return(Some(expr)) => expr,
        &StmtKind::Switch { value, .. } => value,
        StmtKind::If { branches, .. } => branches.first()?.0,
        StmtKind::Declaration(declaration) => tree[*declaration.symbols.first()?].initializer?,
        _ => return None,
    };
    let all = || tree.exprs_in(&tree[whole].span).map(|(_, expr)| expr);
    let (call, node) =
        all().filter(|expr| expr.is_evaluated).find_map(|expr| match callee(tree, expr)? {
            (Callee::Declared(name), _) if graph.reaches(name, BuiltIn::is_collective) => {
                Some((expr, &graph.nodes[name]))
            }
            _ => None,
        })?;
    let comes_after = |first: ExprId| tree[first].span.end <= call.span.start;
    let is_sequenced =
        all().filter(|it| it.span.contains(&call.span.start)).any(|it| match it.kind {
            ExprKind::Conditional(first, ..)
            | ExprKind::Comma(first, _)
            | ExprKind::Binary(BinaryOp::And | BinaryOp::Or, first, _) => comes_after(first),
            ExprKind::Statements(_) | ExprKind::Generic(_) => true,
            _ => false,
        });
    match (&node.form, &node.definitions[..], is_sequenced) {
        (Form::Helper, [helper], false) => Some((call, helper)),
        _ => None,
    }
}

/// One function's body in the place of one call.
struct InlinedCall<'t> {
    tree: &'t Tree,
    call: &'t Expr,
    helper: &'t Function,
    /// That of its result, and the start of all its other names.
    name: String,
}

impl InlinedCall<'_> {
    fn is_void(&self) -> bool {
        *self.tree.types.kind(self.call.ty) == TypeKind::Void
    }

    fn result(&self) -> String {
        if self.is_void() { "((void)0)".to_owned() } else { self.name.clone() }
    }

    fn code(&self, text: &str) -> Vec<Token> {
        tokens_at(text, &self.tree.tokens[self.call.span.start])
    }

    /// The statements that leave the call's value in `result`. None if they would not mean the same.
    fn block(&self, kernel: &Function) -> Option<Vec<Token>> {
        let (tree, name) = (self.tree, &self.name);
        let mut splices = self.renamed(kernel)?;
        let mut block = match self.is_void() {
            true => self.code("{"),
            false => {
                self.code(&format!("__typeof__({}) {name}; {{", tree.types.spelling(self.call.ty)?))
            }
        };
        block.extend(self.parameters(&mut splices)?);
        let body = &self.helper.body_span;
        for (_, statement) in tree.stmts_in(body) {
            match statement.kind {
                StmtKind::Return(value) => {
                    let keyword = tree.return_keyword(statement)?;
                    let (open, close) = match value {
                        Some(_) if !self.is_void() => (format!("{{ {name} = ("), ")"),
                        _ => ("{".to_owned(), ""),
                    };
                    let code = |text: &str| tokens_at(text, &tree.tokens[keyword]);
                    let end = statement.span.end;
                    splices.replace(keyword..keyword + 1, code(&open));
                    splices.replace(end - 1..end, code(&format!("{close}; goto {name}end; }}")));
                }
                StmtKind::Goto(_) => return None,
                _ => {}
            }
        }
        block.extend(splices.apply(&tree.tokens, body.clone()));
        block.extend(self.code(&format!("{name}end: ; }}")));
        Some(block)
    }

    /// Gives the helper's variables names of their own. None if one of the kernel's would hide a
    /// name that the helper uses, or if the helper has a variable that outlasts a call.
    fn renamed(&self, kernel: &Function) -> Option<Splices> {
        let (tree, span) = (self.tree, &self.helper.span);
        let is_own = |symbol| {
            let symbol: &Symbol = &tree[symbol];
            span.contains(&symbol.at)
                && matches!(symbol.kind, SymbolKind::Variable | SymbolKind::Parameter)
        };
        let declarations =
            tree.symbols().filter(|&(id, _)| is_own(id)).map(|(_, symbol)| symbol.at);
        let uses = tree
            .exprs_in(span)
            .filter(|(_, it)| matches!(it.kind, ExprKind::Name(Some(id)) if is_own(id)));
        let mut splices = Splices::default();
        for at in declarations.chain(uses.map(|(_, expr)| expr.span.start)) {
            let token = &tree.tokens[at];
            splices.replace(at..at + 1, tokens_at(&format!("{}_{}", self.name, token.text), token));
        }
        let in_kernel = tree.symbols().filter(|(_, it)| kernel.span.contains(&it.at));
        let mut hidden: HashSet<&str> = in_kernel.map(|(_, symbol)| &*symbol.name).collect();
        hidden.insert("static");
        let clashes = |at: usize| {
            let is_field = tree.tokens[at - 1].is_any(&[".", "->"]);
            !is_field && !splices.removed.contains(&at) && hidden.contains(&*tree.tokens[at].text)
        };
        (!self.helper.body_span.clone().any(clashes)).then_some(splices)
    }

    /// Declares each parameter as a variable. An image cannot be one, so its argument's name is put
    /// in its place.
    fn parameters(&self, splices: &mut Splices) -> Option<Vec<Token>> {
        let tree = self.tree;
        let (_, arguments) = callee(tree, self.call)?;
        let parameters = &tree[self.helper.symbol].signature()?.parameters;
        (parameters.len() == arguments.len()).then_some(())?;
        let mut declarations = Vec::new();
        for (&id, &argument) in parameters.iter().zip(arguments) {
            let (parameter, value) = (&tree[id], &tree.tokens[tree[argument].span.clone()]);
            if matches!(tree.types.kind(parameter.ty), TypeKind::Image(_) | TypeKind::Sampler) {
                value.iter().all(|token| token.kind != TokenKind::Punctuator).then_some(())?;
                let uses = tree.exprs_in(&self.helper.body_span).map(|(_, expr)| expr);
                for it in
                    uses.filter(|it| matches!(it.kind, ExprKind::Name(Some(one)) if one == id))
                {
                    splices.inserted.insert(it.span.start, value.to_vec());
                }
                continue;
            }
            let ty = tree.types.spelling(parameter.ty.unqualified())?;
            let declaration = format!("__typeof__({ty}) {}_{} =", self.name, parameter.name);
            declarations.extend(tokens_at(&declaration, &tree.tokens[parameter.at]));
            declarations.extend(value.iter().cloned().chain(self.code(";")));
        }
        Some(declarations)
    }
}
