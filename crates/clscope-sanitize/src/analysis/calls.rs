//! Which functions call which, and so which of them are rewritten.

use std::collections::{BTreeMap, BTreeSet};

use clscope_clc::tree::{Expr, ExprId, ExprKind, Function, Item, Span};
use clscope_clc::{TokenKind, Tree, Type, TypeKind};

use super::built_ins::BuiltIn;

/// What becomes of all the functions with one name.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Form {
    /// It has nothing to check, and stays as it is.
    Pure,
    /// It gets the work-item's state, and the object of each pointer.
    Helper,
    Kernel,
    /// It stays as it is for this reason, and so does not check itself.
    Unchanged(String),
    /// It is declared, and the device defines it.
    External,
}

#[derive(Debug)]
pub(crate) struct Node<'t> {
    pub(crate) form: Form,
    /// There are several if it is overloaded, and none if another unit defines it.
    pub(crate) definitions: Vec<&'t Function>,
    pub(crate) is_kernel: bool,
    /// Code that is not rewritten may call it, and so needs a form without hidden parameters.
    pub(crate) keeps_original: bool,
    pub(crate) is_exported: bool,
    /// It has an operator whose result is a real, or a vector of those.
    pub(crate) computes_with_reals: bool,
    pub(crate) callees: BTreeSet<&'t str>,
    /// Each with its call.
    pub(crate) built_ins: Vec<(BuiltIn, ExprId)>,
}

pub(crate) struct CallGraph<'t> {
    pub(crate) nodes: BTreeMap<&'t str, Node<'t>>,
}

/// What a call names.
#[derive(Clone, Copy)]
pub(crate) enum Callee<'t> {
    Declared(&'t str),
    BuiltIn(BuiltIn, &'t str),
}

/// What `expr` calls, and with which arguments, if it is the call of a function.
pub(crate) fn callee<'t>(tree: &'t Tree, expr: &'t Expr) -> Option<(Callee<'t>, &'t [ExprId])> {
    let ExprKind::Call(named, arguments) = &expr.kind else { return None };
    let named = tree.without_parentheses(*named);
    let name = &*tree.tokens[named.span.start].text;
    match named.kind {
        ExprKind::Name(None) => Some((Callee::BuiltIn(BuiltIn::named(name), name), arguments)),
        ExprKind::Name(Some(symbol)) => {
            tree[symbol].signature().map(|_| (Callee::Declared(name), &arguments[..]))
        }
        _ => None,
    }
}

/// Whether a value of this type has an object beside it.
pub(crate) fn has_object(tree: &Tree, ty: Type) -> bool {
    matches!(tree.types.kind(ty), TypeKind::Pointer(_) | TypeKind::Array(..) | TypeKind::Image(_))
}

impl<'t> CallGraph<'t> {
    /// `leaves_out` says why a kernel is not to be rewritten, if so. `is_part` says that the program
    /// will be linked with others.
    pub(crate) fn new(
        tree: &'t Tree,
        is_part: bool,
        leaves_out: impl Fn(&Function) -> Option<String>,
    ) -> Self {
        let mut graph = Self { nodes: declared(tree, is_part) };
        for function in tree.functions() {
            graph.define(tree, function, is_part, &leaves_out);
        }
        graph.leave_called_kernels(tree);
        graph.find_helpers();
        let unchanged = graph.nodes.values().filter(|node| matches!(node.form, Form::Unchanged(_)));
        let spans = unchanged.flat_map(|node| &node.definitions).map(|it| &it.body_span);
        for name in Vec::from_iter(spans.chain(unparsed_items(tree)).flat_map(|it| names(tree, it)))
        {
            graph.nodes.entry(name).and_modify(|node| node.keeps_original = true);
        }
        graph
    }

    fn define(
        &mut self,
        tree: &'t Tree,
        function: &'t Function,
        is_part: bool,
        leaves_out: impl Fn(&Function) -> Option<String>,
    ) {
        let symbol = &tree[function.symbol];
        let Some(node) = self.nodes.get_mut(&*symbol.name) else { return };
        if node.definitions.is_empty() {
            let specifiers = &tree.tokens[function.span.start..symbol.at];
            let is_own = specifiers.iter().any(|token| token.is_any(&["static", "inline"]));
            node.is_exported = is_part && !node.is_kernel && !is_own;
            node.keeps_original = node.is_exported;
            node.form = match (node.is_kernel, node.is_exported) {
                (true, _) => Form::Kernel,
                (_, true) => Form::Helper,
                _ => Form::Pure,
            };
        }
        node.definitions.push(function);
        let mut obstacle = match &function.body {
            Err(error) => Some(format!("clscope cannot parse it: {error}")),
            Ok(_) => leaves_out(function).filter(|_| node.is_kernel),
        };
        let parameters = symbol.signature().into_iter().flat_map(|it| &it.parameters);
        let mut has_work = parameters.into_iter().any(|&it| has_object(tree, tree[it].ty));
        for (id, expr) in tree.exprs_in(&function.body_span).filter(|it| it.1.is_evaluated) {
            has_work |= has_object(tree, expr.ty);
            node.computes_with_reals |= matches!(expr.kind, ExprKind::Binary(..))
                && tree.types.lanes(expr.ty).is_some_and(|(scalar, _)| scalar.is_float());
            match (callee(tree, expr), &expr.kind) {
                (Some((Callee::Declared(name), _)), _) => drop(node.callees.insert(name)),
                (Some((Callee::BuiltIn(built_in, _), _)), _) => {
                    has_work |= matches!(built_in, BuiltIn::Barrier | BuiltIn::SubGroupBarrier);
                    node.built_ins.push((built_in, id));
                }
                (_, ExprKind::Block(_)) => obstacle = Some("it has a block".to_owned()),
                _ => {}
            }
        }
        match (obstacle, &node.form) {
            (Some(reason), _) => node.form = Form::Unchanged(reason),
            (None, Form::Pure) if has_work => node.form = Form::Helper,
            _ => {}
        }
    }

