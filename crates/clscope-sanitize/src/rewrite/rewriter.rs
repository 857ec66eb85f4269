//! What is kept while a program is rewritten, and the means that all parts of that use.

use std::collections::BTreeSet;

use clscope_clc::tree::{ExprId, Function, Span, SymbolId};
use clscope_clc::{AddressSpace, Edits, Place, Token, Tree, Type, TypeKind};
use clscope_protocol::sanitize::Gaps;
use foldhash::{HashMap, HashSet};

use super::flows::{Flows, Origin};
use super::uses::Uses;
use crate::analysis::{BuiltIn, CallGraph, Callee, callee};
use crate::settings::Settings;
use crate::sites::{Action, Site, SiteId, Sites};

pub(super) struct Rewriter<'t> {
    pub(super) tree: &'t Tree,
    original: &'t Tree,
    pub(super) graph: &'t CallGraph<'t>,
    pub(super) settings: &'t Settings<'t>,
    pub(super) uses: Uses,
    pub(super) edits: Edits<'t>,
    pub(super) sites: Sites,
    pub(super) flows: Flows,
    /// The site of each variable that a pointer has come from.
    pub(super) variables: HashMap<SymbolId, SiteId>,
    /// The function that is being rewritten.
    pub(super) current: Body<'t>,
    /// Those that have been, by name.
    pub(super) facts: HashMap<&'t str, Facts>,
    /// Asynchronous copies are replaced by loops. They are not if a vendor's kind shares their waits.
    pub(super) replaces_copies: bool,
    /// The program has a memory fence, so its `volatile` accesses may be meant as atomics.
    pub(super) has_fences: bool,
    pub(super) has_copies: bool,
    pub(super) has_lookups: bool,
    names: usize,
}

/// What the function that is being rewritten has come to need.
#[derive(Default)]
pub(super) struct Body<'t> {
    pub(super) function: Option<&'t Function>,
    /// Declarations for its start.
    pub(super) variables: String,
    /// The pointer variables that have been given an object.
    pub(super) companions: HashSet<SymbolId>,
    /// The variables whose object is always that of a parameter.
    pub(super) aliases: HashMap<SymbolId, Origin>,
    /// About how many accesses it has.
    pub(super) accesses: usize,
    pub(super) regions: Vec<Region>,
    /// The cells of its `local` variables lie in local memory too.
    pub(super) has_near_cells: bool,
    /// The first cell of each of those variables.
    pub(super) local_cells: HashMap<SymbolId, u64>,
    /// The sites of its barriers, if they are turned into jumps.
    pub(super) jumps: Option<Vec<SiteId>>,
    pub(super) facts: Facts,
}

/// A loop or a body, at whose end the bad accesses in it are reported.
pub(super) struct Region {
    pub(super) span: Span,
    /// The statements that do that.
    pub(super) reports: String,
}

/// What a kernel must know of the functions that it calls, and of itself.
#[derive(Default)]
pub(super) struct Facts {
    pub(super) gaps: Gaps,
    /// It reads an atomic in global memory.
    pub(super) acquires: bool,
    /// How many cells its `local` variables have in the arena.
    pub(super) local_cells: u64,
    /// The functions that its sites were written in.
    pub(super) copied: BTreeSet<String>,
}

impl<'t> Rewriter<'t> {
    pub(super) fn new(
        tree: &'t Tree,
        original: &'t Tree,
        graph: &'t CallGraph<'t>,
        settings: &'t Settings<'t>,
    ) -> Self {
        let mut built_ins = graph.nodes.values().flat_map(|node| &node.built_ins);
        let is_vendor_s_copy = |&(built_in, call): &(BuiltIn, ExprId)| {
            let name = callee(tree, &tree[call]).map(|it| it.0);
            built_in == BuiltIn::Collective
                && matches!(name, Some(Callee::BuiltIn(_, name)) if name.starts_with("async"))
        };
        Self {
            tree,
            original,
            graph,
            settings,
            uses: Uses::of(tree),
            edits: Edits::new(&tree.tokens),
            sites: Sites::for_tokens(&tree.tokens),
            flows: Flows::default(),
            variables: HashMap::default(),
            current: Body::default(),
            facts: HashMap::default(),
            replaces_copies: !built_ins.clone().any(is_vendor_s_copy),
            has_fences: built_ins.any(|it| it.0 == BuiltIn::Fence),
            has_copies: false,
            has_lookups: false,
            names: 0,
        }
    }

