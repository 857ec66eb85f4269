//! Follows each pointer back to the object that it came from.
//!
//! A pointer variable has a *companion* variable, which holds its object. The object of any other
//! pointer is looked up by its address.

use clscope_clc::tree::{ExprId, ExprKind, SymbolId, SymbolKind};
use clscope_clc::{AddressSpace, BinaryOp, Tree, Type, TypeKind, UnaryOp};

use super::flows::{Holder, Origin};
use super::lvalues::Root;
use super::rewriter::Rewriter;
use crate::analysis::{BuiltIn, Callee, Form, callee};
use crate::device::RING_CELLS;
use crate::inline::original_name;
use crate::sites::Action;

/// A cell for every `1 << shift` bytes tells the elements of an array of this type apart.
pub(super) fn cell_shift(tree: &Tree, mut ty: Type) -> u8 {
    while let TypeKind::Array(element, _) = *tree.types.kind(ty) {
        ty = element;
    }
    tree.types.layout(ty).map_or(0, |layout| layout.size.trailing_zeros().min(2) as u8)
}

impl Rewriter<'_> {
    /// The name of a variable's companion, if it has one.
    pub(super) fn companion(&mut self, variable: SymbolId) -> Option<String> {
        let symbol = &self.tree[variable];
        let is_image = matches!(self.tree.types.kind(symbol.ty), TypeKind::Image(_));
        let is_private = symbol.ty.qualifiers.space == Some(AddressSpace::Private);
        (is_image
            || (self.is_pointer(symbol.ty) && is_private && !self.uses.is_addressed(variable)))
        .then_some(())?;
        let name = format!("clsan_o{}", symbol.at);
        if self.current.companions.insert(variable) {
            self.current.variables += &format!("clsan_object {name} = clsan_unknown(); ");
        }
        Some(name)
    }

    pub(super) fn is_null(&self, mut expr: ExprId) -> bool {
        loop {
            let inner = self.tree.without_parentheses(expr);
            match inner.kind {
                ExprKind::Cast(operand) if self.is_pointer(inner.ty) => expr = operand,
                ExprKind::Name(None) => return self.tree.tokens[inner.span.start].is("NULL"),
                _ => return inner.value == Some(0),
            }
        }
    }

    /// The object of a pointer, an array or an image. This may add to the expression's text, so it
    /// must come before that is taken.
    pub(super) fn origin(&mut self, mut id: ExprId) -> Origin {
        let tree = self.tree;
        loop {
            let expr = &tree[id];
            id = match expr.kind {
                _ if self.is_null(id) => return Origin::plain("clsan_null(0)"),
                ExprKind::Literal => return Origin::unknown(),
                ExprKind::Parenthesized(inner) | ExprKind::Comma(_, inner) => inner,
                _ if self.is_array(expr.ty) => return self.origin_of_lvalue(id, id),
                ExprKind::Unary(UnaryOp::AddressOf, operand) => {
                    return self.origin_of_lvalue(operand, id);
                }
                ExprKind::Binary(_, left, _) if self.pointee(left).is_some() => left,
                ExprKind::Binary(_, _, right) if self.pointee(right).is_some() => right,
                ExprKind::Cast(operand) => match self.pointer_in(operand) {
                    Some(pointer) => pointer,
                    None => return self.look_up(id),
                },
                ExprKind::Conditional(condition, Some(yes), no) => {
                    return self.either(condition, yes, no);
                }
                ExprKind::Name(_) => {
                    return self.of_variable(id).unwrap_or_else(|| self.look_up(id));
                }
                ExprKind::Assignment(_, target, _) | ExprKind::Unary(_, target)
                    if !expr.is_lvalue =>
                {
                    return self.of_variable(target).unwrap_or_else(|| self.look_up(id));
                }
                _ => match callee(tree, expr) {
                    Some((Callee::BuiltIn(BuiltIn::Harmless, _), &[pointer])) => pointer,
                    Some((Callee::Declared(name), _))
                        if self.graph.nodes[name].form == Form::Helper =>
                    {
                        return self.keep(id, |_| "clsan->returned".to_owned());
                    }
                    _ => return self.look_up(id),
                },
            };
        }
    }

    /// The companion of the variable that `expr` names.
    pub(super) fn of_variable(&mut self, expr: ExprId) -> Option<Origin> {
        let ExprKind::Name(Some(symbol)) = self.tree.without_parentheses(expr).kind else {
            return None;
        };
        if let Some(alias) = self.current.aliases.get(&symbol) {
            return Some(alias.clone());
        }
        let is_fixed = matches!(self.tree[symbol].kind, SymbolKind::Parameter)
            && !self.uses.is_assigned(symbol);
        let (holders, fixed_by) = (vec![Holder::Variable(symbol)], is_fixed.then_some(symbol));
        Some(Origin { code: self.companion(symbol)?, holders, fixed_by })
    }

    /// `expr` if it is a pointer, or the pointer that a number was made of by adding or masking.
    fn pointer_in(&self, mut expr: ExprId) -> Option<ExprId> {
        use BinaryOp::{Add, BitAnd, BitOr, Subtract};
        while self.pointee(expr).is_none() {
            expr = match self.tree[expr].kind {
                ExprKind::Parenthesized(inner) | ExprKind::Cast(inner) => inner,
                ExprKind::Binary(Add | Subtract | BitAnd | BitOr, left, right) => {
                    let mut others =
                        self.tree.exprs_in(&self.tree[right].span).map(|(_, it)| &it.kind);
                    let is_address = |kind: &ExprKind| match *kind {
                        ExprKind::Cast(operand) => self.pointee(operand).is_some(),
                        _ => false,
                    };
                    (!others.any(is_address) && self.pointee(right).is_none()).then_some(left)?
                }
                _ => return None,
            };
        }
        Some(expr)
    }

    /// The object that an lvalue is a part of. `pointer` is the expression that points to it.
    fn origin_of_lvalue(&mut self, lvalue: ExprId, pointer: ExprId) -> Origin {
        match self.lvalue(lvalue).root {
            Root::Variable(symbol) => self.variable(symbol),
            Root::Pointer { pointer, .. } => self.origin(pointer),
            Root::Other if self.pointee(pointer).is_some() => Origin::unknown(),
            Root::Other => self.look_up(pointer),
        }
    }

    /// The address of a `local` variable is moved by a zero that the compiler cannot know. PoCL
    /// crashes on arithmetic with such addresses as constants.
    pub(super) fn pointer_to(&self, variable: SymbolId) -> String {
        let symbol = &self.tree[variable];
        let is_local = symbol.ty.qualifiers.space == Some(AddressSpace::Local);
        format!("(&{}{})", symbol.name, if is_local { " + clsan->zero" } else { "" })
    }

    /// The object that a variable is.
    pub(super) fn variable(&mut self, id: SymbolId) -> Origin {
        let symbol = &self.tree[id];
        let (name, space) =
            (&symbol.name, symbol.ty.qualifiers.space.unwrap_or(AddressSpace::Private));
        let is_sized = symbol.initializer.is_some()
            || !matches!(self.tree.types.kind(symbol.ty), TypeKind::Array(_, None))
            || !self.tree.tokens[symbol.at + 2].is("]");
        if !is_sized {
            return Origin::unknown();
        }
        let site = self.variables.get(&id).copied().unwrap_or_else(|| {
            self.site(
                &(symbol.at..symbol.at + 1),
                Action::Variable(original_name(name).to_owned(), space),
            )
        });
        self.variables.insert(id, site);
        let address = Self::address(&self.pointer_to(id), Some(symbol.ty));
        let object = format!("clsan_variable({address}, sizeof({name}), {site})");
        let shift = cell_shift(self.tree, symbol.ty);
        let code = match self.current.local_cells.get(&id) {
            Some(cells) if self.current.has_near_cells => {
                format!(
                    "clsan_with_near_cells(clsan, {object}, clsan_near_cells + {cells}, {shift})"
                )
            }
            Some(cells) => {
                format!("clsan_in_local(clsan, {object}, {}, {shift})", RING_CELLS + cells)
            }
            None => object,
        };
        Origin { fixed_by: Some(id), ..Origin::plain(code) }
    }

    fn either(&mut self, condition: ExprId, yes: ExprId, no: ExprId) -> Origin {
        let (chosen, yes, no) = (self.temporary("bool"), self.origin(yes), self.origin(no));
        self.edits.wrap(&self.tree[condition].span, &format!("({chosen} = ("), "))");
        Origin {
            code: format!("({chosen} ? {} : {})", yes.code, no.code),
            holders: [yes.holders, no.holders].concat(),
            fixed_by: None,
        }
    }

    fn look_up(&mut self, pointer: ExprId) -> Origin {
        let Some(target) = self.pointee(pointer) else { return Origin::unknown() };
        self.has_lookups = true;
        self.keep(pointer, |value| {
            format!("clsan_find(clsan, {})", Self::address(value, Some(target)))
        })
    }

    /// Stores an object as soon as its pointer has been evaluated. `object` gets the pointer's name.
    fn keep(&mut self, pointer: ExprId, object: impl FnOnce(&str) -> String) -> Origin {
        let (kept, value) = (self.temporary("clsan_object"), self.name("v"));
        let close = format!("); {kept} = {}; {value}; }})", object(&value));
        self.edits.wrap(&self.tree[pointer].span, &format!("({{ __auto_type {value} = ("), &close);
        Origin { code: kept, holders: vec![Holder::Elsewhere], fixed_by: None }
    }

    /// Has a pointer of type `ty` tell its object to `holder`. `tell` makes the statement for that
    /// from the pointer's name and its object.
    pub(super) fn pass_on(
        &mut self,
        pointer: ExprId,
        ty: Type,
        holder: Holder,
        tell: impl FnOnce(&str, &str) -> String,
    ) {
        let (origin, mut code) = (self.origin(pointer), String::new());
        if let (Holder::Variable(variable), [Holder::Variable(_)], Some(_)) =
            (holder, &origin.holders[..], origin.fixed_by)
            && !self.uses.is_assigned(variable)
        {
            self.current.aliases.insert(variable, origin);
            return;
        }
        self.flows.add(&origin.holders, holder);
        let value = match self.tree.types.spelling(ty.unqualified()) {
            // In a variable, a constant such as 0 would no longer convert to a pointer.
            Some(spelling) if self.is_null(pointer) => format!("({spelling})0"),
            None if self.is_null(pointer) => return,
            _ => self.hoist(pointer, &mut code),
        };
        self.replace(pointer, &format!("{code}{}; {value};", tell(&value, &origin.code)));
    }

    /// The statement by which a pointer that goes into memory can be looked up again.
    pub(super) fn remember(pointer: &str, target: Option<Type>, object: &str) -> String {
        format!("clsan_remember(clsan, {}, {object})", Self::address(pointer, target))
    }

    /// For a pointer that goes where it has no companion.
    pub(super) fn store_pointer(&mut self, pointer: ExprId) {
        let is_string = matches!(self.tree.without_parentheses(pointer).kind, ExprKind::Literal);
        let Some(target) = self.pointee(pointer).filter(|_| !is_string && !self.is_null(pointer))
        else {
            return;
        };
        self.has_lookups = true;
        let tell = |value: &str, object: &str| Self::remember(value, Some(target), object);
        self.pass_on(pointer, self.tree[pointer].ty, Holder::Elsewhere, tell);
    }

    /// For a pointer that initializes a variable, or is assigned to it.
    pub(super) fn assign_pointer(&mut self, variable: SymbolId, pointer: ExprId) {
        match self.companion(variable) {
            _ if matches!(self.tree[pointer].kind, ExprKind::List(_)) => {}
            Some(companion) => {
                let tell = |_: &str, object: &str| format!("{companion} = {object}");
                self.pass_on(pointer, self.tree[variable].ty, Holder::Variable(variable), tell);
            }
            None => self.store_pointer(pointer),
        }
    }
}