    /// A kernel's hidden parameters are not those that a caller could give it.
    fn leave_called_kernels(&mut self, tree: &'t Tree) {
        let bodies = tree.functions().filter(|it| it.body.is_err()).map(|it| &it.body_span);
        let unparsed = bodies.chain(unparsed_items(tree)).flat_map(|span| names(tree, span));
        let called = self.nodes.values().flat_map(|node| &node.callees).copied();
        for name in Vec::from_iter(called.chain(unparsed)) {
            match self.nodes.get_mut(name) {
                Some(Node { form: form @ Form::Kernel, .. }) => {
                    *form = Form::Unchanged("it is also called as a function".to_owned());
                }
                _ => continue,
            }
        }
    }

    /// Whatever calls a helper needs a state to pass on.
    fn find_helpers(&mut self) {
        loop {
            let calls_helper =
                |node: &Node| node.callees.iter().any(|name| self.nodes[name].form == Form::Helper);
            let pure = self.nodes.iter().filter(|(_, node)| node.form == Form::Pure);
            let found = Vec::from_iter(pure.filter(|it| calls_helper(it.1)).map(|it| *it.0));
            if found.is_empty() {
                return;
            }
            for name in found {
                self.nodes.entry(name).and_modify(|node| node.form = Form::Helper);
            }
        }
    }

    /// `name`, and every function that it may come to call.
    pub(crate) fn reach(
        &self,
        name: &'t str,
    ) -> impl Iterator<Item = (&'t str, &Node<'t>)> + Clone {
        let (mut found, mut open) = (BTreeSet::from([name]), vec![name]);
        while let Some(name) = open.pop() {
            open.extend(self.nodes[name].callees.iter().filter(|&&callee| found.insert(callee)));
        }
        Vec::from_iter(found).into_iter().map(|name| (name, &self.nodes[name]))
    }

    /// Whether `name` may come to call a built-in function of some kind.
    pub(crate) fn reaches(&self, name: &'t str, is_wanted: impl Fn(BuiltIn) -> bool) -> bool {
        self.reach(name).any(|(_, node)| node.built_ins.iter().any(|it| is_wanted(it.0)))
    }

    /// The kernels that are to be rewritten.
    pub(crate) fn kernels(&self) -> impl Iterator<Item = (&'t str, &'t Function)> {
        let kernels = self.nodes.iter().filter(|(_, node)| node.form == Form::Kernel);
        kernels.flat_map(|(&name, node)| node.definitions.first().map(|&function| (name, function)))
    }
}

/// Every function, as it is if it turns out to have no definition.
fn declared(tree: &Tree, is_part: bool) -> BTreeMap<&str, Node<'_>> {
    let mut nodes = BTreeMap::new();
    for (_, symbol) in tree.symbols() {
        let Some(signature) = symbol.signature() else { continue };
        // Names that are reserved, or a vendor's, are declared by programs and defined by no unit.
        let is_device_s = ["__", "intel_", "amd_", "arm_", "qcom_", "llvm"]
            .iter()
            .any(|prefix| symbol.name.starts_with(prefix));
        let is_import = is_part && !signature.is_kernel && !is_device_s;
        let node = Node {
            form: if is_import { Form::Helper } else { Form::External },
            definitions: Vec::new(),
            is_kernel: signature.is_kernel,
            keeps_original: is_import,
            is_exported: false,
            computes_with_reals: false,
            callees: BTreeSet::new(),
            built_ins: Vec::new(),
        };
        nodes.insert(&*symbol.name, node);
    }
    nodes
}

fn unparsed_items(tree: &Tree) -> impl Iterator<Item = &Span> {
    tree.items.iter().filter_map(|item| match item {
        Item::Unparsed(span, _) => Some(span),
        _ => None,
    })
}

fn names<'t>(tree: &'t Tree, span: &Span) -> impl Iterator<Item = &'t str> + use<'t> {
    let tokens = tree.tokens[span.clone()].iter();
    tokens.filter(|token| token.kind == TokenKind::Name).map(|token| &*token.text)
}