    /// A name that nothing else in the program has.
    pub(super) fn name(&mut self, stem: &str) -> String {
        self.names += 1;
        format!("clsan_{stem}{}", self.names)
    }

    /// A new variable that lasts for the whole function.
    pub(super) fn temporary(&mut self, ty: &str) -> String {
        let name = self.name("t");
        self.current.variables += &format!("{ty} {name}; ");
        name
    }

    /// Takes an expression's text out of the program, in parentheses.
    pub(super) fn take(&mut self, expr: ExprId) -> String {
        format!("({})", self.edits.take(&self.tree[expr].span))
    }

    /// Moves an expression into a new variable that `code` declares, and returns its name.
    pub(super) fn hoist(&mut self, expr: ExprId, code: &mut String) -> String {
        let (name, value) = (self.name("v"), self.take(expr));
        *code += &format!("__auto_type {name} = {value}; ");
        name
    }

    /// Puts statements in an expression's place. The last gives its value.
    pub(super) fn replace(&mut self, expr: ExprId, statements: &str) {
        self.edits.replace_span(&self.tree[expr].span, &format!("({{ {statements} }})"));
    }

    pub(super) fn is_pointer(&self, ty: Type) -> bool {
        matches!(self.tree.types.kind(ty), TypeKind::Pointer(_))
    }

    pub(super) fn is_array(&self, ty: Type) -> bool {
        matches!(self.tree.types.kind(ty), TypeKind::Array(..))
    }

    /// What an expression points to, if it is a pointer or an array.
    pub(super) fn pointee(&self, expr: ExprId) -> Option<Type> {
        self.tree.types.element(self.tree[expr].ty)
    }

    /// The address in `pointer`, which points to `target`, as a number.
    pub(super) fn address(pointer: &str, target: Option<Type>) -> String {
        match target.and_then(|target| target.qualifiers.space) {
            Some(AddressSpace::Constant) => format!("(size_t)({pointer})"),
            _ => format!("CLSAN_ADDRESS({pointer})"),
        }
    }

    pub(super) fn site(&mut self, span: &Span, action: Action) -> SiteId {
        let (first, last) = (&self.tree.tokens[span.start], &self.tree.tokens[span.end - 1]);
        let place = first.place.clone();
        let is_later = last.place.line == place.line && last.place.column > place.column;
        let end_column = is_later.then(|| last.place.column + last.text.len() as u32);
        let function = self.function_at(&place);
        self.current.facts.copied.extend(function.clone());
        self.sites.add(Site { place, end_column, function, action })
    }

    /// The function in which something was written, which may since have been copied into another.
    fn function_at(&self, place: &Place) -> Option<String> {
        let holds = |tree: &Tree, function: &Function| {
            let position = |token: &Token| (token.place.line, token.place.column);
            let (first, last) =
                (&tree.tokens[function.span.start], &tree.tokens[function.span.end - 1]);
            first.place.file == place.file
                && (position(first)..=position(last)).contains(&(place.line, place.column))
        };
        let (tree, original, current) = (self.tree, self.original, self.current.function?);
        let has_copies = tree.tokens.len() != original.tokens.len();
        let other = (has_copies && !holds(tree, current))
            .then(|| original.functions().find(|function| holds(original, function)));
        let symbol = other.flatten().map_or(&tree[current.symbol], |other| &original[other.symbol]);
        Some(symbol.name.to_string())
    }

    /// The names of a kernel and of all functions whose code it may run, copied into it or not.
    pub(super) fn original_reach(&self, kernel: &'t str) -> BTreeSet<String> {
        let names = self.graph.reach(kernel).map(|(name, _)| name);
        let copied =
            names.clone().filter_map(|name| self.facts.get(name)).flat_map(|it| &it.copied);
        names.map(str::to_owned).chain(copied.cloned()).collect()
    }

    /// Notes that something at this place is not checked.
    pub(super) fn gap(&mut self, span: &Span, what: &str, may_write: bool) {
        let line = self.tree.tokens[span.start].place.line;
        let gaps = &mut self.current.facts.gaps;
        gaps.writes_unseen |= may_write;
        // One place is enough to show what is meant.
        if !gaps.reasons.iter().any(|reason| reason.starts_with(what)) {
            gaps.reasons.push(format!("{what}, as on line {line}"));
        }
    }
}
